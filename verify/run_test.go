package verify_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// largeHall has three tiers of 64-port switches, and 24 cables for each host.
func largeHall(hosts int) *testhall.Hall {
	h := testhall.New()
	for n := range hosts {
		for r := range 8 {
			leaf, unit := n/32*8+r, n/32
			h.Add(fmt.Sprintf("gpu%d:rail%d", n, r), fmt.Sprintf("leaf%d:swp%d", leaf, n%32+1)).Rail = new(r)
			spine, slot := unit/4*32+n%32, leaf%32
			h.Add(fmt.Sprintf("leaf%d:swp%d", leaf, n%32+33), fmt.Sprintf("spine%d:swp%d", spine, slot+1))
			h.Add(fmt.Sprintf("spine%d:swp%d", spine, slot+33), fmt.Sprintf("core%d:swp%d", n%32*32+slot, unit/4+1))
		}
	}
	return h
}

// scramble exchanges the Z plugs of all cables at random or, with byDevice, of those that start at one device.
func scramble(h *testhall.Hall, byDevice bool) {
	random, groups := rand.New(rand.NewPCG(1, 0)), map[string][]plan.Link{}
	var order []string
	for _, link := range h.Plan.Links {
		key := ""
		if byDevice {
			key = link.A.Device
		}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], link)
	}
	for _, key := range order {
		links := groups[key]
		shuffle(random, links)
		for i, link := range links {
			next := links[(i+1)%len(links)]
			h.Plug(link.A.Device+":"+link.A.Port, next.Z.Device+":"+next.Z.Port)
		}
	}
}

// nameAllAlike gives every device one factory name. Without filed, its reading is not filed under the plan's either.
func nameAllAlike(h *testhall.Hall, filed bool) {
	h.Announce("", func(n *snapshot.Neighbor) { n.SystemName, n.FactoryName = "localhost", true })
	for _, r := range h.Readings {
		r.Name, r.FactoryName = "localhost", true
		if !filed && r.FiledAs != "gpu0" && r.FiledAs != "gpu1" {
			r.FiledAs = ""
		}
	}
}

// The worst fabrics should cost no more than three times a clean one.
func BenchmarkRun(b *testing.B) {
	for _, hosts := range []int{1280, 12800} {
		for _, test := range []struct {
			name    string
			arrange func(*testhall.Hall)
		}{
			{"clean", func(*testhall.Hall) {}},
			{"all wrong", func(h *testhall.Hall) { scramble(h, false) }},
			{"all wrong by device", func(h *testhall.Hall) { scramble(h, true) }},
			{"all down", func(h *testhall.Hall) { clear(h.Built) }},
			{"all same name", func(h *testhall.Hall) { nameAllAlike(h, true) }},
			{"all same name, unfiled", func(h *testhall.Hall) { nameAllAlike(h, false) }},
			{"all same name, cloned", func(h *testhall.Hall) {
				h.Announce("", func(n *snapshot.Neighbor) { n.SystemName = "golden" })
			}},
			{"audit", func(h *testhall.Hall) { h.Plan = nil }},
		} {
			b.Run(fmt.Sprintf("%d cables/%s", 24*hosts, test.name), func(b *testing.B) {
				h := largeHall(hosts)
				test.arrange(h)
				p, s := h.Plan, h.Snapshot()
				b.ReportAllocs()
				for b.Loop() {
					testhall.MustRun(b, p, s, verify.Options{})
				}
			})
		}
	}
}
