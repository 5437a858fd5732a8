package render

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/xlsx"
	"github.com/railcheck/railcheck/verify/placement"
)

// Ranks writes a row for each rank, as "text", "csv" or "json".
func Ranks(w io.Writer, t *placement.RankTable, format string) error {
	return table{
		name:    "ranks",
		header:  []string{"rank", "host", "gpu", "nic", "leaf", "port", "rail", "tp_rank", "pp_rank", "dp_rank", "tp_span", "pp_span", "dp_span"},
		numeric: map[string]bool{"rank": true, "gpu": true, "tp_rank": true, "pp_rank": true, "dp_rank": true},
		rows: func(yield func([]string) bool) {
			for i := range t.Ranks {
				r := &t.Ranks[i]
				if !yield([]string{
					strconv.Itoa(i), r.Host, strconv.Itoa(r.GPU), ofNICs(r, nicName), ofNICs(r, nicLeaf), ofNICs(r, nicPort), ofNICs(r, nicRail),
					strconv.Itoa(r.Tensor.Index), strconv.Itoa(r.Pipeline.Index), strconv.Itoa(r.Data.Index),
					string(r.Tensor.Span), string(r.Pipeline.Span), string(r.Data.Span),
				}) {
					return
				}
			}
		},
	}.write(w, format)
}

func nicName(a *placement.Attachment) string { return cmp.Or(a.RDMAName, a.Port) }
func nicLeaf(a *placement.Attachment) string { return a.Leaf }
func nicPort(a *placement.Attachment) string { return a.Port }
func nicRail(a *placement.Attachment) string { return knownNumber(a.Rail) }

// ofNICs lists a fact of each of a GPU's ports, for it may have several.
func ofNICs(r *placement.Rank, fact func(*placement.Attachment) string) string {
	facts := make([]string, len(r.NICs))
	for i, nic := range r.NICs {
		facts[i] = fact(nic)
	}
	return strings.Join(slices.Compact(facts), " ")
}

func ranksSheet(b *workbook) xlsx.Sheet {
	ranks := cmp.Or(b.opts.Ranks, &placement.RankTable{}).Ranks
	title := func(name string) string { return message.New("export.title-" + name).In(b.opts.Lang) }
	number := func(name string, of func(int) int) sheetColumn[int] {
		return sheetCol(title(name), func(i int) xlsx.Cell { return optionalNumber(new(of(i))) })
	}
	nics := func(name string, fact func(*placement.Attachment) string) sheetColumn[int] {
		return textCol(title(name), func(i int) string { return ofNICs(&ranks[i], fact) })
	}
	span := func(name string, of func(int) placement.Span) sheetColumn[int] {
		return textCol(title(name), func(i int) string {
			if of(i) == "" {
				return ""
			}
			return title("span-" + string(of(i)))
		})
	}
	rows := func(yield func(int) bool) {
		for i := range ranks {
			if !yield(i) {
				return
			}
		}
	}
	sheet := listSheet(title("ranks"), rows,
		number("rank", func(i int) int { return i }),
		textCol(title("host"), func(i int) string { return ranks[i].Host }),
		number("gpu", func(i int) int { return ranks[i].GPU }),
		nics("nic", nicName), nics("port", nicPort), nics("leaf", nicLeaf), nics("rail", nicRail),
		number("tensor", func(i int) int { return ranks[i].Tensor.Index }),
		number("pipeline", func(i int) int { return ranks[i].Pipeline.Index }),
		number("data", func(i int) int { return ranks[i].Data.Index }),
		span("tensor-span", func(i int) placement.Span { return ranks[i].Tensor.Span }),
		span("pipeline-span", func(i int) placement.Span { return ranks[i].Pipeline.Span }),
		span("data-span", func(i int) placement.Span { return ranks[i].Data.Span }),
	)
	sheet.Frozen = 2
	return sheet
}

// ranks sums up the rank table, where the workbook has one.
func (p *summaryPage) ranks() {
	if t := p.opts.Ranks; t != nil {
		p.section("ranks")
		for _, text := range slices.Concat(t.Summary, t.LeftOut) {
			p.add(0, across(8, p.opts.say(text), xlsx.Plain))
		}
	}
}
