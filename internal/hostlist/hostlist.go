// Package hostlist reads lists of names as Slurm writes them: gpu[01-16], rack[1-2]node[1,3,5-8], or gpu[01-04],login1.
// Plans, inventories and selectors all use it, so that a range means the same in each.
package hostlist

import (
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// List is a parsed list of names. Any text is one: what is no range stands for itself.
type List []entry

// entry is one of the items between the commas of a list.
type entry []part

// part is plain text, or what stands between a pair of square brackets.
type part struct {
	text string
	runs []run
}

// run is 7, 01-16 or a-d. It may count down.
type run struct {
	first, last int
	// width is the least number of digits, and 0 for a run of letters.
	width int
}

// Parse reads a list.
func Parse(text string) List {
	var list List
	for _, item := range Split(text) {
		list = append(list, parseEntry(item))
	}
	return list
}

// Split cuts a list at the commas that are outside brackets, and drops the blanks around each item.
func Split(text string) []string {
	var items []string
	add := func(item string) {
		if item := strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	start, inBrackets := 0, false
	for i, c := range text {
		switch {
		case c == '[', c == ']':
			inBrackets = c == '['
		case c == ',' && !inBrackets:
			add(text[start:i])
			start = i + 1
		}
	}
	add(text[start:])
	return items
}

var (
	brackets = regexp.MustCompile(`\[[^\[\]]*\]`)
	// People also write 1~16, and Ansible writes 01:16.
	numbers = regexp.MustCompile(`^(\d{1,9})(?: *(?:[-~:]|\.\.) *(\d{1,9}))?$`)
	letters = regexp.MustCompile(`^(?:[a-z][-~:][a-z]|[A-Z][-~:][A-Z])$`)
)

func parseEntry(text string) entry {
	var parts entry
	done := 0
	for _, at := range brackets.FindAllStringIndex(text, -1) {
		if runs := parseRuns(text[at[0]+1 : at[1]-1]); runs != nil {
			parts = append(parts, part{text: text[done:at[0]]}, part{runs: runs})
			done = at[1]
		}
	}
	return append(parts, part{text: text[done:]})
}

// parseRuns returns nil for brackets that hold no range, as in "leaf1[old]".
func parseRuns(text string) []run {
	var runs []run
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		m := numbers.FindStringSubmatch(item)
		switch {
		case m != nil:
			if m[2] == "" {
				m[2] = m[1]
			}
			first, _ := strconv.Atoi(m[1]) // the pattern has let only digits through
			last, _ := strconv.Atoi(m[2])
			runs = append(runs, run{first, last, min(len(m[1]), len(m[2]))})
		case letters.MatchString(item):
			runs = append(runs, run{first: int(item[0]), last: int(item[2])})
		default:
			return nil
		}
	}
	return runs
}

func (r run) count() int { return max(r.first, r.last) - min(r.first, r.last) + 1 }

func (r run) format(value int) string {
	if r.width == 0 {
		return string(rune(value))
	}
	return fmt.Sprintf("%0*d", r.width, value)
}

// Count is the number of names, or math.MaxInt32 if there are more. Check it against a limit before taking the names.
func (l List) Count() int {
	total := 0
	for _, parts := range l {
		names := 1
		for _, p := range parts {
			choices := 0
			for _, r := range p.runs {
				choices = min(choices+r.count(), math.MaxInt32)
			}
			names = min(names*max(choices, 1), math.MaxInt32)
		}
		total = min(total+names, math.MaxInt32)
	}
	return total
}

// Names gives the names in the order in which they are written. The last range of a name changes fastest.
func (l List) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, parts := range l {
			if !parts.expand("", yield) {
				return
			}
		}
	}
}

func (e entry) expand(prefix string, yield func(string) bool) bool {
	if len(e) == 0 {
		return yield(prefix)
	}
	if e[0].runs == nil {
		return e[1:].expand(prefix+e[0].text, yield)
	}
	for _, r := range e[0].runs {
		step := 1
		if r.last < r.first {
			step = -1
		}
		for i := range r.count() {
			if !e[1:].expand(prefix+r.format(r.first+i*step), yield) {
				return false
			}
		}
	}
	return true
}
