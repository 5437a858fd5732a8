package plan

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
)

// nearMiss is the row that came closest to being a header of links.
type nearMiss struct {
	source  Source
	titles  []string
	missing []string // those of endColumns that it lacks
	isData  bool     // it holds values, and is the closest only in a sheet that has no header
	doubled string   // a title that it has twice
	cables  bool     // a row of its sheet reads like a cable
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

// likelyLinks reports whether the sheet is better taken for cables that were not read, by its header or by its rows.
func (m *nearMiss) likelyLinks() bool { return len(m.missing) <= 1 || m.cables }

// plainlyPort matches names that only a port has, such as swp3, Ethernet1/1, 400GE1/0/7, ens1np0 and mlx5_0.
var plainlyPort = regexp.MustCompile(`(?i)^(?:swp|eth?|ethernet|en[ops]|ibp?s?|mlx5_|rail|nic|osfp|qsfp|(?:et|xe|ge)-|\d*ge|[a-z]+gige)` +
	`\d[\w/:]*$`)

var (
	numberedPort = regexp.MustCompile(`^\d{1,3}(?:[/:]\d{1,3}){0,3}$`)
	// A rack stands before a number too, as in "B12, 40", and so does a PDU before its outlet.
	rackOrPDU = regexp.MustCompile(`(?i)^(?:[a-z][-\d]|rack|cab|row|机柜)|pdu`)
)

// readLikeCables reports whether rows name a device and then a port, twice. A host's list of its own ports does not.
// A port that is only a number might be a count of parts, or a height in the drawing of a rack.
// Then the ports of some device must also count up, as those of a switch do.
func readLikeCables(rows []sheet.Row) bool {
	lastNumber := map[string]int{}
	for _, row := range rows {
		plainEnds, ends, device, countsUp := 0, 0, "", false
		for i := 1; i < len(row.Cells); i++ {
			name, port := row.Cells[i-1], row.Cells[i]
			isDevice := sheet.IsValue(name) && unicode.IsLetter([]rune(name)[0]) && !strings.Contains(name, ":")
			switch {
			case !isDevice || name == device || plainlyPort.MatchString(name):
				continue
			case plainlyPort.MatchString(port):
				plainEnds++
			case !numberedPort.MatchString(port) || rackOrPDU.MatchString(name):
				continue
			}
			ends, device = ends+1, name
			number, _ := strconv.Atoi(port[len(strings.TrimRight(port, "0123456789")):]) // 0 if it ends in a letter
			last, seen := lastNumber[name]
			countsUp = countsUp || seen && (number == last+1 || number == last+2)
			lastNumber[name] = number
		}
		if plainEnds >= 2 || ends >= 2 && countsUp {
			return true
		}
	}
	return false
}
