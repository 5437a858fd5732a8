package page

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// chunk is how many cables share a part.
	chunk = 1024
	// mostExcuses bounds the reasons kept for cables that are not faulty, since a run that saw nothing has one for each.
	mostExcuses = 50_000
)

// Layout makes the parts that describe the devices and the cables. What a plan fixes and what a run
// finds are in different parts. assets/model.js reads them.
func Layout(h *hall.Hall, say func(plan.Text) string) map[string]json.RawMessage {
	parts := map[string]json.RawMessage{
		"size":   Encode(map[string]int{"cables": len(h.Cables), "chunk": chunk}),
		"blocks": Encode(h.Blocks()),
		"status": Encode(statusRuns(h.Report.Cables)),
	}
	readAt := devices(h, parts)
	excuses := 0
	for start := 0; start < len(h.Cables); start += chunk {
		end, number := min(start+chunk, len(h.Cables)), strconv.Itoa(start/chunk)
		parts["cables/"+number] = Encode(cables(h, start, end))
		notes := map[int]note{}
		for i := start; i < end; i++ {
			c := &h.Report.Cables[i]
			n := note{FoundA: foundText(c.A.Found), FoundZ: foundText(c.Z.Found)}
			if !c.Detail.IsZero() && (hall.Faulty(c.Status) || excuses < mostExcuses) {
				n.Detail = say(c.Detail)
				excuses++
			}
			if at := seconds(c.SeenAt); at != usualSeenAt(c.Seen, readAt[h.Cables[i].A], readAt[h.Cables[i].Z]) {
				n.SeenAt = &at
			}
			if n != (note{}) {
				notes[i] = n
			}
		}
		parts["notes/"+number] = Encode(notes)
	}
	return parts
}

// note holds what few cables have.
type note struct {
	Detail string `json:"detail,omitempty"`
	FoundA string `json:"a,omitempty"`
	FoundZ string `json:"z,omitempty"`
	SeenAt *int64 `json:"at,omitempty"`
}

func foundText(found *report.Endpoint) string {
	if found == nil {
		return ""
	}
	return textfile.Printable(found.Device + " " + found.Port)
}

func seconds(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

// usualSeenAt is when the later of the ends that saw a cable was read. The page works that out for itself.
func usualSeenAt(seen report.Seen, a, z int64) int64 {
	switch seen {
	case report.SeenBoth:
		return max(a, z)
	case report.SeenA:
		return a
	case report.SeenZ:
		return z
	}
	return 0
}

// devices makes the parts "devices" and "reads", and returns when each device was read.
func devices(h *hall.Hall, parts map[string]json.RawMessage) []int64 {
	readAt, models, silent := make([]int64, len(h.Devices)), make([]string, len(h.Devices)), []int{}
	var latest int64
	for i := range h.Report.Devices {
		seen := &h.Report.Devices[i]
		if place, ok := h.Find(seen.Name); ok {
			readAt[place], models[place] = seconds(seen.ReadAt), seen.System.Model
			latest = max(latest, readAt[place])
			if seen.State == report.Unreachable {
				silent = append(silent, place)
			}
		}
	}
	rows, ago := make([][]any, len(h.Devices)), make([]int64, len(h.Devices))
	for i := range h.Devices {
		d := &h.Devices[i]
		rows[i] = []any{
			textfile.Printable(d.Name), textfile.Printable(d.Rack), d.U, d.Height, d.Tier, d.PortCount,
			textfile.Printable(string(d.Role)), textfile.Printable(d.Model),
		}
		if ago[i] = latest - readAt[i]; readAt[i] == 0 {
			ago[i] = -1
		}
		if d.Model == "" {
			rows[i][7] = textfile.Printable(models[i])
		}
	}
	parts["devices"] = Encode(rows)
	parts["reads"] = Encode(map[string]any{"latest": latest, "ago": ago, "silent": silent})
	return readAt
}

// statusRuns gives pairs of a code and how many cables in a row have it. A code is the status's harm, times 4,
// plus 1 if the A end saw the cable and 2 if the Z end did.
func statusRuns(cables []report.Cable) []int {
	runs := []int{}
	for i := range cables {
		code := hall.Harm(cables[i].Status)*4 + max(0, slices.Index([]report.Seen{report.SeenNone, report.SeenA, report.SeenZ, report.SeenBoth}, cables[i].Seen))
		if n := len(runs); n > 0 && runs[n-2] == code {
			runs[n-1]++
		} else {
			runs = append(runs, code, 1)
		}
	}
	return runs
}

// cableChunk holds, for each cable, seven numbers: the device and port of A and of Z, the rail, the kind
// and the plan's row. Ports and kinds are places in Words.
type cableChunk struct {
	Numbers []int    `json:"numbers"`
	Words   []string `json:"words"`
	Labels  []string `json:"labels"`
}

func cables(h *hall.Hall, start, end int) cableChunk {
	out := cableChunk{Numbers: make([]int, 0, 7*(end-start)), Labels: make([]string, 0, end-start)}
	places := map[string]int{}
	word := func(s string) int {
		place, ok := places[s]
		if !ok {
			place = len(out.Words)
			places[s], out.Words = place, append(out.Words, textfile.Printable(s))
		}
		return place
	}
	for i := start; i < end; i++ {
		c, cable := h.Cables[i], &h.Report.Cables[i]
		link := cmp.Or(cable.Link, &plan.Link{})
		out.Numbers = append(out.Numbers, c.A, word(cable.A.Port), c.Z, word(cable.Z.Port), c.Rail, word(kind(link)), link.Source.Row)
		out.Labels = append(out.Labels, textfile.Printable(link.Label))
	}
	return out
}

// kind says what to fetch from the store: "400G · AOC · 10 m".
func kind(link *plan.Link) string {
	words := make([]string, 0, 3)
	if link.SpeedMbps > 0 {
		words = append(words, strconv.FormatFloat(float64(link.SpeedMbps)/1000, 'f', -1, 64)+"G")
	}
	if link.Media != "" {
		words = append(words, link.Media)
	}
	if link.LengthM > 0 {
		words = append(words, strconv.FormatFloat(link.LengthM, 'f', -1, 64)+" m")
	}
	return strings.Join(words, " · ")
}
