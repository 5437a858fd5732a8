package srlinux

import "github.com/railcheck/railcheck/collectors/internal/fact"

const interfaceTables = fact.Ports | fact.Counters | fact.Optics

// gnmi reads SR Linux's own model, which needs no set-up on the switch.
var gnmi = fact.GNMIQuirks{
	Ports:      []int{57400},
	ModelMarks: "srl_nokia",
	Native: &fact.GNMIModel{Queries: []fact.GNMIQuery{
		{Paths: []string{"system/lldp"}, Gives: fact.Neighbors, Whole: fact.Neighbors},
		{Paths: []string{"interface"}, Gives: interfaceTables, Whole: interfaceTables},
		{Paths: []string{"system/name system/information platform/chassis", "system/name"}},
		{Paths: []string{"qos/interfaces/interface/pfc"}, Gives: fact.Counters},
	}},
}
