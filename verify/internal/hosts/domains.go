package hosts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// domain is hosts whose accelerators should share one scale-up fabric.
type domain struct {
	name    string
	planned bool
	members []*member
}

// domainRun holds the hosts and their domains while they are judged.
type domainRun struct {
	*hostRun
	members  []*member
	byDevice map[*fabric.Device]*member
	domains  []*domain
	// byID gives the domain that an id stands for, because most of its hosts have it.
	byID map[domainID]*domain
	ids  *tally.Tally[domainID]
}

// checkDomains finds each host's NVLink domain or super pod, and the hosts that are not in theirs.
func checkDomains(run *hostRun) {
	r := &domainRun{hostRun: run, byDevice: map[*fabric.Device]*member{}, byID: map[domainID]*domain{}}
	for _, d := range run.f.Devices {
		if d.Tier() == 0 && (d.Planned != nil || d.Host != nil) {
			r.byDevice[d] = newMember(d)
			r.members = append(r.members, r.byDevice[d])
		}
	}
	r.readIMEX()
	r.formDomains()
	for _, d := range r.domains {
		r.compareMembers(d)
		d.findRepeatedServerIndex()
	}
	r.placeMembers()
	r.readRankTables()
	r.checkTrayPlaces()
	r.nameDomains()
	r.reportMembers()
}

// formDomains groups the hosts by the plan's domain, else by their chassis, else by their id. A rack alone is no domain.
func (r *domainRun) formDomains() {
	type key struct {
		planned, chassis string
		id               domainID
	}
	byKey := map[key]*domain{}
	r.ids = tally.Of(r.members, func(m *member) domainID { return m.id })
	// The plan's domains come first, so that a host which the plan forgot is placed in the one that has its id.
	members := slices.Clone(r.members)
	slices.SortStableFunc(members, func(a, b *member) int { return min(len(b.planned), 1) - min(len(a.planned), 1) })
	for _, m := range members {
		var k key
		switch {
		case m.planned != "":
			k.planned = strings.ToLower(m.planned)
		case m.chassis != "":
			k.chassis = m.chassis
		// A server with NVLink switches of its own may give an id that no other host shares.
		case m.id.source == fromNVLink && r.ids.Count(m.id) == 1 && !m.isRackScale(), m.id.source == 0:
			continue
		default:
			k.id = m.id
		}
		if byKey[k] == nil {
			byKey[k] = &domain{name: cmp.Or(m.planned, m.chassis, m.id.name()), planned: m.planned != ""}
			r.domains = append(r.domains, byKey[k])
		}
		m.expected = byKey[k]
		m.expected.members = append(m.expected.members, m)
	}
}

// compareMembers finds the hosts whose id is not that of most in their domain.
func (r *domainRun) compareMembers(d *domain) {
	bySource := map[idSource]*tally.Tally[domainID]{}
	var told, joinedNone []*member
	for _, m := range d.members {
		switch {
		case !m.told:
			continue
		case m.id.source == 0:
			joinedNone = append(joinedNone, m)
		case bySource[m.id.source] == nil:
			bySource[m.id.source] = tally.Of([]*member{m}, func(m *member) domainID { return m.id })
		default:
			bySource[m.id.source].Add(m.id)
		}
		told = append(told, m)
	}
	if len(joinedNone) == len(told) {
		blameUnformed(d, told)
		return
	}
	strays := joinedNone
	for source := fromNVLink; source <= fromIMEX; source++ {
		ids := bySource[source]
		if ids == nil {
			continue
		}
		// Of two ids that are equally common here, one that other domains' hosts have too is the strange one.
		outweighs := func(a, b domainID) int {
			return cmp.Or(ids.Count(a)-ids.Count(b), r.ids.Count(b)-r.ids.Count(a))
		}
		usual := slices.MaxFunc(ids.Values(), outweighs)
		others := slices.DeleteFunc(slices.Clone(told), func(m *member) bool { return m.id.source != source || m.id == usual })
		tied := slices.IndexFunc(others, func(m *member) bool { return outweighs(usual, m.id) == 0 })
		switch {
		case tied < 0:
			r.claim(usual, d, told[0])
			strays = append(strays, others...)
		case source != fromIMEX: // a scheduler may give each job its own list of IMEX nodes
			blameSplit(told, others[tied])
			return
		}
	}
	for _, m := range strays {
		m.outside = append(m.outside, message.New("domain.outside", "count", len(told)-len(strays), "of", len(told),
			"hosts", hostsWord(m), "host", m.Name, "id", m.id.text()))
	}
}

