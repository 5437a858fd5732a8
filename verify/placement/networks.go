package placement

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/plan"
)

// GPUNetworks gives the networks that the GPUs use, each with its rails in order. They are those with the most rails
// and, of those, the most bandwidth to one host: a storage network's two sides may be numbered too.
// Only the rows that counts accepts are looked at.
func GPUNetworks(p *plan.Plan, design *plan.Design, counts func(row int) bool) map[string][]int {
	type hostOn struct{ host, network string }
	rails, mbps, byHost := map[string][]int{}, map[string]int{}, map[hostOn]int{}
	var all []int
	for row := range p.Links {
		lower, _, ok := design.Ends(row)
		if tier, _ := design.Tier(lower.Device); !ok || tier > 0 || !counts(row) {
			continue
		}
		network := design.Network(row)
		byHost[hostOn{lower.Device, network}] += max(p.Links[row].SpeedMbps, 1)
		mbps[network] = max(mbps[network], byHost[hostOn{lower.Device, network}])
		if rail, ok := design.Rail(row); ok {
			rails[network], all = insertOnce(rails[network], rail), insertOnce(all, rail)
		}
	}
	if len(mbps) == 0 {
		return nil
	}
	compare := func(x, y string) int {
		return cmp.Or(cmp.Compare(len(rails[x]), len(rails[y])), cmp.Compare(mbps[x], mbps[y]))
	}
	best := slices.MaxFunc(slices.Collect(maps.Keys(mbps)), compare)
	chosen := map[string][]int{}
	for network := range mbps {
		switch {
		case len(rails[best]) == 1 && len(rails[network]) == 1:
			chosen[network] = all // no network has two rails, so each rail is a network
		case compare(network, best) == 0:
			chosen[network] = rails[network]
		}
	}
	return chosen
}
