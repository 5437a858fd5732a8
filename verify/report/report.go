// Package report holds the result of a run as plain data: cables, devices, findings and jobs.
package report

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// Report is the result of a run. Its lists are sorted. Texts are left out of its JSON tags,
// because render words them in the reader's language.
type Report struct {
	Verdict Verdict   `json:"verdict"`
	Time    time.Time `json:"time,omitzero"`
	// Acceptance is set when the profile is one.
	Acceptance bool `json:"acceptance,omitempty"`
	// Networks have a verdict each, and are in the plan's order. A report of Drift has none.
	Networks []NetworkResult `json:"networks"`
	// Soak is nil unless the counters of some cable were read twice. Growth is by the facts of each port that was.
	Soak   *Soak                      `json:"soak,omitempty"`
	Growth map[*snapshot.Port]*Growth `json:"-"`
	// Drift is set in a report of what changed, whose verdict is Fail when anything did.
	Drift *Period `json:"drift,omitempty"`
	// Scope lists the selectors that narrowed the run.
	Scope   []string `json:"scope"`
	Inputs  []Input  `json:"inputs"`
	Summary Summary  `json:"summary"`
	// Covers says what the verdict rests on, such as "cabling only".
	Covers     plan.Text    `json:"-"`
	Coverage   []Coverage   `json:"coverage"`
	Limits     []Limit      `json:"limits"`
	Devices    []Device     `json:"devices"`
	Cables     []Cable      `json:"cables"`
	Findings   []Finding    `json:"findings"`
	Fixes      []Fix        `json:"fixes"`
	NotChecked []NotChecked `json:"not_checked"`
	Waivers    []Waiver     `json:"waivers"`
	// Traffic is nil unless the evidence holds results of traffic tests.
	Traffic *Traffic `json:"traffic,omitempty"`

	// Job is set in a report of Diagnose.
	Job *Job `json:"job,omitempty"`

	// Renames gives the new name of each planned device that the baseline shows to have one.
	Renames map[string]string `json:"-"`

	// Plan is the plan that was checked. It is nil for an audit.
	Plan *plan.Plan `json:"-"`
}

// PlanOnly reports whether the report describes a plan alone, with no evidence. Such a report has no verdict.
func (r *Report) PlanOnly() bool { return r.Verdict == "" }

// Verdict is the outcome of a run.
type Verdict string

// The verdicts.
const (
	Pass       Verdict = "pass"
	Fail       Verdict = "fail"
	Incomplete Verdict = "incomplete"
)

// Input is a file that a run read.
type Input struct {
	// Role is "plan", "evidence", "baseline", "inventory", "site", "profile" or "waivers".
	Role   string `json:"role"`
	File   string `json:"file"`
	SHA256 string `json:"sha256,omitempty"`
}

// Summary counts cables by status.
type Summary struct {
	Planned    int `json:"planned"`
	OK         int `json:"ok"`
	Miswired   int `json:"miswired"`
	Down       int `json:"down"`
	Degraded   int `json:"degraded"`
	Unverified int `json:"unverified"`
	Pending    int `json:"pending"`
	Unplanned  int `json:"unplanned"`
}

// Coverage says on how many of its subjects a check had the facts to run.
type Coverage struct {
	Check   string    `json:"check"`
	Title   plan.Text `json:"-"`
	Checked int       `json:"checked"`
	Of      int       `json:"of"`
	// Required checks make the verdict incomplete unless they ran on every subject, or the gap is waived.
	// A check that lacks facts only in networks that do not require it is not marked.
	Required bool `json:"required,omitempty"`
	// InsideHosts marks the checks that the requirement "hosts" stands for.
	InsideHosts bool `json:"-"`
	// Had and Lacked are the cables that Count was given, as indexes into the report's.
	Had, Lacked []int `json:"-"`
}

// Count adds a subject. If it is a cable, its index lets an acceptance tell which network it is in. Any other has the index -1.
func (c *Coverage) Count(cable int, hadFacts bool) {
	c.Of++
	list := &c.Lacked
	if hadFacts {
		c.Checked++
		list = &c.Had
	}
	if cable >= 0 {
		*list = append(*list, cable)
	}
}

// Limit is one of the limits that the run judged by.
type Limit struct {
	Name  string    `json:"name"`
	Title plan.Text `json:"-"`
	Value string    `json:"value"`
}

// NotChecked is something that the run could not look at, and why.
type NotChecked struct {
	// ID is what a waiver names. It is the same in every language, and in every run that has the same gap.
	ID     string `json:"id"`
	Reason string `json:"reason"`
	Device string `json:"device,omitempty"`
	// Network is set on a gap in what an acceptance requires of one.
	Network string `json:"network,omitempty"`
	// About tells a gap with no device or network from others of its reason. It is zero for a gap about the whole run.
	About   Subject   `json:"-"`
	Message plan.Text `json:"-"`
	Waived  bool      `json:"waived,omitempty"`
	// Required marks evidence that was lost, could not be placed, or that an acceptance needs. It makes the verdict incomplete.
	Required bool `json:"required,omitempty"`
	// Brief is set on a gap that nearly every run has. It names the gap in a few words, for a summary.
	Brief plan.Text `json:"-"`
}
