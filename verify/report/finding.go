package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/plan"
)

// Severity says how much a finding matters. An error that is not waived fails the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Finding is one thing that is wrong, or worth knowing.
type Finding struct {
	// ID is made of the kind and the subject alone, so it is the same in every run and language.
	ID       string    `json:"id"`
	Kind     string    `json:"kind"`
	Severity Severity  `json:"severity"`
	Device   string    `json:"device,omitempty"`
	Port     string    `json:"port,omitempty"`
	Message  plan.Text `json:"-"`
	Waived   bool      `json:"waived,omitempty"`
	// Trend and Since are set by Drift. Since is the time of the snapshot in which a fault first appeared.
	Trend Trend     `json:"trend,omitempty"`
	Since time.Time `json:"since,omitzero"`
	// Devices lists every device of a finding that stands for several alike. Device is the first.
	Devices []string `json:"devices,omitempty"`
	// Worse marks a fault that is clearly worse than in the baseline or, if its id is waived, than when it was accepted.
	// The waiver then does not apply.
	Worse bool `json:"worse,omitempty"`
	// Notable marks a change that only informs, and is shown all the same.
	Notable bool `json:"-"`
	// ToldBy holds the ids of the faults that say what a change says.
	ToldBy []string `json:"-"`
	// Cables are the cables that the finding covers, as indexes into the report's.
	Cables []int `json:"-"`
	// PCIe marks a fault inside a host: cards as Card.String names them, and bridges by address.
	PCIe []string `json:"-"`
}

// InsideHost reports whether the finding is about a host's cards, or the links between them.
func (f *Finding) InsideHost() bool {
	return len(f.PCIe) > 0 || f.Traits().InsideHost
}

// Owner says who does a job.
type Owner string

// The owners: the crew works by hand, and the network's owner on configuration.
const (
	Crew    Owner = "crew"
	Network Owner = "network"
)

// Fix is one job. Its moves happen together.
type Fix struct {
	ID      string `json:"id"`
	Pattern string `json:"pattern"`
	Owner   Owner  `json:"owner"`
	// Message says what to do, starting with the device. Why says what was seen.
	Message plan.Text `json:"-"`
	Why     plan.Text `json:"-"`
	Device  string    `json:"device,omitempty"`
	Rack    string    `json:"rack,omitempty"`
	U       int       `json:"u,omitempty"`
	Moves   []Move    `json:"moves"`
	// Findings are the ids of the findings that the job clears, and After those of jobs to be done first.
	Findings []string `json:"findings"`
	After    []string `json:"after,omitempty"`
	// Harmless marks a job that may be left undone if the plan is replaced by the report's AmendedPlan.
	Harmless bool `json:"harmless,omitempty"`
	// Trend is set by Drift, to NewFault or OpenFault.
	Trend Trend `json:"trend,omitempty"`
	// Cables are the cables that the job touches, as indexes into the report's.
	Cables []int `json:"-"`
}

// Move takes the plug now in From to To. Plugging in has no From, and taking out no To.
type Move struct {
	From *Endpoint `json:"from,omitempty"`
	To   *Endpoint `json:"to,omitempty"`
	// Label is that of the plug which belongs in To, where the plan gives one.
	Label string `json:"label,omitempty"`
}

// IsAboutDevices reports whether the job is done to whole devices, so that its many cables need no handling one by one.
func (f *Fix) IsAboutDevices() bool {
	patterns := []string{KindRackDown, KindDeviceDown, KindDeviceSwap, KindPortNaming, "restarting", "set-lossless"}
	return slices.Contains(patterns, f.Pattern)
}

// Waiver accepts a finding by its id, or all that is about some devices.
type Waiver struct {
	ID string `json:"id"`
	// Device stands in place of an ID. It is a name, or a pattern such as "dgx[017-018]".
	Device  string    `json:"device,omitempty"`
	Reason  string    `json:"reason"`
	Expires time.Time `json:"expires,omitzero"`
	// Accepted is when the fault was as bad as the waiver allows. If it is zero, that is when the fault was first seen.
	Accepted time.Time `json:"accepted,omitzero"`
	// State is set in a report: "applied", "expired", "worse" or "unused".
	State string `json:"state,omitempty"`
}

// Subject is what the waiver names.
func (w Waiver) Subject() string { return cmp.Or(w.ID, w.Device) }

// Rank orders findings, the lowest first: by severity, and then by harm.
func (f *Finding) Rank() int {
	const aboveAnyHarm = 1000
	return f.Severity.Rank()*aboveAnyHarm - f.Traits().Harm
}

// Rank orders severities: it is lowest for an error.
func (s Severity) Rank() int { return slices.Index([]Severity{Error, Warning, Info}, s) }
