package sheet

import "strings"

// strikeMark stands on both sides of a cell that is struck through, as in Markdown.
const strikeMark = "~~"

// overlays are the characters with which plain text is struck through, one after each letter.
const overlays = "\u0335\u0336"

// Unstrike takes the strike-through off a row's cells, and lists the columns that had it. Where only a part of a cell
// is struck through, as in "~~swp4~~ swp5", the rest is its value.
func (r Row) Unstrike() (struck []int) {
	for i, cell := range r.Cells {
		if strings.IndexByte(cell, '~') < 0 && strings.IndexByte(cell, overlays[0]) < 0 {
			continue
		}
		before, rest, _ := strings.Cut(cell, strikeMark)
		inside, after, isMarked := strings.Cut(rest, strikeMark)
		switch kept := Trim(before + after); {
		case isMarked && kept != "":
			r.Cells[i] = kept
		case isMarked:
			r.Cells[i] = inside
			struck = append(struck, i)
		case strings.ContainsAny(cell, overlays):
			r.Cells[i] = strings.NewReplacer("\u0335", "", "\u0336", "").Replace(cell)
			struck = append(struck, i)
		}
	}
	return struck
}

// isOn reads a tag such as <strike/> or <strike val="0"/>.
func (t *tag) isOn() bool {
	value := string(t.attribute("val"))
	return value != "0" && value != "false"
}

// styleReader follows the tags of the styles, and notes the cell formats whose font is struck through.
func (s *sharedParts) styleReader() func(*tag) error {
	struckFonts := map[int]bool{}
	section, count := "", 0
	return func(t *tag) error {
		switch name := string(t.name); {
		case name == "fonts", name == "cellXfs":
			section, count = "", 0
			if t.opens {
				section = name
			}
		case t.closes:
		case section == "fonts" && name == "font":
			count++
		case section == "fonts" && name == "strike":
			struckFonts[count-1] = t.isOn()
		case section == "cellXfs" && name == "xf":
			if struckFonts[wholeNumber(t.attribute("fontId"))] {
				s.struck[count] = true
			}
			count++
		}
		return nil
	}
}

// markStrike marks the text of a cell that is struck through, for Unstrike to find. If only some runs are, it keeps the others.
func markStrike(text string, runs []textRun, fontIsStruck bool) string {
	var kept strings.Builder
	struck := fontIsStruck && runs == nil
	for _, run := range runs {
		if run.struck || fontIsStruck && !run.hasFont {
			struck = true
		} else {
			kept.Write(run.text)
		}
	}
	switch {
	case !struck || text == "":
		return text
	case Trim(kept.String()) != "":
		return Trim(kept.String())
	}
	return strikeMark + text + strikeMark
}
