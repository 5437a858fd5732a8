package health

import (
	"iter"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// link is what link health judges: a cable that is not known to be wrong, or in an audit a port that is up with no neighbour.
type link struct {
	// cable is nil for a port alone.
	cable *fabric.Cable
	// ends are those that gave facts and are not down, the lower one first.
	ends []*fabric.Port
	// histories are by end.
	histories  []history
	limits     *report.Limits
	peers      *peerTallies
	mediaNames map[string]snapshot.Media
	// floors holds the least light for each name of a module.
	floors   map[string]float64
	cages    cages
	restarts restarts
	fabric   *fabric.Fabric
	// lossless is set only by checkLinks.
	lossless *lossless
	// growthOnly leaves out errors that a single reading shows, which are no change.
	growthOnly bool
	symptoms   []symptom
	// withoutLightLimit are the ends whose light was read, and had no limit to be held against.
	withoutLightLimit []*fabric.Port
	// needsSoak is set when a counter has stopped, or has counted errors that may or may not be this cable's.
	needsSoak bool
}

// symptom is one thing that a measure found.
type symptom struct {
	kind     string
	severity report.Severity
	at       *fabric.Port
	text     plan.Text
	remedy   remedy
}

func (l *link) note(kind string, severity report.Severity, at *fabric.Port, text plan.Text, r remedy) {
	l.symptoms = append(l.symptoms, symptom{kind, severity, at, text, r})
}

// failsAcceptance is the severity of a sign that is too weak to send a crew, and too strong to sign for.
func (l *link) failsAcceptance() report.Severity {
	if l.requires("errors") || l.requires("optics") || l.requires("ber") {
		return report.Error
	}
	return report.Warning
}

// requires reports whether an acceptance requires something of the link's network. A port alone is in no network, and needs all.
func (l *link) requires(requirement string) bool {
	profile := &l.fabric.Options.Profile
	return profile.Acceptance && (l.cable == nil || profile.Requires(l.fabric.NetworkOf(l.cable), requirement))
}

// signedIndex is the cable's index in an acceptance, and otherwise -1, which spares a list for each measure.
func (l *link) signedIndex() int {
	if l.cable == nil || !l.fabric.Options.Profile.Acceptance {
		return -1
	}
	return l.cable.Index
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

// linkMeasure is one measure of a link's health.
type linkMeasure struct {
	name  string
	judge func(*link) applicability
	// restsOn knows the facts of a port that the measure needs to be recent.
	restsOn func(*snapshot.Port) bool
}

var linkMeasures = []linkMeasure{
	{"speed", (*link).judgeSpeed, anyFact},
	{"fec", (*link).judgeFEC, anyFact},
	{"mtu", (*link).judgeMTU, anyFact},
	{"errors", (*link).judgeErrors, hasCounters},
	{"ber", (*link).judgeBER, hasCountersOrOptic},
	{"flaps", (*link).judgeFlaps, anyFact},
	{"optics", (*link).judgeOptics, hasOptic},
	{"modules", (*link).judgeModules, hasOptic},
	{"lag", (*link).judgeLAG, anyFact},
	{"lossless", (*link).judgeLossless, anyFact},
	{"traffic", (*link).judgeTraffic, hasCounters},
}

// checkLinks judges the health of every link, and gives each that fails one job for the crew at most.
func checkLinks(f *fabric.Fabric) check.Outcome {
	out, unmanaged := checkManagers(f)
	out.Limits = listLimits(f.Options.Profile)
	coverage := make([]report.Coverage, len(linkMeasures))
	var (
		jobs              linkJobs
		withoutLightLimit []string
		withOldFacts      []string
	)
	roce := newLossless(f)
	for l := range linksOf(f) {
		l.lossless = roce
		if !unmanaged[l.cable] {
			l.judgeLogicalState()
		}
		isOld := false
		for i, measure := range linkMeasures {
			did := measure.judge(l)
			// Old facts may still show a fault, but do not show that the link is well today.
			if did == judged && f.AreOld(l.ends, measure.restsOn) {
				did, isOld = lackedFacts, true
			}
			if did != notApplicable {
				coverage[i].Count(l.signedIndex(), did == judged)
			}
		}
		if isOld {
			withOldFacts = append(withOldFacts, l.ends[0].Text())
		}
		for _, p := range l.withoutLightLimit {
			withoutLightLimit = append(withoutLightLimit, p.Text())
		}
		if len(l.symptoms) > 0 {
			findings := l.findings()
			out.Findings = append(out.Findings, findings...)
			jobs.add(l, findings)
		}
	}
	out.Fixes = append(out.Fixes, jobs.list()...)
	out.Add(roce.outcome())
	if len(withoutLightLimit) > 0 {
		text := message.New("link.no-light-limit", "ports", words.SomeOf(withoutLightLimit))
		about := report.SubjectOf(withoutLightLimit...)
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: "no-light-limit", About: about, Message: text})
	}
	if len(withOldFacts) > 0 {
		text := message.New("cable.old-health", "ports", words.SomeOf(withOldFacts))
		about := report.SubjectOf(withOldFacts...)
		out.NotChecked = append(out.NotChecked, report.NotChecked{Reason: fabric.ReasonOld, About: about, Message: text})
	}
	for i, measure := range linkMeasures {
		c := coverage[i]
		c.Check, c.Title = measure.name, message.New("link.check-"+measure.name)
		if c.Of > 0 {
			out.Coverage = append(out.Coverage, c)
		}
	}
	return out
}

