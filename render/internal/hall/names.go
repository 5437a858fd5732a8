package hall

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

const separators = "-_. "

// mostWords bounds the work on one name, since a device may send a name of any length.
const mostWords = 32

// nameWord matches a word of a device's name with the separators after it. A word also ends where a number does.
var nameWord = regexp.MustCompile(`[^-_. 0-9]*[0-9]*[-_. ]*`)

// ShortName shortens a device's name until it fits, and keeps the words that tell it from the others:
// "sjc1-dh2-gpu018-h100-prod-a" becomes "…gpu018…". The words that most devices share go first.
// If one word is still too long, the result does not fit.
func (h *Hall) ShortName(name string, fits func(string) bool) string {
	name = textfile.Printable(name)
	if fits(name) {
		return name
	}
	words := nameWord.FindAllString(name, mostWords+1)
	if len(words) < 2 || len(words) > mostWords {
		return name
	}
	order, counts := make([]int, len(words)), make([]int, len(words))
	for i, word := range words {
		order[i], counts[i] = i, h.devicesWithWord(word)
	}
	slices.SortStableFunc(order, func(a, b int) int { return counts[b] - counts[a] })
	// Words that are equally common go together, so that no stray "a" is left of "prod-a".
	for step, commonest := range order[:len(order)-1] {
		words[commonest] = ""
		name = joinWords(words)
		next := counts[order[step+1]]
		goesWithNext := next == counts[commonest] && next > counts[order[len(order)-1]]
		if fits(name) && !goesWithNext {
			break
		}
	}
	return name
}

// joinWords puts one ellipsis for each run of empty words.
func joinWords(words []string) string {
	var joined string
	for _, word := range words {
		if word != "" {
			joined += word
		} else if !strings.HasSuffix(joined, "…") {
			joined = strings.TrimRight(joined, separators) + "…"
		}
	}
	return joined
}

func (h *Hall) devicesWithWord(word string) int {
	return h.wordCounts()[strings.TrimRight(word, separators)]
}

func (h *Hall) countWords() map[string]int {
	counts := map[string]int{}
	for i := range h.Devices {
		for _, word := range nameWord.FindAllString(textfile.Printable(h.Devices[i].Name), mostWords) {
			counts[strings.TrimRight(word, separators)]++
		}
	}
	return counts
}

// PortLabel is what is printed beside a port, such as OSFP3P2 for ibp64s0. Where that is not known, it is the port's name.
func (h *Hall) PortLabel(port report.Endpoint) string {
	return cmp.Or(h.panelLabels()[port], strings.TrimPrefix(port.Port, port.Device+" "))
}

func panelLabelsOf(r *report.Report) map[report.Endpoint]string {
	labels := map[report.Endpoint]string{}
	add := func(end *report.CableEnd, label string) {
		if end.Facts != nil && end.Facts.Detail != nil {
			label = cmp.Or(end.Facts.Detail.PanelLabel, label)
		}
		if label != "" {
			labels[end.Endpoint] = label
		}
	}
	for i := range r.Cables {
		c := &r.Cables[i]
		link := cmp.Or(c.Link, &plan.Link{})
		add(&c.A, link.PanelLabelAt(0))
		add(&c.Z, link.PanelLabelAt(1))
	}
	return labels
}