func hostsWord(m *member) plan.Text {
	if m.id.source == fromSuperPod {
		return message.New("domain.servers")
	}
	return message.New("domain.trays")
}

// claim records that a domain has an id. Two chassis may share one, but two domains of the plan should not.
func (r *domainRun) claim(id domainID, d *domain, first *member) {
	other := r.byID[id]
	switch {
	case other == nil:
		r.byID[id] = d
	case d.planned && other.planned && first.InScope && id.source != fromIMEX:
		text := message.New("domain.not-apart", "domain", d.name, "other", other.name, "id", id.text())
		r.Findings = append(r.Findings, check.DeviceFinding(report.KindDomain, report.Warning, first.Device, "shared", text))
	}
}

// blameUnformed is for a domain of which no host has joined any: that has one cause, so it gets one finding.
func blameUnformed(d *domain, told []*member) {
	if len(told) == 0 || len(d.members) == 1 && !told[0].isRackScale() {
		return
	}
	text := message.New("domain.unformed", "count", len(told), "hosts", words.SomeOf(namesOf(told)))
	blame(told, told[0], text)
}

// blameSplit is for a domain in parts of equal size. Nothing tells which part is wrong, so it gets one finding.
func blameSplit(told []*member, at *member) {
	apart := slices.DeleteFunc(slices.Clone(told), func(m *member) bool { return m.id != at.id })
	blame(told, at, message.New("domain.split", "count", len(apart), "of", len(told), "hosts", words.SomeOf(namesOf(apart))))
}

// blame puts hosts outside their domain for a common cause, of which only one of them tells.
func blame(members []*member, at *member, cause plan.Text) {
	if i := slices.IndexFunc(members, func(m *member) bool { return m.InScope }); !at.InScope && i >= 0 {
		at = members[i]
	}
	for _, m := range members {
		m.outside = append(m.outside, plan.Text{})
		if m != at && m.id.source == 0 {
			m.unhealthy = nil
		}
	}
	at.outside, at.speaksForAll = []plan.Text{cause}, len(members) > 1
}

func namesOf(members []*member) []string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.Name
	}
	return names
}

// findRepeatedServerIndex finds a server with another's index, as after a repair. Their cards then have the same SDIDs.
func (d *domain) findRepeatedServerIndex() {
	holders := map[int]*member{}
	for _, m := range d.members {
		if m.serverIndex == nil || len(m.outside) > 0 {
			continue
		}
		if other := holders[*m.serverIndex]; other != nil {
			m.unhealthy = append(m.unhealthy, message.New("domain.index-twice", "index", *m.serverIndex, "other", other.Name))
		}
		holders[*m.serverIndex] = m
	}
}

// placeMembers gives each host the domain that it is in.
func (r *domainRun) placeMembers() {
	for _, m := range r.members {
		switch {
		case m.expected == nil:
		case len(m.outside) > 0:
			// Several hosts that have left together are a domain too.
			if r.byID[m.id] == nil && m.id.source != 0 && r.ids.Count(m.id) > 1 {
				r.byID[m.id] = &domain{name: m.id.name()}
				r.domains = append(r.domains, r.byID[m.id])
			}
			m.actual = r.byID[m.id]
		case m.expected.planned:
			m.actual = m.expected
		default:
			m.actual = cmp.Or(r.byID[m.id], m.expected)
		}
	}
}

// readRankTables takes the servers of one super pod of a table to be in one domain. A job may have several logical
// super pods in one real one, so servers that a table parts prove nothing.
func (r *domainRun) readRankTables() {
	tables := r.f.RankTables()
	if len(tables) == 0 {
		return
	}
	r.inWrongPod = map[*fabric.Device]plan.Text{}
	finder := r.serverFinder()
	for _, table := range tables {
		var ids []string
		pods := map[string][]*member{}
		for _, ranks := range byServer(table) {
			m, id := r.memberInTable(finder, ranks), ranks[0].SuperPod
			if m == nil || id == "" {
				continue
			}
			if pods[id] == nil {
				ids = append(ids, id)
			}
			pods[id] = append(pods[id], m)
		}
		for _, id := range ids {
			r.joinPod(id, pods[id])
		}
	}
}

