package report

// RoCE states how a network is to carry RoCE: packets with this DSCP go in this priority.
type RoCE struct {
	// Network is a network of the plan. Empty means the compute network.
	Network  string `json:"network,omitempty"`
	DSCP     int    `json:"dscp"`
	Priority int    `json:"priority"`
	// NoPFC and NoECN are for a design that does without one of them.
	NoPFC bool `json:"no_pfc,omitempty"`
	NoECN bool `json:"no_ecn,omitempty"`
}
