// Package words joins names and sentences for the texts of findings and jobs.
package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Sentences joins those texts that say something.
func Sentences(texts ...plan.Text) plan.Text {
	return Join(slices.DeleteFunc(slices.Clone(texts), plan.Text.IsZero), func(first, next plan.Text) plan.Text {
		return message.New("job.sentences", "first", first, "next", next)
	})
}

// Join makes one text of many. It joins halves, so that wording a long list takes little more time than its length.
func Join(texts []plan.Text, pair func(first, next plan.Text) plan.Text) plan.Text {
	switch len(texts) {
	case 0:
		return plan.Text{}
	case 1:
		return texts[0]
	}
	half := len(texts) / 2
	return pair(Join(texts[:half], pair), Join(texts[half:], pair))
}

// Steps joins the steps of a job, which are done in this order.
func Steps(steps []plan.Text) plan.Text {
	return Join(steps, func(first, next plan.Text) plan.Text { return message.New("job.then", "first", first, "next", next) })
}

// NamesListed is how many names a line lists before it only counts.
const NamesListed = 4

// SomeOf lists the first few names, and counts the rest.
func SomeOf(names []string) plan.Text {
	if rest := len(names) - NamesListed; rest > 1 {
		return message.New("verify.list", "items", append(asTexts(names[:NamesListed]), message.New("verify.more", "count", rest)))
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
