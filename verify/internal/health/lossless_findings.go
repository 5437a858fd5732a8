package health

import (
	"fmt"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// A setting that is wrong in the same way on this many devices is one finding for the hall.
	devicesOfHall = 3
	// devicesListed is how many of them that finding names. It covers the cables of all.
	devicesListed = 16
)

// breaks gathers the ports on which RoCE is not lossless, by what is wrong there.
type breaks struct {
	list  []*sharedBreak
	index map[string]*sharedBreak
}

// sharedBreak is one thing that is wrong, and all the ports that have it.
type sharedBreak struct {
	kind     string
	severity report.Severity
	// name tells the breaks of one kind apart in a finding's id. It is empty for drops and storms.
	name string
	// pattern and task are those of the job, and are empty for a warning.
	pattern string
	task    plan.Text
	devices []*fabric.Device
	ports   map[*fabric.Device][]*fabric.Port
	// texts says what is wrong at each device's first port.
	texts map[*fabric.Device]plan.Text
}

func (b *breaks) add(p *fabric.Port, text plan.Text, like sharedBreak) {
	key := like.kind + " " + like.name
	shared := b.index[key]
	if shared == nil {
		if b.index == nil {
			b.index = map[string]*sharedBreak{}
		}
		shared = &like
		shared.ports, shared.texts = map[*fabric.Device][]*fabric.Port{}, map[*fabric.Device]plan.Text{}
		b.index[key], b.list = shared, append(b.list, shared)
	}
	if shared.ports[p.Device] == nil {
		shared.devices, shared.texts[p.Device] = append(shared.devices, p.Device), text
	}
	shared.ports[p.Device] = append(shared.ports[p.Device], p)
}

// addSetting notes the step at which the stated DSCP goes wrong. The number is the priority, group or queue that
// it is in there, or -1.
func (b *breaks) addSetting(q *portQoS, stated *report.RoCE, step string, number int) {
	args := []any{"port", q.Text(), "dscp", stated.DSCP, "priority", stated.Priority, "number", number}
	name := fmt.Sprintf("dscp%d-%s-%d", stated.DSCP, step, number)
	if number < 0 {
		name = fmt.Sprintf("dscp%d-%s", stated.DSCP, step)
	}
	b.add(q.Port, message.New("lossless.break-"+step, args...), sharedBreak{
		kind: report.KindLossless, severity: report.Error, name: name,
		pattern: "set-lossless", task: message.New("lossless.task-"+step, args...),
	})
}

func (b *breaks) addDisagreement(q *portQoS, name string, text plan.Text) {
	b.add(q.Port, text, sharedBreak{kind: report.KindLossless, severity: report.Warning, name: name})
}

func (b *breaks) addEvent(q *portQoS, kind, pattern string, text plan.Text) {
	b.add(q.Port, text, sharedBreak{
		kind: kind, severity: report.Error,
		pattern: pattern, task: message.New("lossless.cure-" + pattern),
	})
}

func (b *breaks) outcome() check.Outcome {
	var out check.Outcome
	for _, shared := range b.list {
		// Drops and storms stay with their devices: where they are is what tells their cause.
		if shared.kind == report.KindLossless && len(shared.devices) >= devicesOfHall {
			shared.reportHall(&out)
			continue
		}
		for _, d := range shared.devices {
			shared.reportDevice(&out, d)
		}
	}
	return out
}

func (s *sharedBreak) reportDevice(out *check.Outcome, d *fabric.Device) {
	ports := s.ports[d]
	labels := make([]string, len(ports))
	for i, p := range ports {
		labels[i] = p.Label()
	}
	finding := check.PortFinding(s.kind, s.severity, ports[0], s.texts[d])
	if len(ports) > 1 {
		more := message.New("lossless.more-ports", "count", len(ports)-1, "device", d.Name, "ports", words.SomeOf(labels[1:]))
		finding = check.DeviceFinding(s.kind, s.severity, d, "", words.Sentences(s.texts[d], more))
	}
	s.report(out, finding, d, ports, message.New("link.job", "device", d.Place(), "ports", words.SomeOf(labels), "task", s.task))
}

func (s *sharedBreak) reportHall(out *check.Outcome) {
	var (
		ports []*fabric.Port
		names []string
	)
	for _, d := range s.devices {
		ports = append(ports, s.ports[d]...)
		if len(s.ports[d]) == 1 {
			names = append(names, s.ports[d][0].Text())
		} else {
			names = append(names, d.Name)
		}
	}
	devices := message.New("verify.list", "items", names[:min(len(names), devicesListed)])
	if len(names) > devicesListed {
		devices = message.New("lossless.and-more", "devices", devices, "count", len(names)-devicesListed)
	}
	all := message.New("lossless.in-hall", "ports", len(ports), "count", len(names), "devices", devices)
	finding := report.Finding{
		ID: s.kind + "@hall", Kind: s.kind, Severity: s.severity, Message: words.Sentences(s.texts[s.devices[0]], all),
	}
	s.report(out, finding, nil, ports, message.New("lossless.hall-job", "ports", len(ports), "count", len(names), "task", s.task))
}

// report adds a finding that covers the cables of these ports, and its job if it is an error.
func (s *sharedBreak) report(out *check.Outcome, finding report.Finding, at *fabric.Device, ports []*fabric.Port, job plan.Text) {
	if s.name != "" {
		finding.ID += ":" + s.name
	}
	for _, p := range ports {
		finding.Cables = append(finding.Cables, fabric.Indexes(p.Cable)...)
	}
	slices.Sort(finding.Cables)
	finding.Cables = slices.Compact(finding.Cables)
	if s.severity == report.Error {
		out.Fixes = append(out.Fixes, check.Fix(s.pattern, report.Network, at, job, finding.Message, finding))
	} else {
		finding.Message = words.Sentences(finding.Message, message.New("lossless.advice"))
	}
	out.Findings = append(out.Findings, finding)
}
