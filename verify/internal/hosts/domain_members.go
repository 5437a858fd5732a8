package hosts

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// member is a host, with what the plan and the evidence say of its NVLink domain or super pod.
type member struct {
	*fabric.Device
	// planned is the plan's name for its domain.
	planned string
	// told is set when any evidence spoke of its domain. id is then empty for a host that has joined none.
	told bool
	id   domainID
	// chassis and tray are its place as its GPUs give it, and serverIndex its place in a super pod.
	chassis           string
	tray, serverIndex *int
	// expected is the domain that it should be in, and actual the one that it is in. Either may be nil.
	expected, actual *domain
	// Each list says what is wrong in one way: it is outside its domain, its fabric is not healthy, it sits in another place.
	outside, unhealthy, misplaced []plan.Text
	// speaksForAll marks the host whose finding is about its whole domain.
	speaksForAll bool
}

// domainID is what one kind of evidence calls a domain. Only ids of one source can be compared.
type domainID struct {
	source idSource
	value  string
}

type idSource uint8

const (
	fromNVLink idSource = iota + 1
	fromSuperPod
	fromIMEX
)

func (id domainID) text() plan.Text {
	switch id.source {
	case fromNVLink:
		return message.New("domain.id-nvlink", "id", id.value)
	case fromSuperPod:
		return message.New("domain.id-super-pod", "id", id.value)
	case fromIMEX:
		return message.New("domain.id-imex", "count", strings.Count(id.value, " ")+1, "first", id.name())
	}
	return message.New("domain.id-none")
}

// name is what a domain is called when nothing but its id is known.
func (id domainID) name() string {
	if id.source == fromSuperPod {
		return "super-pod-" + id.value
	}
	first, _, _ := strings.Cut(id.value, " ")
	return first
}

// dnsName matches what a column "Domain" holds where it is about DNS.
var dnsName = regexp.MustCompile(`^(?i:[\w-]+\.)+(?i:[a-z]{2,})$`)

func newMember(d *fabric.Device) *member {
	m := &member{Device: d}
	if d.Planned != nil && !dnsName.MatchString(d.Planned.Domain) {
		m.planned = d.Planned.Domain
	}
	if d.Host != nil {
		m.readNVLink(d.Host.NVLink)
		m.readSuperPod(d.Host.GPUs)
	}
	return m
}

func (m *member) readNVLink(gpus []snapshot.NVLinkGPU) {
	idOf := func(g snapshot.NVLinkGPU) domainID {
		if g.Cluster == "" {
			return domainID{}
		}
		return domainID{fromNVLink, g.Cluster + "." + g.Clique}
	}
	var ids tally.Tally[domainID]
	for _, g := range gpus {
		m.told = true
		m.chassis, m.tray = cmp.Or(m.chassis, g.Chassis), cmp.Or(m.tray, g.Tray)
		if g.Cluster != "" {
			ids.Add(idOf(g))
		}
	}
	m.id, _ = ids.Top()
	for _, g := range gpus {
		switch {
		case len(g.Faults) > 0 && len(m.unhealthy) == 0:
			alike := tally.Of(gpus, func(other snapshot.NVLinkGPU) bool { return len(other.Faults) > 0 }).Count(true)
			m.unhealthy = append(m.unhealthy, message.New("domain.gpus-unhealthy",
				"count", alike, "gpu", g.GPU, "faults", strings.Join(g.Faults, ", ")))
		case len(g.Faults) == 0 && idOf(g) != m.id:
			m.unhealthy = append(m.unhealthy, message.New("domain.card-apart", "card", "GPU "+g.GPU, "id", idOf(g).text()))
		}
	}
}

func (m *member) readSuperPod(gpus []snapshot.GPU) {
	cards := slices.DeleteFunc(slices.Clone(gpus), func(g snapshot.GPU) bool { return g.SuperPod == nil })
	if len(cards) == 0 {
		return
	}
	placeOf := func(g snapshot.GPU) [2]int { return [2]int{g.SuperPod.ID, g.SuperPod.ServerIndex} }
	usual, _ := tally.Of(cards, placeOf).Top()
	m.told, m.id, m.serverIndex = true, domainID{fromSuperPod, strconv.Itoa(usual[0])}, &usual[1]
	if i := slices.IndexFunc(cards, func(g snapshot.GPU) bool { return placeOf(g) != usual }); i >= 0 {
		odd := cards[i].SuperPod
		m.unhealthy = append(m.unhealthy, message.New("domain.card-in-other-pod",
			"card", cards[i].Port, "pod", odd.ID, "index", odd.ServerIndex, "usual-pod", usual[0], "usual-index", usual[1]))
	}
}

var (
	rackScaleModel = regexp.MustCompile(`(?i)NVL[ -]?(36|72|144|576)|GB[23]00|CloudMatrix|CM384|Atlas ?9(00|000) ?A3|Atlas ?950|超节点`)
	// These have the chips of a rack, and stand alone.
	singleHostModel = regexp.MustCompile(`(?i)NVL[ -]?[24]\b|Station`)
)

// isRackScale reports whether the host is of a model that is built into domains.
func (m *member) isRackScale() bool {
	model := m.Model()
	if singleHostModel.MatchString(model) {
		return false
	}
	// GPUs that have told of their fabric and name no rack are in none, whatever their model.
	if m.Host != nil && len(m.Host.GPUs) > 0 && !m.told {
		model += " " + m.Host.GPUs[0].Model
	}
	return m.chassis != "" || model != "" && rackScaleModel.MatchString(model)
}

// state is what the report says of the host.
func (m *member) state() report.Domain {
	switch {
	case m.actual == nil && len(m.outside) > 0:
		return report.Domain{State: report.DomainOutside}
	case m.actual == nil:
		return report.Domain{State: report.DomainUnknown}
	case len(m.unhealthy) > 0:
		return report.Domain{Name: m.actual.name, State: report.DomainUnhealthy}
	case m.told:
		return report.Domain{Name: m.actual.name, State: report.DomainSeen}
	}
	return report.Domain{Name: m.actual.name, State: report.DomainPlanned}
}
