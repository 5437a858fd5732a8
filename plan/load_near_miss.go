package plan

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

// nearMiss is the row that came closest to being a header of links.
type nearMiss struct {
	source  Source
	titles  []string
	missing []string // those of endColumns that it lacks
	isData  bool     // it holds values, and is the closest only in a sheet that has no header
	doubled string   // a title that it has twice
}

func (m *nearMiss) text() Text {
	if m.doubled != "" {
		return message.New("plan.column-twice", "title", m.doubled)
	}
	const most, longest = 24, 40
	var titles, flag []string
	for _, title := range m.titles[:min(len(m.titles), most)] {
		runes := []rune(title)
		titles = append(titles, strconv.Quote(string(runes[:min(len(runes), longest)])))
	}
	for _, column := range m.missing {
		flag = append(flag, column+"=HEADER")
	}
	return message.New("plan.unknown-sheet", "titles", titles, "flag", strings.Join(flag, ","))
}

func (m *nearMiss) closerThan(other *nearMiss) bool {
	switch {
	case other == nil:
		return true
	case len(m.missing) != len(other.missing):
		return len(m.missing) < len(other.missing)
	case m.isData && !other.isData:
		return len(other.titles) < len(endColumns)
	}
	return len(m.titles) > len(other.titles)
}

// likelyLinks reports whether so little is missing that the sheet is better taken for cables that were not read.
func (m *nearMiss) likelyLinks() bool { return len(m.missing) <= 1 }
