package report

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// Traffic is what the results of traffic tests showed.
type Traffic struct {
	Tests []Test `json:"tests"`
	// Paths has a row for each kind of path that was tested, the shortest first.
	Paths    []PathSummary   `json:"paths"`
	Coverage TrafficCoverage `json:"coverage"`
	// Untested lists the cables in scope that Coverage does not count as tested, as indexes into the report's.
	Untested []int `json:"-"`
}

// Test is one result, and how it was judged.
type Test struct {
	// A and Z are spelled as in the plan where they were found in it. A collective among whole hosts has neither.
	A         Endpoint  `json:"a,omitzero"`
	Z         Endpoint  `json:"z,omitzero"`
	Judgement Judgement `json:"judgement"`
	Path      PathKind  `json:"path,omitempty"`
	// UnderLoad marks a test that ran while most NICs of its leaf were sending across the spines.
	UnderLoad bool `json:"under_load,omitempty"`
	// LinkGbps is the rate of the slowest link on the path, and LeastGbps what the test had to reach. Either may be unknown.
	LinkGbps  float64 `json:"link_gbps,omitempty"`
	LeastGbps float64 `json:"least_gbps,omitempty"`
	// Finding is the id of the finding that accounts for a slow or failed test.
	Finding string `json:"finding,omitempty"`
	// Result is the test as it was read, and File where from.
	Result *snapshot.Test `json:"result"`
	File   string         `json:"file,omitempty"`
}

// Judgement says what a test showed.
type Judgement string

// The judgements.
const (
	TestFast Judgement = "fast"
	// TestSlow missed the limit for its rate or its latency.
	TestSlow Judgement = "slow"
	// TestShared was slow, but may have shared a link with other tests of its round. It proves nothing.
	TestShared Judgement = "shared"
	TestFailed Judgement = "failed"
	// TestUnjudged was cut short, has no figure, or is about ports that were not found. NotChecked says which.
	TestUnjudged Judgement = "unjudged"
)

// PathKind says how far a test's traffic went.
type PathKind string

// The kinds of path. SameRack and SameLeaf both cross one switch. AmongHosts is a collective over all the NICs of its hosts.
const (
	SameRack     PathKind = "same-rack"
	SameLeaf     PathKind = "same-leaf"
	AcrossSpines PathKind = "across-spines"
	AcrossCores  PathKind = "across-cores"
	AmongHosts   PathKind = "among-hosts"
)

// PathSummary sums up the tests on one kind of path, in one network, at one link rate.
type PathSummary struct {
	Network   string    `json:"network,omitempty"`
	Path      PathKind  `json:"path"`
	Title     plan.Text `json:"-"`
	UnderLoad bool      `json:"under_load,omitempty"`
	LinkGbps  float64   `json:"link_gbps,omitempty"`
	// Tests counts all, and the next three those with that judgement.
	Tests  int `json:"tests"`
	Slow   int `json:"slow"`
	Shared int `json:"shared"`
	Failed int `json:"failed"`
	// A spread is nil where no test measured it. Tests that shared a link count only under load.
	Gbps          *Spread `json:"gbps,omitempty"`
	LatencyUS     *Spread `json:"latency_us,omitempty"`
	BusGBytesPerS *Spread `json:"bus_gbytes_per_s,omitempty"`
}

// Spread describes the values of one measure. 99% of them are as good as P99, or better.
type Spread struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Worst  float64 `json:"worst"`
}

// TrafficCoverage counts the cables in scope that tests cross in both directions. It leaves out management networks.
type TrafficCoverage struct {
	HostCables       int `json:"host_cables"`
	HostCablesTested int `json:"host_cables_tested"`
	Uplinks          int `json:"uplinks"`
	// UplinksTested lie on known paths of tests. UplinksLikely are the others that were crossed with 99% probability.
	UplinksTested int `json:"uplinks_tested"`
	UplinksLikely int `json:"uplinks_likely"`
	// Text says this in a sentence.
	Text plan.Text `json:"-"`
}

// Cover says what a schedule is to test.
type Cover string

// The aims of a schedule.
const (
	// CoverAll tests every NIC and every uplink, and CoverHosts every NIC.
	CoverAll   Cover = "all"
	CoverHosts Cover = "hosts"
	// CoverLoad runs every NIC across the spines at once.
	CoverLoad Cover = "load"
)

// Schedule lists the traffic tests to run.
type Schedule struct {
	// Rounds run one after another, and the tests of a round together. It is empty when no test is needed.
	Rounds [][]Pair
	// Coverage is what these tests reach, with the results that were given.
	Coverage TrafficCoverage
	// Notes say what cannot be tested, and why.
	Notes []plan.Text
	// Plan is the plan that the tests are for.
	Plan *plan.Plan
}

// Pair is one test, in which A sends to Z. In a round a NIC sends in at most one test, and receives in at most one.
type Pair struct {
	A, Z *NIC
	Path PathKind
}

// NIC is a host's port, with what a tool needs in order to use it. What neither the plan nor the evidence gives is empty.
type NIC struct {
	// Endpoint is spelled as in the plan.
	Endpoint
	// Interface is the host's own name for the port, and RDMAName that of its RDMA device.
	Interface, RDMAName string
	// Address is the port's IP address, without a prefix length. HostAddress is the plan's management address of the host.
	Address, HostAddress string
	// GPU is the one that the plan pairs with the port.
	GPU        *int
	InfiniBand bool
}

// Tests counts the tests of all rounds.
func (s *Schedule) Tests() int {
	count := 0
	for _, round := range s.Rounds {
		count += len(round)
	}
	return count
}

// roundOverhead allows for starting the servers of a round and fetching its output.
const roundOverhead = 3 * time.Second

// Duration estimates how long the schedule takes, if each test sends for this long.
func (s *Schedule) Duration(test time.Duration) time.Duration {
	return time.Duration(len(s.Rounds)) * (test + roundOverhead)
}
