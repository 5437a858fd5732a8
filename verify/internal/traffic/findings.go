package traffic

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// writer words what the inquiries found. What is slow in both rate and latency gets one finding.
type writer struct {
	check.Outcome
	written map[string]bool
}

func (a *analysis) findings() check.Outcome {
	w := &writer{written: map[string]bool{}, Outcome: check.Outcome{Follows: map[string][]string{}}}
	for _, q := range a.inquiries {
		w.slowEverywhere(q)
		for _, s := range q.culprits {
			switch {
			case !slices.ContainsFunc(append(slices.Clone(s.rivals), s), (*suspect).inScope):
			case len(s.rivals) > 0:
				w.doubt(q, s)
			default:
				w.culprit(q, s)
			}
		}
		w.isolated(q)
	}
	return w.Outcome
}

func (s *suspect) inScope() bool { return slices.ContainsFunc(s.links, inScope) }

// add ties the tests to a finding, and reports whether the finding is new.
func (w *writer) add(finding report.Finding, observations []*observation) bool {
	for _, o := range observations {
		if o.test.Finding == "" {
			o.test.Finding = finding.ID
		}
	}
	if w.written[finding.ID] {
		return false
	}
	w.written[finding.ID], w.Findings = true, append(w.Findings, finding)
	return true
}

// unplaced is a finding that names no device.
func unplaced(subject string, severity report.Severity, text plan.Text) report.Finding {
	return report.Finding{ID: report.KindThroughput + "@" + subject, Kind: report.KindThroughput, Severity: severity, Message: text}
}

// evidence says what some slow tests measured.
func (q *inquiry) evidence(observations []*observation) plan.Text {
	values := valuesOf(observations, func(o *observation) bool { return !o.test.Result.Failed })
	var failed, measured plan.Text
	if count := len(observations) - len(values); count > 0 {
		failed = message.New("traffic.failed", "count", count)
	}
	if len(values) > 0 {
		figure := "rate"
		if q.measure == latency {
			figure = "latency"
		}
		measured = message.New("traffic.slow-"+figure, "count", len(values),
			"value", q.measure.spell(median(values)), "limit", q.measure.spell(observations[0].least))
	}
	return words.Sentences(measured, failed)
}

func (w *writer) slowEverywhere(q *inquiry) {
	var networks []string
	slowIn := map[string][]*observation{}
	for _, o := range q.all {
		if network := o.test.network; o.state == slowLikeAll && q.isReported(o.test) {
			networks, slowIn[network] = appendNew(networks, network), append(slowIn[network], o)
		}
	}
	for _, network := range networks {
		var paths []plan.Text
		for _, kind := range pathKinds {
			if slices.ContainsFunc(slowIn[network], func(o *observation) bool { return o.test.Path == kind }) {
				paths = append(paths, pathTitle(kind))
			}
		}
		where, subject := message.New("traffic.the-hall"), "everywhere"
		if network != "" {
			where, subject = message.New("traffic.the-network", "network", network), "everywhere:"+network
		}
		text := message.New("traffic.everywhere", "where", where, "paths", paths, "evidence", q.evidence(slowIn[network]))
		w.add(unplaced(subject, report.Error, text), slowIn[network])
	}
}

// name is a suspect in a few words.
func (s *suspect) name() plan.Text {
	l := s.links[0]
	switch {
	case s.part == aCable:
		lower, upper := ends(l)
		return message.New("traffic.name-cable", "near", lower.Text(), "far", upper.Text())
	case s.part == aCard:
		return message.New("traffic.name-card", "device", s.device.Name, "ports", s.ports())
	case s.part == someUplinks && s.upperDevice() != nil && s.device != nil:
		return message.New("traffic.name-parallel", "device", s.device.Name, "far", s.upperDevice().Name, "ports", s.ports())
	case s.part == someUplinks:
		return message.New("traffic.name-uplink", "count", len(s.links), "devices", words.SomeOf(s.lowerDevices()))
	case s.part == allUplinks:
		return message.New("traffic.name-all-uplinks", "device", s.device.Name)
	}
	return message.Verbatim(s.device.Name)
}

// ends gives the end of a link that is nearer the hosts, and then the other.
func ends(l *routes.Link) (lower, upper *fabric.Port) {
	if l.LowerEnd() == l.From {
		return l.From, l.To
	}
	return l.To, l.From
}

func (s *suspect) ports() plan.Text {
	var labels []string
	for _, l := range s.links {
		labels = append(labels, l.LowerEnd().Label())
	}
	slices.SortFunc(labels, portname.Compare)
	return words.SomeOf(labels)
}

func (s *suspect) lowerDevices() []string {
	var names []string
	for _, l := range s.links {
		names = append(names, l.LowerEnd().Device.Name)
	}
	slices.SortFunc(names, portname.Compare)
	return slices.Compact(names)
}

// upperDevice is the switch that all of a suspect's cables lead to, or nil.
func (s *suspect) upperDevice() *fabric.Device {
	_, first := ends(s.links[0])
	for _, l := range s.links {
		if _, upper := ends(l); upper.Device != first.Device {
			return nil
		}
	}
	return first.Device
}