// linksOf yields each link whose health can be judged. To save memory it yields one value again and again, so do not keep it.
func linksOf(f *fabric.Fabric) iter.Seq[*link] {
	return func(yield func(*link) bool) {
		l := newLink(f)
		for _, c := range f.Cables {
			if hasHealth(c) && !yield(l.reset(c, c.LowerEnd(), c.UpperEnd())) {
				return
			}
		}
		if f.Plan != nil {
			return
		}
		for p := range f.EachPort {
			upWithoutNeighbour := p.Cable == nil && p.IsUp() && !p.Facts.NoCable
			if upWithoutNeighbour && p.Device.InScope && !yield(l.reset(nil, p)) {
				return
			}
		}
	}
}

func newLink(f *fabric.Fabric) *link {
	return &link{
		limits: new(f.Options.Profile.Effective()), peers: &peerTallies{f: f},
		mediaNames: map[string]snapshot.Media{}, floors: map[string]float64{}, cages: cages{}, restarts: restarts{},
		fabric: f, growthOnly: f.Drifting,
	}
}

func (l *link) reset(c *fabric.Cable, ends ...*fabric.Port) *link {
	l.cable = c
	l.ends = l.ends[:0]
	l.histories = l.histories[:0]
	l.symptoms, l.withoutLightLimit, l.needsSoak = nil, nil, false
	for _, p := range ends {
		if p.Facts != nil && !p.IsDown() && (p.IsUp() || l.isJoined()) {
			l.ends = append(l.ends, p)
			l.histories = append(l.histories, historyOf(p))
		}
	}
	return l
}

// hasHealth includes a cable whose far end could not be made out: its port's errors are real all the same.
func hasHealth(c *fabric.Cable) bool {
	if c.Status == report.Unverified {
		return c.Reason != fabric.ReasonSettling && (c.A.IsUp() || c.Z.IsUp())
	}
	return c.InPlace()
}

func (l *link) isJoined() bool { return l.cable != nil && l.cable.Joined() }

// pair gives both ends, where both were read and are seen joined.
func (l *link) pair() (lower, upper *fabric.Port, ok bool) {
	if len(l.ends) < 2 || !l.isJoined() {
		return nil, nil, false
	}
	return l.ends[0], l.ends[1], true
}

var noRow plan.Link

// row is the plan's row, and empty where there is none.
func (l *link) row() *plan.Link {
	if l.cable == nil || l.cable.Link == nil {
		return &noRow
	}
	return l.cable.Link
}

func (l *link) isInfiniBand() bool {
	return l.cable != nil && (l.cable.A.Learned == snapshot.ByInfiniBand || l.cable.Z.Learned == snapshot.ByInfiniBand)
}

// findings gives one finding for each kind of symptom, as severe as the worst of them.
func (l *link) findings() []report.Finding {
	slices.SortStableFunc(l.symptoms, func(a, b symptom) int { return a.severity.Rank() - b.severity.Rank() })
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
			findings = append(findings, check.PortFinding(first.kind, first.severity, first.at, text))
		} else {
			findings = append(findings, check.CableFinding(first.kind, first.severity, l.cable, first.at, text))
		}
	}
	return findings
}
