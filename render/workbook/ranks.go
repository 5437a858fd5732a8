package workbook

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/ranks"
	"github.com/railcheck/railcheck/verify/placement"
)

// ranksSheet has a row for each rank of the job, if the workbook was given one.
func ranksSheet(b *workbook) xlsx.Sheet {
	type row struct {
		number int
		*placement.Rank
	}
	rows := func(yield func(row) bool) {
		if b.rankTable == nil {
			return
		}
		for i := range b.rankTable.Ranks {
			if !yield(row{i, &b.rankTable.Ranks[i]}) {
				return
			}
		}
	}
	title := func(name string) string { return message.New("export.title-" + name).In(b.opts.Lang) }
	span := func(s placement.Span) string {
		if s == "" {
			return ""
		}
		return title("span-" + string(s))
	}
	sheet := listSheet(title("ranks"), rows,
		cellColumn(title("rank"), func(r row) xlsx.Cell { return optionalNumber(&r.number) }),
		textColumn(title("host"), func(r row) string { return r.Host }),
		cellColumn(title("gpu"), func(r row) xlsx.Cell { return optionalNumber(&r.GPU) }),
		textColumn(title("nic"), func(r row) string { return ranks.NICs(r.Rank) }),
		textColumn(title("port"), func(r row) string { return ranks.Ports(r.Rank) }),
		textColumn(title("leaf"), func(r row) string { return ranks.Leaves(r.Rank) }),
		textColumn(title("rail"), func(r row) string { return ranks.Rails(r.Rank) }),
		cellColumn(title("tensor"), func(r row) xlsx.Cell { return optionalNumber(&r.Tensor.Index) }),
		cellColumn(title("pipeline"), func(r row) xlsx.Cell { return optionalNumber(&r.Pipeline.Index) }),
		cellColumn(title("data"), func(r row) xlsx.Cell { return optionalNumber(&r.Data.Index) }),
		textColumn(title("tensor-span"), func(r row) string { return span(r.Tensor.Span) }),
		textColumn(title("pipeline-span"), func(r row) string { return span(r.Pipeline.Span) }),
		textColumn(title("data-span"), func(r row) string { return span(r.Data.Span) }),
	)
	sheet.Frozen = 2
	return sheet
}

// ranks sums up the rank table, where the workbook has one.
func (p *summaryPage) ranks() {
	if t := p.rankTable; t != nil {
		p.section("ranks")
		for _, text := range slices.Concat(t.Summary, t.LeftOut) {
			p.add(0, across(8, p.opts.Say(text), xlsx.Plain))
		}
	}
}