// subject is the suspect as a finding's id spells it.
func (s *suspect) subject() string {
	lower := s.links[0].LowerEnd()
	switch {
	case s.part == aCable && lower.Cable != nil:
		return lower.Cable.Subject()
	case s.part == aCable:
		return lower.Subject()
	case s.part == aCard:
		return s.device.Name + ":" + s.within
	case s.part == aHost || s.part == aSwitch:
		return s.device.Name
	case s.part == someUplinks && s.upperDevice() != nil:
		return s.lowerDevices()[0] + "~" + s.upperDevice().Name
	}
	return s.lowerDevices()[0] + ":uplinks"
}

func (w *writer) culprit(q *inquiry, s *suspect) {
	if faulty := q.causes.faulty(s.links); s.part == someUplinks && len(faulty) == 1 {
		s = &suspect{suspectKey: cableKey(faulty[0]), links: faulty, slow: s.slow, cause: s.cause}
	}
	evidence := q.evidence(s.slow)
	finding := unplaced(s.subject(), report.Error, words.Sentences(
		message.New("traffic.culprit", "name", s.name(), "evidence", evidence), q.explain(s)))
	if s.device != nil {
		finding.Device = s.device.Name
	}
	if s.part == aCable || s.part == aCard {
		finding.Port = s.links[0].LowerEnd().Name
	}
	// The cables of a slow host or switch are good ones, and so are all but one of the uplinks.
	isPCIe := s.cause != nil && s.cause.Kind == report.KindPCIeLink
	if c := s.links[0].LowerEnd().Cable; s.part == aCable && !isPCIe && c != nil {
		finding.Cables = fabric.Indexes(c)
	}
	if !w.add(finding, s.slow) {
		return
	}
	switch {
	case s.cause != nil:
		w.Follows[s.cause.ID] = append(w.Follows[s.cause.ID], finding.ID)
	case s.part != someUplinks:
		w.Fixes = append(w.Fixes, job(s, evidence, finding))
	}
}

// explain says how far the evidence goes.
func (q *inquiry) explain(s *suspect) plan.Text {
	switch {
	case s.cause != nil:
		return message.New("traffic.follows", "finding", s.cause.ID)
	case s.part == someUplinks && q.fabric.Options.Profile.Sprayed:
		return message.New("traffic.sprayed")
	case s.part == someUplinks && s.share == 1:
		return message.New("traffic.none-fast")
	case s.part == someUplinks && s.upperDevice() != nil:
		return message.New("traffic.parallel")
	case s.part == someUplinks:
		return message.New("traffic.untraced")
	case s.part == aCable && !s.links[0].IsUplink() && s.device.Host == nil:
		return message.New("traffic.may-be-pcie")
	}
	return plan.Text{}
}

func job(s *suspect, evidence plan.Text, finding report.Finding) report.Fix {
	owner := report.Network
	if s.part == aCable || s.part == aCard {
		owner = report.Crew
	}
	what := message.New("traffic.job-"+string(s.part), "device", s.device.Place(), "ports", s.ports())
	return check.Fix("slow-"+string(s.part), owner, s.device, what, evidence, finding)
}

// doubt reports slow tests that several stories fit. It gives no job.
func (w *writer) doubt(q *inquiry, s *suspect) {
	stories := append([]*suspect{s}, s.rivals...)
	slices.SortStableFunc(stories, func(a, b *suspect) int { return portname.Compare(a.subject(), b.subject()) })
	var (
		names    []plan.Text
		subjects []string
	)
	for _, story := range stories {
		names, subjects = append(names, story.name()), append(subjects, story.subject())
	}
	own := s.own()
	text := message.New("traffic.doubt", "names", names, "evidence", q.evidence(own))
	w.add(unplaced(strings.Join(subjects, "|"), report.Error, text), own)
}

// isolated reports the slow tests that no part accounts for: as an error where the same pair stays slow, else as a warning.
func (w *writer) isolated(q *inquiry) {
	if len(q.isolated) == 0 {
		return
	}
	records := q.records()
	var repeated, once, open []*observation
	for _, o := range q.isolated {
		switch r := records[o.pair()]; {
		case !q.isReported(o.test):
		case r.staysSlow():
			repeated = append(repeated, o)
		case q.isOutweighed(o, r):
			once = append(once, o)
		default:
			once, open = append(once, o), append(open, o)
		}
	}
	if len(repeated) > 0 {
		text := message.New("traffic.pairs-slow", "pairs", pairsOf(repeated), "evidence", q.evidence(repeated))
		w.add(unplaced("pairs", report.Error, text), repeated)
	}
	if len(once) > 0 {
		text := message.New("traffic.isolated", "pairs", pairsOf(once), "evidence", q.evidence(once))
		w.add(unplaced("isolated", report.Warning, text), once)
	}
	if len(open) > 0 {
		text := message.New("traffic.repeat", "count", len(open))
		about := report.SubjectOf(pairNames(open)...)
		w.NotChecked = append(w.NotChecked, report.NotChecked{Reason: "unsettled-test", About: about, Message: text, Required: true})
	}
}

func pairsOf(observations []*observation) plan.Text { return words.SomeOf(pairNames(observations)) }

func pairNames(observations []*observation) []string {
	var names []string
	for _, o := range observations {
		pair := o.pair()
		name := pair[0].Port.Text() + " → " + pair[1].Port.Text()
		if o.test.Path == report.AmongHosts {
			name = pair[0].Port.Device.Name + " … " + pair[1].Port.Device.Name
		}
		names = append(names, name)
	}
	slices.SortFunc(names, portname.Compare)
	return slices.Compact(names)
}
