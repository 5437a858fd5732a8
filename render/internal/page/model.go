package page

import (
	"encoding/json"

	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

// Head is the part "head": the verdict and what it rests on.
type Head struct {
	Title       string         `json:"title"`
	Verdict     report.Verdict `json:"verdict"`
	VerdictWord string         `json:"verdictWord"`
	Summary     string         `json:"summary"`
	Notes       []string       `json:"notes"`
	Time        int64          `json:"time,omitempty"`
	Planned     bool           `json:"planned"`
}

// Job is a part "job/ID". The part "jobs" lists the ids in walking order.
type Job struct {
	What   string      `json:"what"`
	Why    string      `json:"why,omitempty"`
	Notes  string      `json:"notes,omitempty"`
	Rack   string      `json:"rack"`
	Device string      `json:"device"`
	Cables []int       `json:"cables"`
	Sketch hall.Sketch `json:"sketch"`
}

// Remarks is the part "remarks": all that a report says besides its cables and jobs.
type Remarks struct {
	Findings   []Finding   `json:"findings,omitempty"`
	NotChecked []Finding   `json:"notChecked,omitempty"`
	Waivers    []Finding   `json:"waivers,omitempty"`
	Coverage   []Coverage  `json:"coverage,omitempty"`
	Limits     [][2]string `json:"limits,omitempty"`
	Inputs     [][2]string `json:"inputs,omitempty"`
}

// Finding is a line of a list. Lines of one kind fold together when there are many.
type Finding struct {
	Severity report.Severity `json:"severity,omitempty"`
	Kind     string          `json:"kind"`
	Text     string          `json:"text"`
	Device   string          `json:"device,omitempty"`
	Cables   []int           `json:"cables,omitempty"`
}

// Coverage says how much a check saw.
type Coverage struct {
	Title   string `json:"title"`
	Checked int    `json:"checked"`
	Of      int    `json:"of"`
}

// Encode makes a part. It writes "<" as an escape, so no text can end the script element that holds it.
func Encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // parts hold only strings and integers, which always encode
	return data
}
