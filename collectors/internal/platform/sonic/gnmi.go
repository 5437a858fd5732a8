package sonic

import "github.com/railcheck/railcheck/collectors/internal/fact"

// gnmi reads the Redis databases first. A SONiC that answers in OpenConfig instead is still asked for COUNTERS_DB.
var gnmi = fact.GNMIQuirks{
	Ports:      []int{8080, 50051, 50052},
	ModelMarks: "^sonic",
	Native: &fact.GNMIModel{Queries: []fact.GNMIQuery{
		{Database: "APPL_DB", Paths: []string{"LLDP_ENTRY_TABLE"}, Gives: fact.Neighbors, Whole: fact.Neighbors},
		{Database: "APPL_DB", Paths: []string{"PORT_TABLE"}, Gives: fact.Ports, Whole: fact.Ports},
		{Database: "APPL_DB", Paths: []string{"LLDP_LOC_CHASSIS"}},
		{Database: "COUNTERS_DB", Paths: []string{"COUNTERS/Ethernet*"}, Gives: fact.Counters, Whole: fact.Counters},
		{Database: "STATE_DB", Paths: []string{"TRANSCEIVER_INFO"}, Gives: fact.Optics, Whole: fact.Optics},
		{Database: "STATE_DB", Paths: []string{"TRANSCEIVER_DOM_SENSOR"}, Gives: fact.Optics},
		{Database: "STATE_DB", Paths: []string{"TRANSCEIVER_DOM_THRESHOLD"}, Gives: fact.Optics},
	}},
	Extra: []fact.GNMIQuery{{Database: "COUNTERS_DB", Paths: []string{"COUNTERS/Ethernet*"}, Gives: fact.Counters}},
}
