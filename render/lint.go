package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/lint"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
)

// mistakesListed is how many mistakes of one kind are listed, unless Options.All is set.
const mistakesListed = 10

// Lint writes a plan's mistakes and its design. The format is "text" or "json".
func Lint(w io.Writer, p *plan.Plan, mistakes []lint.Mistake, format string, opts Options) error {
	switch format {
	case "", "text":
		return lintText(w, p, mistakes, opts)
	case "json":
		return lintJSON(w, p, mistakes, opts)
	}
	return message.Error("report.unknown-format", "format", format, "known", []string{"text", "json"})
}

func lintText(w io.Writer, p *plan.Plan, mistakes []lint.Mistake, opts Options) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, opts.Say(lintHeadline(p, mistakes)))
	listMistakes(out, mistakes, opts)
	for i, skipped := range skippedRows(p) {
		if i == 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, opts.Say(message.New("lint.skipped",
			"count", skipped.Count, "reason", skipped.Reason, "place", skipped.first.Source.Text(), "text", skipped.first.Message)))
	}
	if titles := p.IgnoredColumns; len(titles) > 0 {
		fmt.Fprintf(out, "\n%s\n", opts.Say(message.New("plan.ignored-columns", "count", len(titles), "titles", titles)))
	}
	listNetworks(out, p.Design().Networks(), opts)
	return out.Flush()
}

func lintHeadline(p *plan.Plan, mistakes []lint.Mistake) plan.Text {
	warnings := 0
	for _, m := range mistakes {
		if m.Warning {
			warnings++
		}
	}
	totals := message.New("lint.totals",
		"warnings", warnings, "devices", len(p.Devices), "links", len(p.Links), "cables", len(p.Cables()))
	if warnings == len(mistakes) {
		return message.New("lint.clean", "totals", totals)
	}
	return message.New("lint.flawed", "errors", len(mistakes)-warnings, "totals", totals)
}

func listNetworks(out *bufio.Writer, networks []plan.NetworkDesign, opts Options) {
	const titleWidth = 18
	for _, n := range networks {
		heading := message.New("lint.heading-design")
		if n.Name != "" {
			heading = message.New("lint.heading-network", "name", n.Name)
		} else if len(networks) > 1 {
			heading = message.New("lint.heading-other")
		}
		fmt.Fprintln(out)
		fmt.Fprintln(out, opts.Say(heading))
		for _, row := range words.DesignRows(n, opts.Lang) {
			fmt.Fprintln(out, indent+table.Pad(opts.Say(row[0]), titleWidth)+opts.Say(row[1]))
		}
	}
}

func listMistakes(out *bufio.Writer, mistakes []lint.Mistake, opts Options) {
	counts := map[string]int{}
	var shortened []string
	for i, m := range mistakes {
		if i == 0 {
			out.WriteByte('\n')
		}
		counts[m.Kind]++
		if !opts.All && counts[m.Kind] > mistakesListed {
			if !slices.Contains(shortened, m.Kind) {
				shortened = append(shortened, m.Kind)
			}
			continue
		}
		text := message.New("lint.error", "text", m.Message)
		if m.Warning {
			text = message.New("lint.warning", "text", m.Message)
		}
		out.WriteString(opts.Say(text) + "\n")
		if len(m.Sources) > 0 {
			out.WriteString("    " + opts.Say(words.PlanRows(m.Sources)) + "\n")
		}
	}
	for _, kind := range shortened {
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
			i = len(kinds)
			kinds = append(kinds, skippedKind{Reason: problem.Reason, first: problem})
		}
		kinds[i].Count++
	}
	return kinds
}

func lintJSON(w io.Writer, p *plan.Plan, mistakes []lint.Mistake, opts Options) error {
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
		Ignored  []string      `json:"ignored_columns"`
		Networks []network     `json:"networks"`
	}{"railcheck-lint/1", []mistake{}, skippedRows(p), orEmpty(p.IgnoredColumns), []network{}}
	for _, m := range mistakes {
		severity := "error"
		if m.Warning {
			severity = "warning"
		}
		file.Mistakes = append(file.Mistakes, mistake{m.Kind, severity, m.Device, m.Sources, m.Message.In(opts.Lang)})
	}
	for _, n := range p.Design().Networks() {
		file.Networks = append(file.Networks, network(n))
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(file)
}
