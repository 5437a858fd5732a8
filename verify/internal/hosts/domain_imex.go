package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// imexReady is the status of a node whose service runs.
const imexReady = "READY"

// readIMEX takes a list of IMEX nodes for the domain of hosts whose GPUs were not asked, and finds the nodes that
// the others cannot talk to. IMEX runs over IP, so it shows faults of software and not of NVLink.
func (r *domainRun) readIMEX() {
	asked := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return m.Host == nil || len(m.Host.IMEX) == 0 })
	if len(asked) == 0 {
		return
	}
	own := map[string]*member{}
	for _, m := range asked {
		for _, node := range m.Host.IMEX {
			if node.Local {
				own[node.Address] = m
			}
		}
		if !m.told {
			m.told, m.id = true, imexID(m.Host.IMEX)
		}
	}
	finder := r.serverFinder()
	find := func(node snapshot.IMEXNode) *member {
		address, _ := parseAddress(node.Address)
		if s := finder.byAddress[address]; s != nil && own[node.Address] == nil {
			return r.byDevice[s.Device]
		}
		return cmp.Or(own[node.Address], r.byDevice[r.f.ByID[node.Address]], r.byDevice[r.f.Named(cmp.Or(node.Name, node.Address))])
	}
	judge := imexJudge{domainRun: r, done: map[string]bool{}}
	for _, m := range asked {
		table := imexTable{asked: m, nodes: m.Host.IMEX}
		for _, node := range table.nodes {
			peer := find(node)
			if peer != nil && !peer.told {
				peer.told, peer.id = true, imexID(table.nodes)
			}
			table.hosts = append(table.hosts, peer)
		}
		judge.table(table)
	}
	r.gap("imex-unavailable", judge.absent)
}

func imexID(nodes []snapshot.IMEXNode) domainID {
	addresses := make([]string, len(nodes))
	for i, node := range nodes {
		addresses[i] = node.Address
	}
	slices.Sort(addresses)
	return domainID{fromIMEX, strings.Join(addresses, " ")}
}

// imexTable is what one host printed. hosts has each node's, or nil where no known host has its address.
type imexTable struct {
	asked *member
	nodes []snapshot.IMEXNode
	hosts []*member
}

// reach marks the running nodes that a node is connected with, so that nodes of one part have the same text.
func (t imexTable) reach(node int) string {
	marks := []byte(strings.Repeat("-", len(t.nodes)))
	for other, code := range strings.Fields(t.nodes[node].Links) {
		if other < len(marks) && t.nodes[other].Status == imexReady && (code == "C" || other == node) {
			marks[other] = 'C'
		}
	}
	return string(marks)
}

// imexJudge reports each thing once, although every host of a domain prints the same table.
type imexJudge struct {
	*domainRun
	done   map[string]bool
	absent []string
}

func (j *imexJudge) isFirst(subject string) bool {
	first := !j.done[subject]
	j.done[subject] = true
	return first
}

func (j *imexJudge) table(t imexTable) {
	var parts tally.Tally[string]
	reaches, counted := make([]string, len(t.nodes)), 0
	for i, node := range t.nodes {
		switch {
		case node.Status == imexReady:
			reaches[i] = t.reach(i)
			parts.Add(reaches[i])
		case t.hosts[i] == nil:
			// Kubernetes fills the list up with nodes that do not exist.
			if j.isFirst(node.Address) {
				j.absent = append(j.absent, node.Address)
			}
			continue
		}
		counted++
	}
	usual, most := parts.Top()
	if counted > 0 && !tally.MoreThanHalf.Reached(most, counted) {
		if j.isFirst(fmt.Sprint(imexID(t.nodes), reaches)) {
			t.asked.speaksForAll = true
			t.asked.unhealthy = append(t.asked.unhealthy, message.New("domain.imex-split", "count", most, "of", counted, "why", t.cause()))
		}
		return
	}
	for i, node := range t.nodes {
		if reaches[i] == usual || !j.isFirst(node.Address) {
			continue
		}
		why := message.New("domain.imex-status", "address", node.Address, "status", node.Status)
		if node.Status == imexReady {
			why = message.New("domain.imex-apart", "address", node.Address, "why", t.cause())
		}
		if m := t.hosts[i]; m != nil {
			m.unhealthy = append(m.unhealthy, why)
		} else if t.asked.InScope {
			text := message.New("domain.unhealthy", "host", node.Address, "why", why)
			j.Findings = append(j.Findings, check.NameFinding(report.KindDomain, report.Error, node.Address, text))
		}
	}
}

// cause explains the codes of the matrix.
func (t imexTable) cause() plan.Text {
	var links string
	var versions []string
	for _, node := range t.nodes {
		links += node.Links
		if node.Version != "" && !slices.Contains(versions, node.Version) {
			versions = append(versions, node.Version)
		}
	}
	switch {
	case strings.Contains(links, "!V!"):
		return message.New("domain.imex-versions", "versions", words.SomeOf(versions))
	case strings.Contains(links, "!M!"):
		return message.New("domain.imex-lists")
	case strings.Contains(links, "!A!"):
		return message.New("domain.imex-authentication")
	}
	return message.New("domain.imex-unreachable")
}
