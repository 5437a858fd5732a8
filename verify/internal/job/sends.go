package job

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// The statuses of an RDMA completion that matter here. A flush only follows another failure.
const (
	statusFlushed  = 5
	statusNoAnswer = 12
)

// end is one end of a failed send, as closely as it is known: a port, else a host and NCCL's name for its NIC, else an address.
type end struct {
	port *fabric.Port
	host *fabric.Device
	name string
}

func (e end) String() string {
	switch {
	case e.port != nil:
		return e.port.Text()
	case e.host != nil:
		return strings.TrimSpace(e.host.Name + " " + e.name)
	}
	return cmp.Or(e.name, "?")
}

type failedSend struct {
	from, to      end
	status, count int
}

func (j *Job) readFailedSends() {
	var (
		ports map[string]*fabric.Port
		hosts map[string]*fabric.Device
	)
	for _, d := range j.f.Devices {
		if !j.members[d] || j.nccl[d] == nil {
			continue
		}
		for _, failure := range j.nccl[d].Failures {
			if ports == nil {
				ports, hosts = j.f.PortsByAddress(), j.hostsByAddress()
			}
			from := end{host: d, name: failure.NIC}
			if p := cmp.Or(ports[failure.Local], d.Port(failure.NIC)); p != nil && p.Device == d && p.Cable != nil {
				from = end{host: d, port: p}
			}
			j.sends = append(j.sends, failedSend{from, j.farEnd(from, failure, ports, hosts), failure.Status, failure.Count})
		}
	}
}

// hostsByAddress knows a host by the address in its own log, and by its management address in the plan.
func (j *Job) hostsByAddress() map[string]*fabric.Device {
	hosts := map[string]*fabric.Device{}
	for _, d := range j.f.Devices {
		if d.Planned != nil && d.Tier() == 0 {
			fabric.Claim(hosts, d.Planned.Address, d)
		}
		if log := j.nccl[d]; log != nil {
			fabric.Claim(hosts, log.Address, d)
		}
	}
	delete(hosts, "")
	return hosts
}

// farEnd goes by the far NIC's own address. The peer's address tells only the host, whose NIC is then the one on the same rail.
func (j *Job) farEnd(from end, failure snapshot.NCCLFailure, ports map[string]*fabric.Port, hosts map[string]*fabric.Device) end {
	if p := ports[failure.Remote]; p != nil && p.Cable != nil && p.Device.Tier() == 0 {
		return end{host: p.Device, port: p}
	}
	d := hosts[failure.Peer]
	if p := ports[failure.Peer]; d == nil && p != nil {
		d = j.host(p.Device.Name)
	}
	if d == nil {
		return end{name: cmp.Or(failure.Remote, failure.Peer)}
	}
	if from.port == nil {
		return end{host: d, name: from.name}
	}
	onRail := slices.DeleteFunc(slices.Clone(d.Ports), func(p *fabric.Port) bool {
		return !j.isForGPUs(p) || railOf(j.f, p.Cable) != railOf(j.f, from.port.Cable)
	})
	if len(onRail) != 1 {
		return end{host: d}
	}
	return end{host: d, port: onRail[0]}
}

func (j *Job) checkFailedSends() {
	var unanswered, others []failedSend
	for _, send := range j.sends {
		if send.status == statusNoAnswer {
			unanswered = append(unanswered, send)
		} else {
			others = append(others, send)
		}
	}
	if len(unanswered) == 0 {
		j.reportOtherFailures(others)
		return
	}
	// A host that died fails sends on all its rails, and is one suspect.
	wholeHost := func(e end) end {
		if e.host == nil {
			return e
		}
		return end{host: e.host}
	}
	for len(unanswered) > 0 {
		nic, nicSends := commonEnd(unanswered, func(e end) end { return e })
		host, hostSends := commonEnd(unanswered, wholeHost)
		switch {
		case len(hostSends) > len(nicSends):
			j.blame(host, hostSends)
			unanswered = slices.DeleteFunc(unanswered, func(s failedSend) bool {
				return wholeHost(s.from) == host || wholeHost(s.to) == host
			})
		case len(nicSends) > 0:
			j.blame(nic, nicSends)
			unanswered = slices.DeleteFunc(unanswered, func(s failedSend) bool { return s.from == nic || s.to == nic })
		default:
			j.reportUnsettled(unanswered)
			return
		}
	}
}

