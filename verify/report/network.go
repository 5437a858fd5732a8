package report

import (
	"time"

	"github.com/railcheck/railcheck/plan"
)

// NetworkResult is one network of the hall, such as compute or storage, with a verdict of its own.
type NetworkResult struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	// Cables counts those in scope, and Faults the errors that are not waived.
	Cables int `json:"cables"`
	Faults int `json:"faults"`
	// Requirements is empty unless the profile is an acceptance.
	Requirements []Requirement `json:"requirements,omitempty"`
	Soak         *Soak         `json:"soak,omitempty"`
	// CableIndexes are indexes into the report's cables. They are listed in an acceptance only.
	CableIndexes []int `json:"-"`
	// Design is the network as planned, whatever the scope.
	Design plan.NetworkDesign `json:"-"`
	// LightDBm holds the weakest lane of each port that has light, and BER the worst lane of each that gives one. Both are sorted.
	LightDBm, BER []float64 `json:"-"`
}

// Requirement is one thing that a network must show, and what it showed.
type Requirement struct {
	// Name is one of Requirements, or "soak", "throughput-uplinks" or "fresh", which follow from those.
	Name string `json:"name"`
	// Verdict is empty where the network has nothing that the requirement applies to, as copper has no light.
	Verdict Verdict `json:"verdict,omitempty"`
	// Waived says that the verdict would be worse without a waiver.
	Waived  bool `json:"waived,omitempty"`
	Checked int  `json:"checked"`
	Of      int  `json:"of"`
	// Faults counts the errors against it that are not waived.
	Faults int `json:"faults"`
	// Worst is zero where nothing was measured.
	Title, Limit, Worst plan.Text `json:"-"`
}

// Soak says how long cables were watched, and what they carried meanwhile. A cable's load is that of its busier direction.
type Soak struct {
	Cables          int     `json:"cables"`
	ShortestSeconds float64 `json:"shortest_seconds"`
	LongestSeconds  float64 `json:"longest_seconds"`
	// LoadGbps is nil where no cable gave its bytes. Its worst is the least.
	LoadGbps *Spread `json:"load_gbps,omitempty"`
	// Text says this in a sentence.
	Text plan.Text `json:"-"`
}

// Growth is what a port counted during a soak. A count is nil where the two readings do not tell.
type Growth struct {
	Interval time.Duration
	// Errors is the growth of the physical error counter that grew most, since one bad frame may show in several.
	Errors, Drops, Pauses, Marks *uint64
	RxGbps, TxGbps               *float64
}
