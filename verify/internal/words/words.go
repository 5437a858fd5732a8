// Package words joins names and sentences for the texts of findings and jobs.
package words

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Sentences joins those texts that say something.
func Sentences(texts ...plan.Text) plan.Text {
	var all plan.Text
	for _, text := range texts {
		if !all.IsZero() && !text.IsZero() {
			text = message.New("job.sentences", "first", all, "next", text)
		}
		all = cmp.Or(text, all)
	}
	return all
}

// NamesListed is how many names a line lists before it only counts.
const NamesListed = 4

// SomeOf lists the first few names, and counts the rest.
func SomeOf(names []string) plan.Text { return NamesUpTo(names, NamesListed) }

// NamesUpTo lists about this many names, and counts the rest.
func NamesUpTo(names []string, most int) plan.Text {
	if rest := len(names) - most; rest > 1 {
		return message.New("verify.list", "items", append(asTexts(names[:most]), message.New("verify.more", "count", rest)))
	}
	return message.New("verify.list", "items", names)
}

func asTexts(names []string) []plan.Text {
	texts := make([]plan.Text, len(names))
	for i, name := range names {
		texts[i] = message.Verbatim(cmp.Or(name, "?"))
	}
	return texts
}

// Gigabits writes a speed as the trade does: 400G, 2.5G or 100M.
func Gigabits(mbps int) string {
	if mbps < 1000 {
		return strconv.Itoa(mbps) + "M"
	}
	return strconv.FormatFloat(float64(mbps)/1000, 'f', -1, 64) + "G"
}

// FECName writes a mode of FEC for people: RS, or off.
func FECName(fec plan.FEC) string {
	if fec == plan.FECOff {
		return string(fec)
	}
	return strings.ToUpper(string(fec))
}
