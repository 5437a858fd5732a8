package report

import "github.com/railcheck/railcheck/plan"

// Job is the diagnosis of one training job. The report that holds it has only the cables and findings on the job's paths.
type Job struct {
	// Hosts are spelled as in the plan, and UnknownHosts are those that it lacks.
	Hosts        []string `json:"hosts"`
	UnknownHosts []string `json:"unknown_hosts,omitempty"`
	// Layers are in order from the bottom.
	Layers []Layer `json:"-"`
	// Paths has a line for each rail of a job of two hosts.
	Paths []plan.Text `json:"-"`

	// Narrowest is the slowest link of the paths, by its end nearer the hosts. It is zero if no speed is known.
	Narrowest     Endpoint `json:"narrowest,omitzero"`
	NarrowestGbps float64  `json:"narrowest_gbps,omitempty"`
	// AllowedGBytesPerS is the bus bandwidth that the network allows a ring, and MeasuredGBytesPerS that of nccl-tests.
	AllowedGBytesPerS  float64 `json:"allowed_gbytes_per_s,omitempty"`
	MeasuredGBytesPerS float64 `json:"measured_gbytes_per_s,omitempty"`
	// BetterHosts are as many hosts as the job has, under fewer leaves. It is empty if there are none such.
	BetterHosts []string `json:"better_hosts,omitempty"`
}

// LayerName is one of the five layers of a diagnosis.
type LayerName string

// The layers, from the bottom.
const (
	LayerLinks      LayerName = "links"
	LayerHosts      LayerName = "hosts"
	LayerRDMA       LayerName = "rdma"
	LayerCongestion LayerName = "congestion"
	LayerResult     LayerName = "result"
)

// LayerState is the answer of one layer.
type LayerState string

// The states of a layer. It is explained when all its faults are symptoms of a suspect in another layer.
const (
	LayerSuspect   LayerState = "suspect"
	LayerExplained LayerState = "explained"
	LayerClean     LayerState = "clean"
	LayerNotSeen   LayerState = "not-seen"
)

// Layer is what one layer shows. Findings are named by their ids.
type Layer struct {
	Name     LayerName  `json:"name"`
	State    LayerState `json:"state"`
	Suspects []Suspect  `json:"suspects,omitempty"`
	// Others are the findings that are neither suspects nor their symptoms.
	Others []string `json:"others,omitempty"`
	// Notes say what was looked at. Unseen says what was not, each with the command that would show it.
	Notes  []plan.Text `json:"-"`
	Unseen []plan.Text `json:"-"`
}

// Suspect is one cause.
type Suspect struct {
	// Findings are errors that one job clears, the worst first. Symptoms follow from them, and only inform.
	Findings []string `json:"findings"`
	Symptoms []string `json:"symptoms,omitempty"`
	// Fix is the id of that job, if there is one.
	Fix string `json:"fix,omitempty"`
}

// Suspects lists the suspects of all layers, from the bottom.
func (j *Job) Suspects() []Suspect {
	var all []Suspect
	for _, layer := range j.Layers {
		all = append(all, layer.Suspects...)
	}
	return all
}

// FindingsByID indexes the report's findings.
func (r *Report) FindingsByID() map[string]*Finding {
	byID := make(map[string]*Finding, len(r.Findings))
	for i := range r.Findings {
		byID[r.Findings[i].ID] = &r.Findings[i]
	}
	return byID
}