// commonEnd finds the end that failed with the most others, and its sends. Two ends that failed only with each other
// are equally likely, so it needs at least two others, and more than any of those has.
func commonEnd(sends []failedSend, widen func(end) end) (end, []failedSend) {
	partners := map[end]map[end]bool{}
	join := func(a, z end) {
		if a == (end{}) {
			return
		}
		if partners[a] == nil {
			partners[a] = map[end]bool{}
		}
		partners[a][z] = true
	}
	for _, send := range sends {
		join(widen(send.from), widen(send.to))
		join(widen(send.to), widen(send.from))
	}
	best := slices.MinFunc(slices.Collect(maps.Keys(partners)), func(a, b end) int {
		if by := len(partners[b]) - len(partners[a]); by != 0 {
			return by
		}
		return portname.Compare(a.String(), b.String())
	})
	for other := range partners[best] {
		if len(partners[best]) < 2 || len(partners[other]) >= len(partners[best]) {
			return end{}, nil
		}
	}
	return best, slices.DeleteFunc(slices.Clone(sends), func(s failedSend) bool { return widen(s.from) != best && widen(s.to) != best })
}

func (j *Job) blame(at end, sends []failedSend) {
	var others []string
	for _, send := range sends {
		other := send.from
		if other == at || other.host == at.host && at.host != nil {
			other = send.to
		}
		others = append(others, other.String())
	}
	slices.SortFunc(others, portname.Compare)
	others = slices.Compact(others)
	text := message.New("diagnose.sends-point", "end", at.String(), "sends", countOf(sends),
		"count", len(others), "others", words.SomeOf(others))
	switch {
	case at.port != nil && j.isCrossed(at.port):
		j.add(check.CableFinding(report.KindFailedSends, report.Error, at.port.Cable, at.port, text))
	case at.host != nil:
		j.add(check.DeviceFinding(report.KindFailedSends, report.Error, at.host, cmp.Or(at.name, portName(at.port)), text))
	default:
		j.add(jobFinding(report.KindFailedSends, report.Error, at.name, text))
	}
}

func portName(p *fabric.Port) string {
	if p == nil {
		return ""
	}
	return p.Name
}

// reportUnsettled names no device, since either end of a send may be at fault, or a switch between them.
func (j *Job) reportUnsettled(sends []failedSend) {
	var pairs []string
	for _, send := range sends {
		pairs = append(pairs, send.from.String()+" → "+send.to.String())
	}
	text := message.New("diagnose.sends-unsettled", "sends", countOf(sends), "pairs", words.SomeOf(slices.Compact(pairs)))
	j.add(jobFinding(report.KindFailedSends, report.Error, "", text))
}

// reportOtherFailures warns of the first failure that is no flush. Such a failure does not point to the network.
func (j *Job) reportOtherFailures(sends []failedSend) {
	if len(sends) == 0 {
		return
	}
	first := sends[max(0, slices.IndexFunc(sends, func(s failedSend) bool { return s.status != statusFlushed }))]
	text := message.New("diagnose.sends-status", "from", first.from.String(), "to", first.to.String(), "status", first.status)
	if first.status == 0 {
		text = message.New("diagnose.no-connection", "from", first.from.String(), "to", first.to.String())
	}
	j.add(check.DeviceFinding(report.KindFailedSends, report.Warning, first.from.host, "", text))
}

func countOf(sends []failedSend) int {
	count := 0
	for _, send := range sends {
		count += send.count
	}
	return count
}

// jobFinding is a finding about the job as a whole.
func jobFinding(kind string, severity report.Severity, part string, text plan.Text) report.Finding {
	return report.Finding{ID: strings.TrimSuffix(kind+"@job:"+part, ":"), Kind: kind, Severity: severity, Message: text}
}
