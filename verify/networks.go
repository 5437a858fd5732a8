package verify

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// network is the part of a run that is about one network.
type network struct {
	report.NetworkResult
	cables   []*fabric.Cable
	measures []health.Measures
	// errors include the waived ones.
	errors []*report.Finding
	// lacksEvidence is set when a gap keeps the network from passing.
	lacksEvidence bool
}

// networkRun shares a report out among its networks.
type networkRun struct {
	r        *report.Report
	f        *fabric.Fabric
	networks []*network
	// ofCable is by the cable's index in the report. It is nil for a cable that is no part of the design.
	ofCable []*network
	// inRepair are the devices that a waiver covers as a whole.
	inRepair deviceSet
}

// judgeNetworks adds the networks to a report whose waivers have been applied, and the gaps in what is required of them.
func judgeNetworks(r *report.Report, f *fabric.Fabric) {
	run := newNetworkRun(r, f)
	measures := health.Measure(f)
	for _, m := range measures {
		if n := run.ofCable[m.Cable.Index]; n != nil {
			n.measures = append(n.measures, m)
		}
		if r.Growth == nil && m.Growth != nil {
			r.Growth = map[*snapshot.Port]*report.Growth{}
		}
		maps.Copy(r.Growth, m.Growth)
	}
	r.Soak = soakOf(measures)
	run.shareErrors()
	run.shareGaps()
	isUnseen := run.unseenCables()
	for _, n := range run.networks {
		n.Soak = soakOf(n.measures)
		if r.Acceptance {
			run.judgeRequirements(n, isUnseen)
		} else {
			n.lacksEvidence = n.lacksEvidence || slices.ContainsFunc(n.cables, isUnseen)
		}
		n.Verdict = decide(n.Faults > 0, n.lacksEvidence)
		r.Networks = append(r.Networks, n.NetworkResult)
	}
}

func newNetworkRun(r *report.Report, f *fabric.Fabric) *networkRun {
	run := &networkRun{r: r, f: f, ofCable: make([]*network, len(f.Cables)), inRepair: deviceSet{}}
	byName := map[string]*network{}
	for i, c := range f.Cables {
		name := f.NetworkOf(c)
		if name == "" {
			continue
		}
		if byName[name] == nil {
			byName[name] = &network{NetworkResult: report.NetworkResult{Name: name}}
			run.networks = append(run.networks, byName[name])
		}
		run.ofCable[i] = byName[name]
		byName[name].Cables++
	}
	for i, n := range run.ofCable {
		if n != nil {
			n.cables = append(slices.Grow(n.cables, n.Cables-len(n.cables)), f.Cables[i])
		}
	}
	if r.Acceptance {
		if len(run.networks) == 0 {
			run.networks = []*network{{NetworkResult: report.NetworkResult{Name: fabric.UnnamedNetwork}}}
		}
		for _, design := range f.Design.Networks() {
			if n := byName[cmp.Or(design.Name, fabric.UnnamedNetwork)]; n != nil {
				n.Design = design
			}
		}
	}
	for _, w := range r.Waivers {
		if w.State != "expired" {
			maps.Copy(run.inRepair, devicesOf(w, f))
		}
	}
	return run
}

// networksAt gives the networks of some cables, else those of a device or of its port. What is about neither is about all.
func (run *networkRun) networksAt(cables []int, device, port string) []*network {
	var found []*network
	add := func(index int) {
		if index >= 0 && run.ofCable[index] != nil && !slices.Contains(found, run.ofCable[index]) {
			found = append(found, run.ofCable[index])
		}
	}
	for _, index := range cables {
		add(index)
	}
	if d := run.f.Named(device); d != nil && len(found) == 0 {
		if p := d.Port(port); p != nil && p.Cable != nil {
			add(p.Cable.Index)
		}
		wholeDevice := len(found) == 0
		for _, p := range d.Ports {
			// A switch belongs to the network that it serves, and not to the one that manages it.
			if wholeDevice && p.Cable != nil && (d.Tier() == 0 || !p.IsManagement()) {
				add(p.Cable.Index)
			}
		}
	}
	if len(found) == 0 {
		return run.networks
	}
	return found
}

// narrowed keeps the networks that keep accepts, if there are any.
func narrowed(networks []*network, keep func(*network) bool) []*network {
	kept := slices.DeleteFunc(slices.Clone(networks), func(n *network) bool { return !keep(n) })
	if len(kept) == 0 {
		return networks
	}
	return kept
}

func (run *networkRun) requiring(name string) func(*network) bool {
	return func(n *network) bool { return run.f.Options.Profile.Requires(n.Name, name) }
}

// shareErrors counts each error against the networks that it touches. One inside a host counts against those of its GPUs.
func (run *networkRun) shareErrors() {
	var forGPUs map[string]bool
	for i := range run.r.Findings {
		finding := &run.r.Findings[i]
		if finding.Severity != report.Error {
			continue
		}
		networks := run.networksAt(finding.Cables, finding.Device, finding.Port)
		if len(networks) > 1 && len(finding.Cables) == 0 && isOfHost(run.f.Named(finding.Device)) {
			if forGPUs == nil {
				forGPUs = gpuNetworks(run.f, managementNetworks(run.f))
			}
			networks = narrowed(networks, func(n *network) bool { return forGPUs[n.Name] || run.requiring("hosts")(n) })
		}
		for _, n := range networks {
			n.errors = append(n.errors, finding)
			if isError(*finding) {
				n.Faults++
			}
		}
	}
}

