package certificate

import (
	"path/filepath"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// entry is an item of a list on the last page, with a line of small print beneath it.
type entry struct {
	text plan.Text
	note string
}

// record is the last page: what stays open, what was waived, and the checksums that bind the evidence.
func (c *certificate) record() {
	const checksumsHeight = 125
	c.title("record")
	var faults, warnings, gaps, waivers []entry
	waivedText := map[string]plan.Text{}
	for i := range c.report.Findings {
		switch f := &c.report.Findings[i]; {
		case f.Waived:
			waivedText[f.ID] = f.Message
		case f.Severity == report.Error:
			faults = append(faults, entry{f.Message, f.ID})
		case f.Severity == report.Warning:
			warnings = append(warnings, entry{f.Message, f.ID})
		}
	}
	var lesserGaps []entry
	for _, gap := range c.report.NotChecked {
		switch {
		case gap.Waived:
			waivedText[gap.ID] = gap.Message
			lesserGaps = append(lesserGaps, entry{words.Gap(gap), gap.ID})
		case gap.Required:
			gaps = append(gaps, entry{gap.Message, gap.ID})
		default:
			lesserGaps = append(lesserGaps, entry{gap.Message, gap.ID})
		}
	}
	for _, w := range c.report.Waivers {
		if w.State == "applied" {
			waivers = append(waivers, entry{words.Waiver(w), c.opts.Say(waivedText[w.ID])})
		}
	}
	names := []string{"faults", "warnings", "gaps", "waivers"}
	lists := [][]entry{faults, warnings, slices.Concat(gaps, lesserGaps), waivers}
	shown := c.shareOut(lists, bottom-c.y-checksumsHeight)
	for i, name := range names {
		c.list(name, lists[i], shown[i])
	}
	c.checksums()
}

const (
	listHeadingHeight = 44
	entryLines        = 3
)

var entryStyle, noteStyle = style{8.5, false, ink}, style{7, false, faint}

func (c *certificate) linesOf(e entry) (text, note []string) {
	text = c.wrap(c.opts.Say(e.text), entryStyle, width, entryLines)
	if e.note != "" {
		note = c.wrap(e.note, noteStyle, width, 1)
	}
	return text, note
}

// shareOut says how many entries of each list fit into some room. The lists take turns, so that a long one hides no other.
func (c *certificate) shareOut(lists [][]entry, room float64) []int {
	shown := make([]int, len(lists))
	room -= listHeadingHeight * float64(len(lists))
	for added := true; added; {
		added = false
		for i, list := range lists {
			if shown[i] == len(list) {
				continue
			}
			text, note := c.linesOf(list[shown[i]])
			if height := heightOf(entryStyle, text) + heightOf(noteStyle, note) + 3; height <= room {
				room -= height
				shown[i]++
				added = true
			}
		}
	}
	return shown
}

func (c *certificate) list(name string, entries []entry, shown int) {
	c.heading(c.opts.Say(message.New("certificate.counted", "title", c.word(name), "count", len(entries))))
	for _, e := range entries[:shown] {
		text, note := c.linesOf(e)
		c.y += c.lines(left, c.y, entryStyle, text)
		c.y += c.lines(left, c.y, noteStyle, note) + 3
	}
	switch rest := len(entries) - shown; {
	case len(entries) == 0:
		c.paragraph(entryStyle, c.word("none"), 1)
	case rest > 0:
		c.paragraph(style{8.5, true, ink}, c.opts.Say(message.New("certificate.more", "count", rest)), 1)
	}
}

func (c *certificate) checksums() {
	shares := []float64{0.25, 0.75}
	c.heading(c.word("checksums"))
	c.row(shares, cell{strong, "evidence.zip"}, cell{strong, c.evidence})
	for _, role := range []string{"plan", "profile", "waivers"} {
		if at := slices.IndexFunc(c.report.Inputs, func(in report.Input) bool { return in.Role == role }); at >= 0 {
			in := c.report.Inputs[at]
			c.row(shares, cell{small, c.wrap(filepath.Base(in.File), small, shares[0]*width-8, 1)[0]}, cell{small, in.SHA256})
		}
	}
	c.y += 4
	c.paragraph(small, c.word("replay"), 2)
}
