package verify

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// link is what link health judges: a cable that is not known to be wrong, or in an audit a port that is up with no neighbour.
type link struct {
	// cable is nil for a port alone.
	cable *cable
	// ends are those that gave facts and are not down, the lower one first.
	ends []*port
	// histories are by end.
	histories  []history
	limits     *report.Limits
	peers      *peerTallies
	mediaNames map[string]snapshot.Media
	// growthOnly leaves out errors that a single reading shows, which are no change.
	growthOnly bool
	symptoms   []symptom
}

// symptom is one thing that a measure found.
type symptom struct {
	kind     string
	severity report.Severity
	at       *port
	text     plan.Text
	remedy   remedy
}

func (l *link) note(kind string, severity report.Severity, at *port, text plan.Text, r remedy) {
	l.symptoms = append(l.symptoms, symptom{kind, severity, at, text, r})
}

// applicability is what a measure could do on one link.
type applicability uint8

const (
	lackedFacts applicability = iota
	judged
	// notApplicable is for a link that has no such fact, as a copper cable has no optic power.
	notApplicable
)

func judgedIf(hadFacts bool) applicability {
	if hadFacts {
		return judged
	}
	return lackedFacts
}

// linkMeasure is one measure of a link's health. Those that are signed are required by the acceptance profile.
type linkMeasure struct {
	name   string
	signed bool
	judge  func(*link) applicability
}

var linkMeasures = []linkMeasure{
	{"speed", true, (*link).judgeSpeed},
	{"fec", true, (*link).judgeFEC},
	{"mtu", false, (*link).judgeMTU},
	{"errors", false, (*link).judgeErrors},
	{"ber", false, (*link).judgeBER},
	{"flaps", false, (*link).judgeFlaps},
	{"optics", true, (*link).judgeOptics},
	{"modules", false, (*link).judgeModules},
	{"lag", false, (*link).judgeLAG},
	{"lossless", false, (*link).judgeLossless},
	{"traffic", true, (*link).judgeTraffic},
}

// checkLinks judges the health of every link, and gives each that fails one job for the crew at most.
func checkLinks(f *fabric) outcome {
	out := outcome{limits: f.opts.Profile.Listed()}
	coverage := make([]report.Coverage, len(linkMeasures))
	var jobs linkJobs
	for l := range f.eachLink {
		for i, measure := range linkMeasures {
			switch measure.judge(l) {
			case judged:
				coverage[i].Checked++
				coverage[i].Of++
			case lackedFacts:
				coverage[i].Of++
			case notApplicable:
			}
		}
		if len(l.symptoms) > 0 {
			findings := l.findings()
			out.findings = append(out.findings, findings...)
			jobs.add(l, findings)
		}
	}
	out.fixes = jobs.list()
	for i, measure := range linkMeasures {
		c := coverage[i]
		c.Check, c.Title = measure.name, message.New("link.check-"+measure.name)
		c.Required = measure.signed && f.opts.Profile.Acceptance
		if c.Of > 0 {
			out.coverage = append(out.coverage, c)
		}
		if c.Required && c.Checked < c.Of {
			text := message.New("link.lacks-"+measure.name, "count", c.Of-c.Checked)
			out.notChecked = append(out.notChecked, report.NotChecked{Reason: "no-" + measure.name, Message: text})
		}
	}
	return out
}

// eachLink yields one link again and again, so that a large fabric costs no memory. It is not to be kept.
func (f *fabric) eachLink(yield func(*link) bool) {
	l := f.newLink()
	for _, c := range f.cables {
		if c.hasHealth() && !yield(l.reset(c, c.lowerEnd(), c.upperEnd())) {
			return
		}
	}
	if f.plan != nil {
		return
	}
	for p := range f.eachPort {
		if p.cable == nil && p.dev.inScope && p.isUp() && !p.facts.NoCable && !yield(l.reset(nil, p)) {
			return
		}
	}
}

func (f *fabric) newLink() *link {
	return &link{
		limits: new(f.opts.Profile.Effective()), peers: &peerTallies{f: f}, mediaNames: map[string]snapshot.Media{}, growthOnly: f.drifting,
	}
}

func (l *link) reset(c *cable, ends ...*port) *link {
	l.cable, l.ends, l.histories, l.symptoms = c, l.ends[:0], l.histories[:0], nil
	for _, p := range ends {
		if p.facts != nil && !p.isDown() && (p.isUp() || l.isJoined()) {
			l.ends, l.histories = append(l.ends, p), append(l.histories, p.history())
		}
	}
	return l
}

// hasHealth includes a cable whose far end could not be made out: its port's errors are real all the same.
func (c *cable) hasHealth() bool {
	return c.inPlace() || c.status == report.Unverified && c.reason != reasonSettling && (c.a.isUp() || c.z.isUp())
}

func (l *link) isJoined() bool { return l.cable != nil && l.cable.joined() }

// pair gives both ends, where both were read and are seen joined.
func (l *link) pair() (lower, upper *port, ok bool) {
	if len(l.ends) < 2 || !l.isJoined() {
		return nil, nil, false
	}
	return l.ends[0], l.ends[1], true
}

var noRow plan.Link

// row is the plan's row, and empty where there is none.
func (l *link) row() *plan.Link {
	if l.cable == nil || l.cable.link == nil {
		return &noRow
	}
	return l.cable.link
}

func (l *link) isInfiniBand() bool {
	return l.cable != nil && (l.cable.a.learned == snapshot.ByInfiniBand || l.cable.z.learned == snapshot.ByInfiniBand)
}

// findings gives one finding for each kind of symptom, as severe as the worst of them.
func (l *link) findings() []report.Finding {
	slices.SortStableFunc(l.symptoms, func(a, b symptom) int { return severityRank(a.severity) - severityRank(b.severity) })
	var findings []report.Finding
	for i, first := range l.symptoms {
		if slices.ContainsFunc(l.symptoms[:i], func(s symptom) bool { return s.kind == first.kind }) {
			continue
		}
		text := first.text
		for _, s := range l.symptoms[i+1:] {
			if s.kind == first.kind {
				text = words.Sentences(text, s.text)
			}
		}
		if !first.needsJob() && first.remedy.action != noAction {
			text = words.Sentences(text, message.New("link.advice-"+actions[first.remedy.action].pattern))
		}
		if l.cable == nil {
			findings = append(findings, portFinding(first.kind, first.severity, first.at, text))
		} else {
			findings = append(findings, cableFinding(first.kind, first.severity, l.cable, first.at, text))
		}
	}
	return findings
}

func severityRank(s report.Severity) int {
	return slices.Index([]report.Severity{report.Error, report.Warning, report.Info}, s)
}
