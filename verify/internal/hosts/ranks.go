package hosts

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkRankTables compares each job's table of ranks with the cards that it names.
func checkRankTables(run *hostRun) {
	tables := run.f.RankTables()
	if len(tables) == 0 {
		return
	}
	finder := run.serverFinder()
	coverage := run.coverageOf(report.KindRankTable)
	var unknown []string
	// Every host of a job holds a copy of its table, and one finding for a server is enough.
	reported := map[string]bool{}
	for _, table := range tables {
		repeats := repeatsIn(table)
		for _, ranks := range byServer(table) {
			name := ranks[0].Server
			faults, complete := repeats[name], false
			inScope := !run.f.Options.PicksPart()
			s := finder.find(run.f, ranks)
			if s != nil {
				name, inScope = s.Name, s.InScope
				faults, complete = s.disagreements(ranks, faults)
				if fault, found := run.inWrongPod[s.Device]; found {
					faults = append(faults, fault)
				}
			}
			if !inScope {
				continue
			}
			coverage.Of++
			if complete {
				coverage.Checked++
			} else {
				unknown = append(unknown, name)
			}
			if len(faults) > 0 && !reported[name] {
				reported[name] = true
				run.reportRanks(name, s, faults)
			}
		}
	}
	run.gap("rank-server-unknown", unknown)
	run.Coverage = append(run.Coverage, coverage)
}

// byServer cuts a table wherever the server changes.
func byServer(table []snapshot.Rank) [][]snapshot.Rank {
	var parts [][]snapshot.Rank
	start := 0
	for end := 1; end <= len(table); end++ {
		if end == len(table) || table[end].Server != table[start].Server {
			parts = append(parts, table[start:end])
			start = end
		}
	}
	return parts
}

// reportRanks reports the faults of one server's ranks. s is nil where no host that was read is that server.
func (run *hostRun) reportRanks(name string, s *server, faults []plan.Text) {
	var at *fabric.Device
	place := name
	if s != nil {
		at, place = s.Device, s.Place()
	}
	why := message.New("host.rank-faults", "faults", faults[:min(len(faults), words.NamesListed)], "count", len(faults))
	finding := check.NameFinding(report.KindRankTable, report.Error, name, message.New("host.about", "host", name, "what", why))
	run.Findings = append(run.Findings, finding)
	run.job("rank-table", report.Network, at, message.New("host.job-rank-table", "place", place), why, finding)
}

// repeatsIn lists, by server, the ranks, cards and addresses that a table gives twice.
// It also names a server that the list of super pods lacks.
func repeatsIn(table []snapshot.Rank) map[string][]plan.Text {
	faults, seen := map[string][]plan.Text{}, map[[2]string]bool{}
	hasPods := slices.ContainsFunc(table, func(r snapshot.Rank) bool { return r.SuperPod != "" })
	for _, r := range table {
		sdid := [2]string{"super_device_id in " + r.SuperPod, r.SDID}
		switch {
		case hasPods && r.SuperPod == "" && len(faults[r.Server]) == 0:
			faults[r.Server] = append(faults[r.Server], message.New("domain.rank-no-pod"))
		case r.SuperPod != "" && r.SDID != "" && seen[sdid]:
			faults[r.Server] = append(faults[r.Server], message.New("host.rank-twice", "field", "super_device_id", "value", r.SDID))
		}
		seen[sdid] = true
		for _, id := range [][2]string{
			{"rank_id", strconv.Itoa(r.Rank)}, {"device_ip", r.Address}, {"device_id", r.Server + "/" + strconv.Itoa(r.GPU)},
		} {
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
			whole = whole && s.Host.GPUCount > 0
			if s.Host.GPUCount > 0 && !s.lacksGPU {
				faults = append(faults, message.New("host.rank-no-card", "rank", r.Rank, "card", r.GPU))
			}
			continue
		}
		if card := s.GPUs[g].GPU; card != nil && card.SuperPod != nil && r.SDID != "" && r.SDID != card.SuperPod.SDID {
			faults = append(faults, message.New("domain.rank-sdid", "rank", r.Rank, "table", r.SDID, "sdid", card.SuperPod.SDID))
		}
		has, known := s.cardAddress(&s.GPUs[g])
		if want, given := parseAddress(r.Address); given && known && has != want {
			faults = append(faults, message.New("host.rank-address",
				"rank", r.Rank, "card", s.GPUs[g].Port, "table", r.Address, "address", has.String()))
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
	s, count := tally.Of(ranks, func(r snapshot.Rank) *server {
		address, _ := parseAddress(r.Address)
		return finder.cards[address]
	}).Top()
	if !tally.MoreThanHalf.Reached(count, len(ranks)) {
		return nil
	}
	return s
}