func (r *domainRun) memberInTable(finder serverFinder, ranks []snapshot.Rank) *member {
	if s := finder.find(r.f, ranks); s != nil {
		return r.byDevice[s.Device]
	}
	return cmp.Or(r.byDevice[r.f.ByID[ranks[0].Server]], r.byDevice[r.f.Named(ranks[0].Server)])
}

func (r *domainRun) joinPod(id string, members []*member) {
	var known tally.Tally[*domain]
	for _, m := range members {
		if m.actual != nil {
			known.Add(m.actual)
		}
	}
	usual, _ := known.Top()
	if usual == nil {
		usual = &domain{name: "rank-table-pod-" + id}
		r.domains = append(r.domains, usual)
	}
	for _, m := range members {
		switch {
		case len(m.outside) > 0 && m.actual == nil:
		case m.actual == nil || m.actual == usual:
			m.actual, m.told = usual, true
		case m.id.source != 0:
			r.inWrongPod[m.Device] = message.New("domain.rank-other-pod", "other", usual.name, "domain", m.actual.name)
		default:
			m.outside = []plan.Text{message.New("domain.outside-by-table", "host", m.Name, "other", usual.name)}
			m.actual, m.told = nil, true
		}
	}
}

// nameDomains calls a domain that the plan does not name after the rack of its hosts, and makes the names distinct.
func (r *domainRun) nameDomains() {
	taken := map[string]bool{}
	for _, d := range r.domains {
		rack, _ := tally.Of(d.members, (*member).Rack).Usual(tally.MoreThanHalf, 1)
		if !d.planned && rack != "" && !taken[rack] {
			d.name = rack
		}
		for n, name := 2, d.name; taken[d.name]; n++ {
			d.name = name + "-" + strconv.Itoa(n)
		}
		taken[d.name] = true
	}
}

func (r *domainRun) reportMembers() {
	r.Domains = map[*fabric.Device]report.Domain{}
	coverage := report.Coverage{Check: report.KindDomain, Title: message.New("domain.title"), Required: r.f.Options.Profile.Acceptance}
	var untold []string
	for _, m := range r.members {
		if m.expected == nil && m.actual == nil && !m.isRackScale() {
			continue
		}
		if m.expected == nil && m.actual == nil && m.told {
			m.outside = append(m.outside, message.New("domain.unformed", "count", 1, "hosts", m.Name))
		}
		r.Domains[m.Device] = m.state()
		if !m.InScope {
			continue
		}
		coverage.Of++
		if m.told {
			coverage.Checked++
		} else {
			untold = append(untold, m.Name)
		}
		r.reportMember(m)
	}
	if coverage.Of > 0 {
		r.Coverage = append(r.Coverage, coverage)
	}
	r.gap("domain-unread", untold)
}

// reportMember gives a host one finding, whatever is wrong with it.
func (r *domainRun) reportMember(m *member) {
	text := words.Sentences(m.outside...)
	if len(m.unhealthy) > 0 {
		some := m.unhealthy[:min(len(m.unhealthy), words.NamesListed)]
		text = words.Sentences(text, message.New("domain.unhealthy", "host", m.Name, "why", words.Sentences(some...)))
	}
	text = words.Sentences(text, words.Sentences(m.misplaced...))
	if text.IsZero() {
		return
	}
	switch d := cmp.Or(m.expected, m.actual); {
	case d == nil:
	case d.name == m.chassis:
		text = message.New("domain.in-chassis", "serial", d.name, "what", text)
	default:
		text = message.New("domain.in", "domain", d.name, "what", text)
	}
	finding := check.DeviceFinding(report.KindDomain, report.Error, m.Device, "", text)
	r.Findings = append(r.Findings, finding)
	switch {
	case len(m.misplaced) > 0:
		r.job("tray-place", report.Crew, m.Device, message.New("domain.job-place", "place", m.Place()), text, finding)
	case m.speaksForAll:
		r.job("domain", report.Network, m.Device, message.New("domain.job-whole", "place", m.Place()), text, finding)
	case m.id.source == fromSuperPod:
		r.job("domain", report.Network, m.Device, message.New("domain.job-super-pod", "place", m.Place()), text, finding)
	default:
		r.job("domain", report.Network, m.Device, message.New("domain.job-fabric", "place", m.Place()), text, finding)
	}
}
