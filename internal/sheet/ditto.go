package sheet

import (
	"slices"
	"strings"
)

// dittos are what people write for "as above". Marks may also stand between dashes, as in --"--.
var dittos = []string{
	`"`, `""`, "''", "“", "”", "“”", "’’", "„", "″", "＂", "〃", "々", ",,", "^", "^^", "↑", "⬆",
	"ditto", "dito", "dto", "do", "idem", "same", "same as above", "as above", "see above", "above",
	"同上", "同前", "同", "如上", "上同", "仝上", "见上", "同上一行", "同上行",
}

// pointsElsewhere are the words for "as on the left" and the like, which do not say which cell they mean.
var pointsElsewhere = []string{"同左", "同右", "同下", "←", "→", "↓", "as below", "see below", "same as below"}

// Dittos follows the rows of one table, to give each ditto mark the value above it.
type Dittos struct{ above []string }

// Resolve replaces the ditto marks of the next row. One with no value above it becomes blank, and its column is returned.
func (d *Dittos) Resolve(row Row) (unresolved []int) {
	for i, cell := range row.Cells {
		repeats := i < len(d.above) && cell == d.above[i] // the row above has no marks left
		if cell == "" || repeats || len(cell) > len("(same as above)") || hasDigit(cell) {
			continue
		}
		word := strings.ToLower(strings.Trim(cell, "-—.。()（） "))
		switch {
		case slices.Contains(dittos, word):
			row.Cells[i] = Row{Cells: d.above}.Cell(i)
		case slices.Contains(pointsElsewhere, word):
			row.Cells[i] = ""
		}
		if row.Cells[i] == "" {
			unresolved = append(unresolved, i)
		}
	}
	// A heading between two rows is not what "above" means.
	if _, isHeading := row.SoleText(); !isHeading {
		d.above = append(d.above[:0], row.Cells...)
	}
	return unresolved
}

func hasDigit(s string) bool {
	for i := range len(s) {
		if s[i] >= '0' && s[i] <= '9' {
			return true
		}
	}
	return false
}

// SoleText finds the first cell of a row that holds one text, which merged cells repeat.
func (r Row) SoleText() (index int, ok bool) {
	index = slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })
	differs := func(cell string) bool { return cell != "" && cell != r.Cells[index] }
	return index, index >= 0 && !slices.ContainsFunc(r.Cells, differs)
}
