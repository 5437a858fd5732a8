package render

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/lint"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
)

const mistakesListed = 10

// Lint writes a plan's mistakes and its design. The format is "text" or "json".
func Lint(w io.Writer, p *plan.Plan, mistakes []lint.Mistake, format string, opts Options) error {
	networks := p.Design().Networks()
	switch format {
	case "", "text":
	case "json":
		return lintJSON(w, p, mistakes, networks, opts)
	default:
		return message.Error("report.unknown-format", "format", format, "known", []string{"text", "json"})
	}
	out := bufio.NewWriter(w)
	line := func(indent string, text plan.Text) { out.WriteString(indent + opts.Say(text) + "\n") }
	warnings := 0
	for _, m := range mistakes {
		if m.Warning {
			warnings++
		}
	}
	totals := message.New("lint.totals", "warnings", warnings, "devices", len(p.Devices), "links", len(p.Links), "cables", len(p.Cables()))
	if warnings == len(mistakes) {
		line("", message.New("lint.clean", "totals", totals))
	} else {
		line("", message.New("lint.flawed", "errors", len(mistakes)-warnings, "totals", totals))
	}
	listMistakes(out, mistakes, opts)
	for i, skipped := range skippedRows(p) {
		if i == 0 {
			out.WriteByte('\n')
		}
		line("", message.New("lint.skipped", "count", skipped.Count, "reason", skipped.Reason, "place", skipped.first.Source.Text(), "text", skipped.first.Message))
	}
	for _, n := range networks {
		out.WriteByte('\n')
		switch {
		case n.Name != "":
			line("", message.New("lint.heading-network", "name", n.Name))
		case len(networks) > 1:
			line("", message.New("lint.heading-other"))
		default:
			line("", message.New("lint.heading-design"))
		}
		for _, row := range words.DesignRows(n, opts.Lang) {
			line("  "+table.Pad(opts.Say(row[0]), 18), row[1])
		}
	}
	return out.Flush()
}

func listMistakes(out *bufio.Writer, mistakes []lint.Mistake, opts Options) {
	counts := map[string]int{}
	var cut []string
	for i, m := range mistakes {
		if i == 0 {
			out.WriteByte('\n')
		}
		if counts[m.Kind]++; counts[m.Kind] > mistakesListed && !opts.All {
			if !slices.Contains(cut, m.Kind) {
				cut = append(cut, m.Kind)
			}
			continue
		}
		text := message.New("lint.error", "text", m.Message)
		if m.Warning {
			text = message.New("lint.warning", "text", m.Message)
		}
		out.WriteString(opts.Say(text) + "\n")
		if len(m.Sources) > 0 {
			out.WriteString("    " + opts.Say(words.PlanRows(slices.Clone(m.Sources))) + "\n")
		}
	}
	for _, kind := range cut {
		out.WriteString(opts.Say(message.New("lint.more", "count", counts[kind]-mistakesListed, "kind", kind)) + "\n")
	}
}

type skippedKind struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	first  plan.Problem
}

func skippedRows(p *plan.Plan) []skippedKind {
	kinds := []skippedKind{}
	for _, problem := range p.Problems {
		if problem.Kind != plan.Skipped {
			continue
		}
		i := slices.IndexFunc(kinds, func(k skippedKind) bool { return k.Reason == problem.Reason })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, skippedKind{Reason: problem.Reason, first: problem})
		}
		kinds[i].Count++
	}
	return kinds
}

func lintJSON(w io.Writer, p *plan.Plan, mistakes []lint.Mistake, networks []plan.NetworkDesign, opts Options) error {
	type mistake struct {
		Kind     string        `json:"kind"`
		Severity string        `json:"severity"`
		Device   string        `json:"device,omitempty"`
		Sources  []plan.Source `json:"sources,omitempty"`
		Message  string        `json:"message"`
	}
	// The fields are those of plan.NetworkDesign, in order, so that one converts to the other.
	type network struct {
		Name                  string  `json:"name,omitempty"`
		Hosts                 int     `json:"hosts"`
		Leaves                int     `json:"leaves"`
		Spines                int     `json:"spines"`
		Cores                 int     `json:"cores"`
		Links                 int     `json:"links"`
		Tiers                 int     `json:"tiers,omitempty"`
		Rails                 int     `json:"rails,omitempty"`
		Planes                int     `json:"planes,omitempty"`
		Units                 int     `json:"units,omitempty"`
		RailOptimized         bool    `json:"rail_optimized"`
		LeafOversubscription  float64 `json:"leaf_oversubscription,omitempty"`
		SpineOversubscription float64 `json:"spine_oversubscription,omitempty"`
		BisectionMbps         int64   `json:"bisection_mbps,omitempty"`
	}
	file := struct {
		Format   string        `json:"format"`
		Mistakes []mistake     `json:"mistakes"`
		Skipped  []skippedKind `json:"skipped"`
		Networks []network     `json:"networks"`
	}{"railcheck-lint/1", []mistake{}, skippedRows(p), []network{}}
	for _, m := range mistakes {
		severity := "error"
		if m.Warning {
			severity = "warning"
		}
		file.Mistakes = append(file.Mistakes, mistake{m.Kind, severity, m.Device, m.Sources, m.Message.In(opts.Lang)})
	}
	for _, n := range networks {
		file.Networks = append(file.Networks, network(n))
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(file)
}