func isOfHost(d *fabric.Device) bool { return d != nil && d.Tier() == 0 }

// shareGaps marks the networks whose evidence was lost, or could not be placed.
func (run *networkRun) shareGaps() {
	for _, gap := range run.r.NotChecked {
		if !keepsFromPassing(run.r, gap) {
			continue
		}
		networks := run.networksAt(nil, gap.Device, "")
		switch gap.Reason {
		case "soak-incomplete":
			networks = narrowed(networks, run.requiring("soak"))
		case "unjudged-test", "unsettled-test":
			networks = narrowed(networks, run.requiring("throughput"))
		}
		for _, n := range networks {
			n.lacksEvidence = true
		}
	}
}

func wasNotSeen(c *fabric.Cable) bool {
	return c.Link != nil && (c.Status == report.Unverified || c.Status == report.Pending)
}

// unseenCables gives a test for the planned cables that nobody saw and no waiver accepts. A cable is accepted with a device
// at one of its ends, with the gap that says why that device gave nothing, or with every gap that has the cable's own reason.
func (run *networkRun) unseenCables() func(*fabric.Cable) bool {
	silent, allWaived := deviceSet{}, map[string]bool{}
	for _, gap := range run.r.NotChecked {
		soFar, seen := allWaived[gap.Reason]
		allWaived[gap.Reason] = gap.Waived && (soFar || !seen)
		if gap.Waived && gap.Reason == "unreachable" {
			silent[gap.Device] = true
		}
	}
	return func(c *fabric.Cable) bool {
		return wasNotSeen(c) && !run.inRepair.hasEndOf(c) && !silent.hasEndOf(c) && !allWaived[c.Reason]
	}
}

// judgeRequirements adds a row for each requirement of a network, and a gap for each that lacks facts.
func (run *networkRun) judgeRequirements(n *network, isUnseen func(*fabric.Cable) bool) {
	n.collectSignals()
	n.CableIndexes = fabric.Indexes(n.cables...)
	for _, need := range requirements {
		if !run.requiring(need.name)(n) {
			continue
		}
		row := report.Requirement{Name: need.name, Title: message.New("accept.title-" + need.name)}
		var lacking []*fabric.Cable
		row.Checked, row.Of, lacking = run.coverageOf(n, need)
		var waived int
		row.Faults, waived = run.countFaults(n, need)
		row.Waived = waived > 0
		row.Limit, row.Worst = run.limitOf(need.name), run.worstOf(n, &row, row.Faults+waived)

		lacks := false
		// Without a shortest time there is nothing to fall short of, and a missing reading is a gap in the errors.
		hasLimit := need.name != "soak" || run.f.Options.Profile.Soak > 0
		if row.Checked < row.Of && hasLimit {
			stands := func(c *fabric.Cable) bool { return !run.inRepair.hasEndOf(c) }
			if need.name == "cabling" {
				stands = isUnseen
			}
			accepted := len(lacking) == row.Of-row.Checked && !slices.ContainsFunc(lacking, stands)
			text := run.gapText(n, need.name, row.Of-row.Checked, lacking)
			addGaps(run.r, report.NotChecked{Reason: need.reason, Network: n.Name, Message: text, Required: true, Waived: accepted})
			lacks = !run.r.NotChecked[len(run.r.NotChecked)-1].Waived
			row.Waived = row.Waived || !lacks
		}
		if row.Of+row.Faults > 0 && hasLimit {
			row.Verdict = decide(row.Faults > 0, lacks)
		}
		n.lacksEvidence = n.lacksEvidence || lacks
		if row.Of > 0 || need.name != "throughput-uplinks" {
			n.Requirements = append(n.Requirements, row)
		}
	}
}

func (run *networkRun) countFaults(n *network, need requirement) (open, waived int) {
	for _, finding := range n.errors {
		if !slices.Contains(need.kinds, finding.Kind) {
			continue
		}
		if finding.Kind == report.KindThroughput {
			onUplink := slices.ContainsFunc(finding.Cables, func(index int) bool { return isUplink(run.f.Cables[index]) })
			if onUplink != (need.name == "throughput-uplinks") {
				continue
			}
		}
		if finding.Waived {
			waived++
		} else {
			open++
		}
	}
	return open, waived
}

func isUplink(c *fabric.Cable) bool { return c.LowerEnd().Device.Tier() > 0 }

func (run *networkRun) gapText(n *network, name string, count int, lacking []*fabric.Cable) plan.Text {
	profile := run.f.Options.Profile
	text := message.New("accept.lacks-"+name, "count", count, "network", n.Name,
		"soak", profile.Soak, "age", profile.Effective().MaxAge())
	if len(lacking) == 0 {
		return text
	}
	ports := make([]string, len(lacking))
	for i, c := range lacking {
		ports[i] = c.UpperEnd().Text()
	}
	var shortest plan.Text
	if name == "soak" && n.Soak != nil && seconds(n.Soak.ShortestSeconds) < profile.Soak {
		shortest = message.New("accept.shortest", "time", spanOf(seconds(n.Soak.ShortestSeconds)))
	}
	return words.Sentences(text, shortest, message.New("accept.at", "ports", words.SomeOf(ports)))
}
