package certificate

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// requirements has a table for each network: what was required, and what was measured.
func (c *certificate) requirements() {
	const rowHeight = 17
	shares, text := []float64{0.2, 0.315, 0.205, 0.15, 0.13}, style{8, false, ink}
	c.title("requirements")
	for _, n := range c.report.Networks {
		c.need(70 + rowHeight*float64(len(n.Requirements)))
		c.networkHeading(n.Name, n.Verdict)
		c.header(shares, "requirement", "limit", "worst", "coverage", "result")
		otherFaults := n.Faults
		for _, row := range n.Requirements {
			coverage := "–"
			if row.Of > 0 {
				coverage = c.opts.Say(message.New("certificate.share", "checked", row.Checked, "of", row.Of))
			}
			c.row(shares, cell{text, c.opts.Say(row.Title)}, cell{text, c.opts.Say(row.Limit)},
				cell{text, cmp.Or(c.opts.Say(row.Worst), "–")}, cell{text, coverage}, c.result(row))
			otherFaults -= row.Faults
		}
		if otherFaults > 0 {
			count := c.opts.Say(message.New("accept.faults", "count", otherFaults))
			c.row(shares, cell{text, c.word("other-checks")}, cell{text, c.word("no-fault")}, cell{text, count}, cell{text, "–"},
				c.result(report.Requirement{Verdict: report.Fail}))
		}
		isExplained := slices.ContainsFunc(n.Requirements, func(row report.Requirement) bool { return row.Verdict == report.Incomplete })
		if n.Verdict == report.Incomplete && !isExplained {
			c.paragraph(text, c.word("other-gaps"), 1)
		}
		c.y += 3
		if n.Soak != nil {
			c.paragraph(small, c.opts.Say(n.Soak.Text), 2)
		}
		needsUplinks := slices.ContainsFunc(n.Requirements, func(row report.Requirement) bool { return row.Name == "throughput-uplinks" })
		if needsUplinks && c.report.Traffic != nil {
			c.paragraph(small, c.opts.Say(message.New("certificate.in-the-hall", "coverage", c.report.Traffic.Coverage.Text)), 3)
		}
	}
}

func (c *certificate) result(row report.Requirement) cell {
	s := style{8, true, verdictColours[row.Verdict]}
	switch {
	case row.Verdict == "" && row.Of > 0:
		return cell{small, c.word("for-the-record")}
	case row.Verdict == "":
		return cell{small, c.word("nothing-to-judge")}
	case row.Verdict == report.Pass && row.Waived:
		s.colour = verdictColours[report.Incomplete]
		return cell{s, c.word("waived")}
	case row.Verdict == report.Fail && row.Faults > 0:
		return cell{s, c.verdictWord(row.Verdict) + words.Separator + c.number(row.Faults)}
	}
	return cell{s, c.verdictWord(row.Verdict)}
}
