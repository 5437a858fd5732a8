package sheet

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
)

// cellText is the text of a cell or of a shared string. It has runs if its parts have fonts of their own.
type cellText struct {
	text string
	runs []textRun
}

// textRun is a part of a cell's text. One without a font of its own has the cell's.
type textRun struct {
	text            []byte
	hasFont, struck bool
}

// richTextReader gathers a text from the tags inside a cell or a shared string.
type richTextReader struct {
	text []byte
	runs []textRun
	// A phonetic guide, which Excel adds to Japanese and Chinese text, is no part of the text.
	inText, inRun, inPhonetic bool
}

// add reports false for a text that is not sound XML.
func (r *richTextReader) add(t *tag) bool {
	switch string(t.name) {
	case "t", "v":
		r.inText = t.opens && !r.inPhonetic
	case "rPh":
		r.inPhonetic = t.opens
	case "r":
		r.inRun = t.opens
		if r.inRun {
			r.runs = append(r.runs, textRun{})
		}
	case "rPr":
		if r.inRun {
			r.runs[len(r.runs)-1].hasFont = true
		}
	case "strike":
		if r.inRun && !t.closes {
			r.runs[len(r.runs)-1].struck = t.isOn()
		}
	}
	if !r.inText {
		return true
	}
	start := len(r.text)
	var isSound bool
	r.text, isSound = t.appendText(r.text)
	if r.inRun {
		run := &r.runs[len(r.runs)-1]
		run.text = append(run.text, r.text[start:]...)
	}
	return isSound && len(r.text) <= maxRunBytes
}

// reset starts the next text.
func (r *richTextReader) reset() { *r = richTextReader{text: r.text[:0]} }

// A workbook writes a character that XML cannot hold as a code, such as _x000D_.
var characterCode = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// result is the text so far. If it equals the likely one, it shares that one's memory.
func (r *richTextReader) result(likely string) cellText {
	switch {
	case bytes.Contains(r.text, []byte("_x")):
		return cellText{characterCode.ReplaceAllStringFunc(string(r.text), decodeCharacter), r.runs}
	case string(r.text) == likely:
		return cellText{likely, r.runs}
	}
	return cellText{string(r.text), r.runs}
}

func decodeCharacter(code string) string {
	number, _ := strconv.ParseUint(strings.Trim(code, "_x"), 16, 16) // the pattern has let only four digits through
	return string(rune(number))
}
