package hosts

import (
	"cmp"
	"net/netip"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const kindRankTable = "rank-table"

// checkRankTables compares each job's table of ranks with the cards that it names.
func checkRankTables(run *hostRun) {
	var tables [][]snapshot.Rank
	for _, d := range run.f.Devices {
		for _, r := range d.Readings {
			if r.Host != nil && len(r.Host.Ranks) > 0 {
				tables = append(tables, r.Host.Ranks)
			}
		}
	}
	if len(tables) == 0 {
		return
	}
	finder := run.serverFinder()
	coverage := report.Coverage{Check: kindRankTable, Title: message.New("host.title-rank-table"), Required: run.f.Options.Profile.Acceptance}
	var unknown []string
	told := map[string]bool{}
	for _, table := range tables {
		repeats := repeatsIn(table)
		for start, end := 0, 1; start < len(table); end++ {
			if end < len(table) && table[end].Server == table[start].Server {
				continue
			}
			ranks, faults := table[start:end], repeats[table[start].Server]
			start = end
			s := finder.find(run.f, ranks)
			d := &fabric.Device{Name: ranks[0].Server, InScope: len(run.f.Options.Only) == 0}
			whole := s != nil
			if whole {
				d = s.Device
				faults, whole = s.disagreements(ranks, faults)
			}
			if !d.InScope {
				continue
			}
			if coverage.Of++; whole {
				coverage.Checked++
			} else {
				unknown = append(unknown, d.Name)
			}
			// Every host of a job holds a copy of its table.
			if len(faults) > 0 && !told[d.Name] {
				told[d.Name] = true
				why := message.New("host.rank-faults", "faults", faults[:min(len(faults), words.NamesListed)], "count", len(faults))
				finding := check.DeviceFinding(kindRankTable, report.Error, d, "", message.New("host.about", "host", d.Name, "what", why))
				run.Findings = append(run.Findings, finding)
				run.job(kindRankTable, report.Network, d, message.New("host.job-rank-table", "place", d.Place()), why, finding)
			}
		}
	}
	run.gap("rank-server-unknown", unknown)
	run.Coverage = append(run.Coverage, coverage)
}

// repeatsIn lists, by server, the ranks, cards and addresses that a table gives twice.
func repeatsIn(table []snapshot.Rank) map[string][]plan.Text {
	faults, seen := map[string][]plan.Text{}, map[[2]string]bool{}
	for _, r := range table {
		for _, id := range [][2]string{{"rank_id", strconv.Itoa(r.Rank)}, {"device_ip", r.Address}, {"device_id", r.Server + "/" + strconv.Itoa(r.GPU)}} {
			if _, valid := parseAddress(id[1]); seen[id] && (valid || id[0] != "device_ip") {
				faults[r.Server] = append(faults[r.Server], message.New("host.rank-twice", "field", id[0], "value", id[1]))
			}
			seen[id] = true
		}
	}
	return faults
}

// cardAddress is the address of an accelerator's own port: the one in use, else the saved one.
func (s *server) cardAddress(c *report.Card) (netip.Addr, bool) {
	if p := s.Port(c.Port); p != nil && len(p.Detail().Addresses) > 0 {
		return parseAddress(p.Detail().Addresses[0])
	}
	if c.GPU == nil {
		return netip.Addr{}, false
	}
	return parseAddress(c.GPU.SavedAddress)
}

func (s *server) disagreements(ranks []snapshot.Rank, faults []plan.Text) (_ []plan.Text, whole bool) {
	whole = true
	for _, r := range ranks {
		g := s.gpuNumbered(r.GPU)
		if g < 0 {
			if whole = whole && s.Host.GPUCount > 0; s.Host.GPUCount > 0 && !s.lacksGPU {
				faults = append(faults, message.New("host.rank-no-card", "rank", r.Rank, "card", r.GPU))
			}
			continue
		}
		has, known := s.cardAddress(&s.GPUs[g])
		if want, given := parseAddress(r.Address); given && known && has != want {
			faults = append(faults, message.New("host.rank-address", "rank", r.Rank, "card", s.GPUs[g].Port, "table", r.Address, "address", has.String()))
		} else if given && !known {
			whole = false
		}
	}
	return faults, whole
}

// serverFinder tells which host a table means. Its id for one is free text, though mostly a name or an address.
type serverFinder struct {
	byDevice         map[*fabric.Device]*server
	byAddress, cards map[netip.Addr]*server
}

func (run *hostRun) serverFinder() serverFinder {
	finder := serverFinder{map[*fabric.Device]*server{}, map[netip.Addr]*server{}, map[netip.Addr]*server{}}
	for _, s := range run.servers {
		finder.byDevice[s.Device] = s
		for _, p := range s.Ports {
			for _, text := range p.Detail().Addresses {
				if address, ok := parseAddress(text); ok {
					fabric.Claim(finder.byAddress, address, s)
				}
			}
		}
		for g := range s.GPUs {
			if address, ok := s.cardAddress(&s.GPUs[g]); ok {
				fabric.Claim(finder.cards, address, s)
			}
		}
	}
	return finder
}

func (finder serverFinder) find(f *fabric.Fabric, ranks []snapshot.Rank) *server {
	id := ranks[0].Server
	address, _ := parseAddress(id)
	if s := cmp.Or(finder.byDevice[f.ByID[id]], finder.byAddress[address], finder.byDevice[f.Named(id)]); s != nil {
		return s
	}
	s, count := report.Commonest(ranks, func(r snapshot.Rank) *server {
		address, _ := parseAddress(r.Address)
		return finder.cards[address]
	})
	if count*2 <= len(ranks) {
		return nil
	}
	return s
}
