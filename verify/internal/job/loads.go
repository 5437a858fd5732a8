package job

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// A NIC stands out when it retransmits this many times as often as the median NIC, and at least once a second.
	standOutFactor = 10
	// manyRetransmits, each second on the median NIC, shows a network that loses packets.
	manyRetransmits = 100

	// busyBytes, each second, is the least load from which anything is concluded: 1 Gbit/s.
	busyBytes = 125e6
	// An uplink is idle below this share of the median uplink's load.
	idleShare = 0.01
	// An uplink carries too much at this many times the mean of the others, if that is also more than one host's flow.
	hotFactor    = 3
	severalFlows = 1.5
)

// isJudgedAgain reports whether a finding of link health says of the whole hall what this file says of the job.
func isJudgedAgain(f *report.Finding) bool {
	return f.Kind == report.KindUplinkImbalance || f.Kind == report.KindRDMACongestion && strings.HasSuffix(f.ID, ":retransmits")
}

type portRate struct {
	port *fabric.Port
	rate float64
}

func sortByRate(rates []portRate) {
	slices.SortStableFunc(rates, func(a, b portRate) int { return cmp.Compare(a.rate, b.rate) })
}

func median(sorted []portRate) float64 { return sorted[(len(sorted)-1)/2].rate }

func (j *Job) retransmitRates() (rates []portRate, nics int) {
	for _, d := range j.Hosts {
		nics += len(j.nics[d])
		for _, nic := range j.nics[d] {
			if rate := j.loads[nic.Port].Retransmits; rate != nil {
				rates = append(rates, portRate{nic.Port, *rate})
			}
		}
	}
	return rates, nics
}

func (j *Job) checkRetransmits() {
	rates, _ := j.retransmitRates()
	if len(rates) == 0 {
		return
	}
	sortByRate(rates)
	usual := median(rates)
	if usual >= 1 {
		text := message.New("diagnose.retransmits-all", "median", int(usual))
		j.add(jobFinding(report.KindRetransmits, errorIf(usual >= manyRetransmits), "", text))
	}
	for _, r := range rates {
		if r.rate >= max(1, standOutFactor*usual) {
			text := message.New("diagnose.retransmits", "port", r.port.Text(), "rate", int(r.rate), "median", int(usual))
			j.add(check.CableFinding(report.KindRetransmits, report.Error, r.port.Cable, r.port, text))
		}
	}
}

// uplinkLoads gives what each of a switch's uplinks on the paths sent, the least first, and counts those uplinks.
func (j *Job) uplinkLoads(d *fabric.Device) (sent []portRate, uplinks int) {
	for _, p := range d.Ports {
		if d.Tier() == 0 || !j.isCrossed(p) || p.Cable.Other(p).Device.Tier() <= d.Tier() {
			continue
		}
		uplinks++
		if rate := j.loads[p].SentBytes; rate != nil {
			sent = append(sent, portRate{p, *rate})
		}
	}
	sortByRate(sent)
	return sent, uplinks
}

func (j *Job) checkUplinkLoads() {
	for _, d := range j.f.Devices {
		sent, _ := j.uplinkLoads(d)
		if len(sent) < 2 {
			continue
		}
		if !j.checkHotUplink(d, sent) {
			j.checkIdleUplinks(sent)
		}
	}
}

func (j *Job) checkHotUplink(d *fabric.Device, sent []portRate) bool {
	busiest, others, oneFlow := sent[len(sent)-1], 0.0, 0.0
	for _, r := range sent[:len(sent)-1] {
		others += r.rate / float64(len(sent)-1)
	}
	for _, p := range d.Ports {
		if rate := j.loads[p].ReceivedBytes; rate != nil && p.Cable.Other(p).Device.Tier() < d.Tier() {
			oneFlow = max(oneFlow, *rate)
		}
	}
	if busiest.rate < max(busyBytes, hotFactor*others, severalFlows*oneFlow) {
		return false
	}
	text := message.New("diagnose.uplink-hot", "port", busiest.port.Text(), "gbps", gbps(busiest.rate), "others", gbps(others))
	j.add(check.CableFinding(report.KindUplinkImbalance, report.Error, busiest.port.Cable, busiest.port, text))
	return true
}

// checkIdleUplinks suspects them only if few are idle. A job with few flows leaves many so by chance.
func (j *Job) checkIdleUplinks(sent []portRate) {
	const mostIdleShare = 4 // one in four
	usual := sent[len(sent)/2].rate
	idle := slices.IndexFunc(sent, func(r portRate) bool { return r.rate >= idleShare*usual })
	if usual < busyBytes || idle > max(1, len(sent)/mostIdleShare) {
		return
	}
	for _, r := range sent[:idle] {
		text := message.New("diagnose.uplink-idle", "port", r.port.Text(), "gbps", gbps(usual))
		j.add(check.CableFinding(report.KindUplinkImbalance, report.Error, r.port.Cable, r.port, text))
	}
}

func gbps(bytesPerSecond float64) float64 { return math.Round(bytesPerSecond*8/1e8) / 10 }
