package placement

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// seating is the pools of a job: the domains, the groups tier by tier, and last the whole.
type seating struct {
	tiers [][]*hostPool
	// order sorts the hosts: those of a domain stand together, under the group of its first host.
	order [][3]int
	// leftOut says which hosts and GPUs cannot be used, and mostInDomain is the most seats that one domain has.
	leftOut      []plan.Text
	mostInDomain int
}

// seating gives a domain only seats for whole tensor groups, of perTensor seats each. Every pool then holds whole groups,
// so whatever is taken from the pools splits none.
func (t *Topology) seating(width, perTensor int) seating {
	s := seating{tiers: make([][]*hostPool, t.Groups[len(t.Groups)-1].Tier+2), order: make([][3]int, len(t.Hosts))}
	whole, groups := &hostPool{}, make([]hostPool, len(t.Groups))
	s.tiers[len(s.tiers)-1] = []*hostPool{whole}
	for i, group := range t.Groups {
		parent := whole
		if group.Parent >= 0 {
			parent = &groups[group.Parent]
		}
		s.tiers[group.Tier] = append(s.tiers[group.Tier], parent.adopt(&groups[i]))
	}
	needsDomain := perTensor > 1 && slices.ContainsFunc(t.Hosts, func(h Host) bool { return h.Domain.Name != "" })
	domains := map[string]*hostPool{}
	var cut, without []string
	for i := range t.Hosts {
		host, parent := &t.Hosts[i], &groups[t.Hosts[i].Group]
		s.order[i] = [3]int{host.Group, i, i}
		switch {
		case host.Domain.State == report.DomainOutside, host.Domain.State == report.DomainUnhealthy:
			continue
		case !host.servesEveryGPU():
			cut = append(cut, host.Name)
			continue
		case host.Domain.Name != "":
			if domains[host.Domain.Name] == nil {
				domains[host.Domain.Name] = parent.adopt(&hostPool{host: i})
				s.tiers[0] = append(s.tiers[0], domains[host.Domain.Name])
			}
			parent = domains[host.Domain.Name]
			s.order[i] = [3]int{t.Hosts[parent.host].Group, parent.host, i}
		case needsDomain:
			without = append(without, host.Name)
			continue
		}
		parent.adopt(&hostPool{host: i}).add(host.GPUs / width)
	}
	spare := 0
	for _, domain := range s.tiers[0] {
		s.mostInDomain = max(s.mostInDomain, domain.free)
		spare += domain.free % perTensor
		domain.withdraw(domain.free % perTensor)
	}
	if len(cut) > 0 {
		s.leftOut = append(s.leftOut, message.New("export.cut-off", "count", len(cut), "hosts", words.SomeOf(cut)))
	}
	s.leftOut = slices.Concat(s.leftOut, t.OutsideDomains(),
		remarkOn("unhealthy", t.hostsIn(report.DomainUnhealthy)), remarkOn("without", without))
	if spare > 0 {
		s.leftOut = append(s.leftOut, message.New("domain.spare-gpus", "count", spare*width))
	}
	return s
}

func (h *Host) servesEveryGPU() bool {
	for gpu := range h.GPUs {
		if len(h.nicsOf(gpu)) == 0 {
			return false
		}
	}
	return true
}

func (p *hostPool) adopt(member *hostPool) *hostPool {
	member.parent = p
	p.members = append(p.members, member)
	return member
}

// withdraw takes seats out of use, from the last hosts of a domain.
func (p *hostPool) withdraw(seats int) {
	for _, host := range slices.Backward(p.members) {
		some := min(seats, host.free)
		host.add(-some)
		seats -= some
	}
}
