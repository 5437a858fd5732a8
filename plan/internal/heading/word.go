package heading

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

// word is what one header says by itself.
type word struct {
	side   Side
	field  string
	rank   int    // among the headers of one field, the lowest wins
	noun   string // what stands at the end, where the header says that in place of a side
	unit   string
	netBox bool
	group  bool // the header is a side's or a noun's word alone, which may title the columns below it
}

// The ranks of headers that count only for want of a better one.
const (
	pluralRank = 50
	nounRank   = 100
	sideRank   = 200
)

type vocabulary struct {
	fields         map[string]word
	sides, devices map[string]Side
	nouns, units   []string
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{fields: map[string]word{}, sides: map[string]Side{}, devices: map[string]Side{}}
	v.nouns, v.units = strings.Fields(nounWords), strings.Fields(unitWords)
	for field, names := range fieldWords {
		for rank, name := range strings.Fields(names) {
			v.fields[name] = word{side: None, field: field, rank: rank}
		}
	}
	for side, names := range sideWords {
		for name := range strings.FieldsSeq(names) {
			v.sides[name] = Side(side)
		}
	}
	for noun := range strings.FieldsSeq(numberedWords) {
		for suffix, side := range map[string]Side{"a": A, "1": A, "b": Z, "z": Z, "2": Z} {
			v.devices[noun+suffix] = side
		}
	}
	return v
})

// squash keeps only the letters and digits of a title, in lower case.
func squash(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, width.Fold.String(title))
}

// longestTitle keeps prose from being searched for headers.
const longestTitle = 80

// marksKeptColumn reports whether railcheck wrote a title for a column that it only keeps.
func marksKeptColumn(title string) bool {
	return strings.Contains(title, ExtraPrefix) || strings.Contains(title, DeviceExtraPrefix) || presetName(title) != ""
}

func parse(title string) word {
	if title == "" || len(title) > longestTitle || marksKeptColumn(title) {
		return word{side: None}
	}
	v := words()
	if w, ok := v.whole(squash(strings.TrimPrefix(title, "#Fields:"))); ok {
		return w
	}
	// A header may be given in two languages, or with a remark in brackets.
	pieces := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune("\n()（）[]", r) })
	first, second, hasSlash := strings.Cut(title, "/")
	if hasSlash && len(pieces) == 1 && isASCII(first) != isASCII(second) {
		pieces = []string{first, second}
	}
	for i, piece := range pieces {
		if len(pieces) == 1 || i > 0 && isASCII(piece) == isASCII(pieces[0]) {
			break
		}
		if w, ok := v.whole(squash(piece)); ok {
			if w.field == "speed" || w.field == "length" {
				if unit := squash(pieces[len(pieces)-1]); slices.Contains(v.units, unit) {
					w.unit = unit
				}
			}
			return w
		}
	}
	return word{side: None}
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
}

// whole reads a squashed title: a field, a side, or the two in either order, as in "srcport" and "portb".
func (v *vocabulary) whole(name string) (word, bool) {
	if w, ok := irregular[name]; ok {
		return w, true
	}
	if w, ok := v.unsided(name); ok {
		return w, true
	}
	if side, ok := v.sides[name]; ok {
		return word{side: side, field: Device, rank: sideRank, group: true}, true
	}
	for side, rest := range v.besideSide(name) {
		if w, ok := v.unsided(rest); ok {
			w.side, w.group = side, false
			return w, true
		}
	}
	return word{}, false
}

// besideSide gives each way in which a squashed title starts or ends with a word for a side, and the rest of it.
func (v *vocabulary) besideSide(name string) iter.Seq2[Side, string] {
	return func(yield func(Side, string) bool) {
		for cut := range name {
			for _, halves := range [2][2]string{{name[:cut], name[cut:]}, {name[cut:], name[:cut]}} {
				side, ok := v.sides[halves[0]]
				if !ok {
					side, ok = v.devices[halves[0]]
				}
				if ok && !yield(side, halves[1]) {
					return
				}
			}
		}
	}
}

// field looks a field up, and a device or a port also in the plural. Other plurals, such as "GPUs", head a count.
func (v *vocabulary) field(name string) (word, bool) {
	if w, ok := v.fields[name]; ok {
		return w, true
	}
	w := v.fields[strings.TrimSuffix(name, "s")]
	if !namesEnd(w.field) {
		return word{}, false
	}
	w.rank += pluralRank
	return w, true
}

// unsided reads a field, perhaps after a noun or before a unit, as in "switchport" and "lengthm".
func (v *vocabulary) unsided(name string) (word, bool) {
	if w, ok := v.field(name); ok {
		return w, true
	}
	for _, noun := range v.nouns {
		rest, ok := strings.CutPrefix(name, noun)
		if ok && (rest == "" || rest == "s" || rest == "es") {
			return word{side: None, field: Device, rank: nounRank, noun: noun, group: true}, true
		}
		w, _ := v.field(rest)
		if ok && w.ofEnd() {
			w.noun = noun
			return w, true
		}
	}
	for _, unit := range v.units {
		if rest, ok := strings.CutSuffix(name, unit); ok {
			if w := v.fields[rest]; w.field == "speed" || w.field == "length" {
				w.unit = unit
				return w, true
			}
		}
	}
	return word{}, false
}

func (w word) ofEnd() bool  { return w.field != "" && strings.Contains(endFields, " "+w.field+" ") }
func (w word) ofLink() bool { return w.field != "" && strings.Contains(linkFields, " "+w.field+" ") }

// Known reports whether a column of this title would be read as something other than a column to keep as it is.
func Known(title string) bool {
	w := parse(title)
	switch {
	case marksKeptColumn(title):
		return true
	case w.field == "", w.field == Status, w.field == Purpose:
		return false
	}
	return w.side == None || w.ofEnd() || w.field == "unit" || w.field == ignored
}
