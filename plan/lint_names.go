package plan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// typos finds two names that are likely one device's: the same but for spelling, or with the same numbers
// and one letter off from a name that the plan uses widely. A port that both use shows that they are two.
func (l *linter) typos() {
	const mostCompared = 32
	stems, stemCounts := make([]string, len(l.devices)), map[string]int{}
	for i := range l.devices {
		stems[i] = nameStem(l.devices[i].name)
		stemCounts[stems[i]]++
	}
	spellings, byNumbers := map[string]int32{}, map[string][]int32{}
	reported := make([]bool, len(l.devices))
	for i := range l.devices {
		key := spellingKey(l.devices[i].name)
		if other, seen := spellings[key]; seen {
			reported[i], reported[other] = true, true
			l.typo(int32(i), other)
		} else {
			spellings[key] = int32(i)
		}
		if numbers := numbersIn(l.devices[i].name); stemCounts[stems[i]] > 1 && len(byNumbers[numbers]) < mostCompared {
			byNumbers[numbers] = append(byNumbers[numbers], int32(i))
		}
	}
	for i := range l.devices {
		if reported[i] || stemCounts[stems[i]] > 1 {
			continue
		}
		for _, other := range byNumbers[numbersIn(l.devices[i].name)] {
			if oneEditApart([]rune(stems[i]), []rune(stems[other])) && l.devices[i].count < l.devices[other].count {
				l.typo(int32(i), other)
				break
			}
		}
	}
}

func (l *linter) typo(odd, usual int32) {
	if l.devices[odd].count > l.devices[usual].count {
		odd, usual = usual, odd
	}
	ports := map[string]bool{}
	for _, link := range l.linksOf(odd) {
		ports[portname.Key(l.endAt(link, odd).Port)] = true
	}
	// A large device's ports are sampled, so that many names like one cannot make this quadratic.
	links := l.linksOf(usual)
	if slices.ContainsFunc(links[:min(len(links), 1024)], func(link int32) bool { return ports[portname.Key(l.endAt(link, usual).Port)] }) {
		return
	}
	l.misspelt[odd], l.meant[usual] = true, true
	a, b := &l.devices[odd], &l.devices[usual]
	l.report("likely-typo", isError, a.name,
		message.New("lint.typo", "odd", a.name, "odd_links", a.count, "usual", b.name, "usual_links", b.count), l.linksOf(odd)...)
}

// spellingKey is equal for names that differ in case, separators, leading zeros, a domain, or O and l for 0 and 1.
func spellingKey(name string) string {
	name = strings.ToLower(name)
	if host, domain, ok := strings.Cut(name, "."); ok && strings.Contains(domain, ".") && strings.ContainsFunc(host, unicode.IsDigit) &&
		!strings.ContainsFunc(domain[strings.LastIndexByte(domain, '.'):], unicode.IsDigit) {
		name = host
	}
	runes := []rune(name)
	digitAt := func(i int) bool { return i >= 0 && i < len(runes) && unicode.IsDigit(runes[i]) }
	for i, r := range runes {
		if r == 'o' && (digitAt(i-1) || digitAt(i+1)) {
			runes[i] = '0'
		} else if r == 'l' && digitAt(i-1) && (i+1 == len(runes) || digitAt(i+1)) {
			runes[i] = '1'
		}
	}
	var key []rune
	leading := true
	for i, r := range runes {
		switch {
		case r == '0' && leading && digitAt(i+1):
		case unicode.IsDigit(r):
			key, leading = append(key, r), false
		case unicode.IsLetter(r):
			key, leading = append(key, r), true
		case digitAt(i-1) && digitAt(i+1):
			key, leading = append(key, '-'), true
		default:
			leading = true
		}
	}
	return string(key)
}

func numbersIn(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}

// oneEditApart reports whether one letter added, dropped, changed or swapped with the next makes a into b.
func oneEditApart(a, b []rune) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for len(a) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) != len(b):
		return slices.Equal(a, b[1:])
	case len(a) == 0:
		return false
	}
	return slices.Equal(a[1:], b[1:]) || len(a) > 1 && a[0] == b[1] && a[1] == b[0] && slices.Equal(a[2:], b[2:])
}
