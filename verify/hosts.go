package verify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// server is a host whose inside was read.
type server struct {
	*device
	report.Affinity
	// rails are the planned ports that belong to a GPU.
	rails []railPort
	// pairs are the GPUs and NICs that talk to each other: those of the rails, else each GPU and its nearest NICs.
	pairs []pair
	// kin are the hosts of its kind, itself among them.
	kin *kin
	// short is set when a GPU or a NIC is missing, and misplaced when a rail's NIC is far from its GPU.
	// Either explains why the host differs from its kin.
	short, misplaced bool
	// lacksGPU is set when the missing card is a GPU, and unlinked when GPUs lack a link between them.
	lacksGPU, unlinked bool
}

type pair struct{ gpu, nic int }

// hostRun gathers the outcome of the host checks.
type hostRun struct {
	outcome
	f *fabric
	// servers are all that were read, and judged those of them that are in scope.
	servers, judged []*server
	kinds           []*kin
	// unread names the hosts in scope that should hold GPUs and gave no dump.
	unread []string
}

// hostChecks run in this order, since a missing card explains a distance, and both explain an odd host.
var hostChecks = []func(*hostRun){
	checkMissingCards, checkDistances, checkPCIeLinks, checkACS, checkGPULinks, checkOddHosts,
	checkAddresses, checkNetHealth, checkRankTables,
}

// checkHosts follows each GPU through PCIe and its NIC to its cable.
func checkHosts(f *fabric) outcome {
	run := &hostRun{f: f}
	rails := f.railsByNetwork()
	for _, d := range f.devices {
		if d.tier() > 0 {
			continue
		}
		if h := d.host; h != nil && (len(h.GPUs) > 0 || h.AllDevices || len(h.Devices)+len(h.NICs) > 0) {
			s := &server{device: d, Affinity: report.AffinityOf(h)}
			s.findRails(f, rails)
			if run.servers = append(run.servers, s); d.inScope {
				run.judged = append(run.judged, s)
			}
			if len(s.GPUs) > 0 || h.AllDevices {
				continue
			}
		}
		if d.inScope && f.holdsGPUs(d, len(rails) > 0) {
			run.unread = append(run.unread, d.name)
		}
	}
	run.kinds = sortIntoKinds(run.servers)
	for _, check := range hostChecks {
		check(run)
	}
	run.gap("no-host-dump", run.unread)
	return run.outcome
}

// holdsGPUs reports whether the plan makes a GPU host of a device. In a plan without rails any host may be one.
func (f *fabric) holdsGPUs(d *device, planHasRails bool) bool {
	if f.plan == nil {
		return f.opts.Profile.Acceptance && d.role == plan.Host
	}
	return d.planned != nil && d.role == plan.Host && (!planHasRails || slices.ContainsFunc(d.ports, func(p *port) bool {
		_, onRail := f.railOf(p)
		return onRail || p.plannedEnd() != nil && p.plannedEnd().GPU != nil
	}))
}

// cover records on how many hosts a check had its facts. It counts those that gave no dump at all.
func (run *hostRun) cover(check string, checked, lacking int) {
	if of := checked + lacking + len(run.unread); of > 0 {
		run.coverage = append(run.coverage, report.Coverage{
			Check: check, Title: message.New("host.title-" + check), Checked: checked, Of: of, Required: run.f.opts.Profile.Acceptance,
		})
	}
}

// gap says in one line which hosts could not be judged for a reason.
func (run *hostRun) gap(reason string, hosts []string) {
	if len(hosts) == 0 {
		return
	}
	gap := report.NotChecked{Reason: reason, Message: message.New("host.gap-"+reason, "count", len(hosts), "hosts", words.SomeOf(hosts))}
	if len(hosts) == 1 {
		gap.Device = hosts[0]
	}
	run.notChecked = append(run.notChecked, gap)
}

func (run *hostRun) gaps(byReason map[string][]string) (hosts int) {
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		run.gap(reason, byReason[reason])
		hosts += len(byReason[reason])
	}
	return hosts
}

// report adds a finding about a part of a host. The marks are the cards and bridges to show on its PCIe tree.
func (run *hostRun) report(kind string, severity report.Severity, s *server, part string, text plan.Text, marks ...string) report.Finding {
	finding := deviceFinding(kind, severity, s.device, part, text)
	finding.PCIe = marks
	run.findings = append(run.findings, finding)
	return finding
}

func (run *hostRun) job(pattern string, owner report.Owner, at *device, what, why plan.Text, findings ...report.Finding) {
	run.fixes = append(run.fixes, fixFor(pattern, owner, at, what, why, findings...))
}

func (s *server) isVirtual() bool { return s.host.Virtual != nil && *s.host.Virtual }

// needsNoNIC reports whether the accelerators have network ports of their own.
func (s *server) needsNoNIC() bool {
	return slices.ContainsFunc(s.GPUs, func(c report.Card) bool { return c.Port != "" })
}

// gpuNumbered is the place in GPUs of the one with this index, or -1.
func (s *server) gpuNumbered(index int) int {
	return slices.IndexFunc(s.GPUs, func(c report.Card) bool { return c.Index != nil && *c.Index == index })
}

// nicOf is the place in NICs of the one behind a port, or -1.
func (s *server) nicOf(p *port) int {
	detail := p.detail()
	for _, is := range []func(c report.Card) bool{
		func(c report.Card) bool { return c.Name != "" && (c.Name == detail.RDMAName || s.port(c.Name) == p) },
		func(c report.Card) bool { return c.Port != "" && s.port(c.Port) == p },
		func(c report.Card) bool { return c.Address != "" && c.Address == detail.PCIAddress },
	} {
		if n := slices.IndexFunc(s.NICs, is); n >= 0 {
			return n
		}
	}
	return -1
}

// portOf is the port of a NIC, or of an accelerator that has its own. It may be nil.
func (s *server) portOf(c *report.Card) *port { return cmp.Or(s.port(c.Port), s.port(c.Name)) }

func (s *server) isRail(nic int) bool {
	return slices.ContainsFunc(s.rails, func(r railPort) bool { return r.nic == nic })
}

func (s *server) isFlat() bool { return s.host.Layout == snapshot.FlatTree }
