package drift

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// note is a change that is worth a line, and is no fault.
func note(kind string, d *fabric.Device, part string, text plan.Text) report.Finding {
	finding := check.DeviceFinding(kind, report.Info, d, part, text)
	finding.Notable = true
	return finding
}

// versionChange is a step of one kind of software: "os", "driver" or "firmware".
type versionChange struct{ what, was, now string }

func versionChanges(d *fabric.Device) []versionChange {
	var changes []versionChange
	add := func(what, was, now string) {
		if change := (versionChange{what, was, now}); fabric.Conflict(was, now) && !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	add("os", d.Before.System.OSVersion, d.System.OSVersion)
	if d.Host == nil || d.Before.Host == nil {
		return changes
	}
	add("driver", d.Before.Host.GPUDriver, d.Host.GPUDriver)
	for _, nic := range d.Host.NICs {
		for _, was := range d.Before.Host.NICs {
			if was.Name == nic.Name || nic.Address != "" && was.Address == nic.Address {
				add("firmware", was.Firmware, nic.Firmware)
			}
		}
	}
	return changes
}

// upgrades gives one finding to each step of a version, however many devices took it.
func upgrades(devices []*fabric.Device) []report.Finding {
	var steps []versionChange
	takenBy := map[versionChange][]*fabric.Device{}
	for _, d := range devices {
		for _, step := range versionChanges(d) {
			if takenBy[step] == nil {
				steps = append(steps, step)
			}
			takenBy[step] = append(takenBy[step], d)
		}
	}
	var findings []report.Finding
	for _, step := range steps {
		names := fabric.NamesOf(takenBy[step])
		part := step.what + "=" + step.now
		if step.what == "os" {
			part = ""
		}
		text := message.New("drift.upgraded-"+step.what, "devices", words.SomeOf(names), "was", step.was, "now", step.now)
		finding := note(report.KindUpgraded, takenBy[step][0], part, text)
		finding.Devices = names
		findings = append(findings, finding)
	}
	return findings
}

// compareNICs lists a host's cabled ports that have a MAC or GUID which is new to it, and counts those that kept theirs.
func compareNICs(d *fabric.Device) (replaced []*fabric.Port, kept int) {
	if d.Tier() > 0 {
		return nil, 0
	}
	had := map[string]bool{}
	for _, p := range d.Before.Ports {
		had[p.HardwareID()] = true
	}
	for _, p := range d.Ports {
		// The members of a bond show one MAC between them.
		if p.Peer == nil || p.Before == nil || p.Detail().LAG != "" || p.Before.Detail().LAG != "" {
			continue
		}
		now, was := p.HardwareID(), p.Before.HardwareID()
		switch {
		case now == "" || len(now) != len(was):
		case had[now]:
			kept++
		default:
			replaced = append(replaced, p)
		}
	}
	return replaced, kept
}

func nicReplaced(d *fabric.Device, ports []*fabric.Port) report.Finding {
	labels := make([]string, len(ports))
	for i, p := range ports {
		labels[i] = p.Label()
	}
	return note(report.KindNICReplaced, d, "", message.New("drift.nic-replaced",
		"device", d.Name, "ports", words.SomeOf(labels), "was", ports[0].Before.HardwareID(), "now", ports[0].HardwareID()))
}

// GPUDirect remembers the hosts that once had GPUDirect. When all lose it together, none differs from the rest.
type GPUDirect struct {
	hosts map[string]*gpuDirectState
	// Findings are those of the last snapshot: one for each module that hosts have lost.
	Findings []report.Finding
}

type gpuDirectState struct {
	module string
	lostAt time.Time
	isLost bool
}

// Update takes in the next snapshot's fabric.
func (g *GPUDirect) Update(f *fabric.Fabric, now time.Time) {
	if g.hosts == nil {
		g.hosts = map[string]*gpuDirectState{}
	}
	g.Findings = nil
	for _, d := range f.Devices {
		if d.Host == nil || d.Host.GPUDirect == "" {
			continue
		}
		if d.Host.GPUDirect != "none" {
			g.hosts[d.Name] = &gpuDirectState{module: d.Host.GPUDirect}
		} else if state := g.hosts[d.Name]; state != nil && d.IsReported() {
			g.addLoss(d, state, now)
		}
	}
}

func (g *GPUDirect) addLoss(d *fabric.Device, state *gpuDirectState, now time.Time) {
	id := report.KindGPUDirectLost + "@" + state.module
	at := slices.IndexFunc(g.Findings, func(finding report.Finding) bool { return finding.ID == id })
	if at < 0 {
		at = len(g.Findings)
		g.Findings = append(g.Findings, report.Finding{
			ID: id, Kind: report.KindGPUDirectLost, Severity: report.Warning, Device: d.Name, Trend: report.OpenFault, Since: now,
		})
	}
	finding := &g.Findings[at]
	if !state.isLost {
		state.isLost, state.lostAt = true, now
		finding.Trend = report.Change
	}
	if state.lostAt.Before(finding.Since) {
		finding.Since = state.lostAt
	}
	finding.Worse = finding.Trend == report.Change && finding.Since.Before(now)
	finding.Devices = append(finding.Devices, d.Name)
	finding.Message = message.New("drift.gpudirect-lost", "devices", words.SomeOf(finding.Devices), "module", state.module)
}
