package main

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// fact is one line of collect --check.
type fact struct {
	name    string
	found   int
	perPort bool
	// table is where the fact comes from, and says why it is missing.
	table snapshot.Table
}

// portFacts is a port with its optional parts filled in, so that each test is one comparison.
type portFacts struct {
	*snapshot.Port
	detail   snapshot.PortDetail
	counters snapshot.Counters
	optic    snapshot.Optic
}

func orZero[T any](value *T) T {
	if value == nil {
		return *new(T)
	}
	return *value
}

func factsOf(r *snapshot.Reading) []fact {
	once := func(name string, known bool, table snapshot.Table) fact {
		if known {
			return fact{name: name, found: 1, table: table}
		}
		return fact{name: name, table: table}
	}
	each := func(name string, table snapshot.Table, known func(portFacts) bool) fact {
		f := fact{name: name, perPort: true, table: table}
		for i := range r.Ports {
			p := &r.Ports[i]
			if !p.NoCable && known(portFacts{p, orZero(p.Detail), orZero(p.Counters), orZero(p.Optic)}) {
				f.found++
			}
		}
		return f
	}
	t, none := r.Tables, snapshot.Table{}
	heard := map[string]bool{}
	for _, n := range r.Neighbors {
		heard[n.LocalPort] = true
	}
	facts := []fact{
		once("name", r.Name != "", none),
		once("chassis", len(r.IDs) > 0, none),
		once("model", r.System.Model != "", none),
		once("serial", r.System.Serial != "", none),
		once("version", r.System.OSVersion != "", none),
		once("uptime", r.System.UptimeSeconds != 0, none),
		{name: "neighbors", found: len(heard), perPort: true, table: t.Neighbors},
		each("state", t.Ports, func(p portFacts) bool { return p.Oper != 0 }),
		each("speed", t.Ports, func(p portFacts) bool { return p.SpeedMbps != 0 }),
		each("mtu", t.Ports, func(p portFacts) bool { return p.MTU != 0 }),
		each("fec", t.Ports, func(p portFacts) bool { return p.FEC != "" }),
		each("last-change", t.Ports, func(p portFacts) bool { return p.detail.LastChangeSeconds != nil }),
		each("lag", t.Ports, func(p portFacts) bool { return p.detail.LAG != "" || p.detail.AccessVLAN != 0 }),
		each("pfc", t.Ports, func(p portFacts) bool { return p.detail.PFC != nil || p.detail.ECN != nil }),
		each("errors", t.Counters, func(p portFacts) bool { return p.counters.CRCErrors.Known() || p.counters.RxErrors.Known() }),
		each("fec-counts", t.Counters, func(p portFacts) bool {
			return p.counters.FECUncorrectable.Known() || p.counters.FECCorrected.Known()
		}),
		each("ber", t.Counters, func(p portFacts) bool { return p.counters.PreFECBER != nil || p.counters.FECHistogram != nil }),
		each("flaps", t.Counters, func(p portFacts) bool { return p.counters.Transitions.Known() || p.counters.LinkDowns.Known() }),
		each("pauses", t.Counters, func(p portFacts) bool { return p.counters.PFC != nil }),
		each("module", t.Optics, func(p portFacts) bool { return p.optic.Part != "" || p.optic.Serial != "" }),
		each("power", t.Optics, func(p portFacts) bool { return p.optic.Lanes != nil }),
		each("thresholds", t.Optics, func(p portFacts) bool { return p.optic.RxLimitsMW != snapshot.Thresholds{} }),
	}
	if t.Host.State != snapshot.NotAsked {
		facts = append(facts, once("host", r.Host != nil, t.Host))
	}
	return facts
}
