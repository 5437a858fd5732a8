package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// These bound the comparisons, so that many names that look alike cannot make the time grow with their square.
const (
	mostNamesCompared = 32
	mostPortsCompared = 1024
)

// typos holds the two sides of each likely typo. The rails and uplinks that they lack follow from it, and are not reported.
type typos struct{ misspelt, meant map[*device]bool }

func (t typos) involve(d *device) bool { return t.misspelt[d] || t.meant[d] }

// checkNames finds two names that are likely one device's. They are the same but for spelling, as leaf01 and Leaf-1 are,
// or they have the same numbers and one is a letter off from a name that the plan uses widely, as laef01 is.
func (l *linter) checkNames() typos {
	found := typos{map[*device]bool{}, map[*device]bool{}}
	stemCounts := map[string]int{}
	for _, d := range l.devices {
		stemCounts[portname.Stem(d.Name)]++
	}
	bySpelling := map[string]*device{}
	compared := map[*device]bool{}
	commonByNumbers := map[string][]*device{}
	var unique []*device
	for _, d := range l.devices {
		key := spellingKey(d.Name)
		if other := bySpelling[key]; other != nil {
			compared[d], compared[other] = true, true
			l.checkPair(d, other, found)
		} else {
			bySpelling[key] = d
		}
		numbers := numbersIn(d.Name)
		if stemCounts[portname.Stem(d.Name)] == 1 {
			unique = append(unique, d)
		} else if len(commonByNumbers[numbers]) < mostNamesCompared {
			commonByNumbers[numbers] = append(commonByNumbers[numbers], d)
		}
	}
	for _, d := range unique {
		if compared[d] {
			continue
		}
		stem := []rune(portname.Stem(d.Name))
		for _, other := range commonByNumbers[numbersIn(d.Name)] {
			if len(d.links) < len(other.links) && oneEditApart(stem, []rune(portname.Stem(other.Name))) {
				l.checkPair(d, other, found)
				break
			}
		}
	}
	return found
}

// checkPair reports the name with fewer links as a typo, unless a port that both use shows that they are two devices.
func (l *linter) checkPair(odd, usual *device, found typos) {
	if len(odd.links) > len(usual.links) {
		odd, usual = usual, odd
	}
	ports := map[string]bool{}
	for _, link := range odd.links {
		near, _ := link.from(odd)
		ports[portname.Key(near.Port)] = true
	}
	for _, link := range usual.links[:min(len(usual.links), mostPortsCompared)] {
		near, _ := link.from(usual)
		if ports[portname.Key(near.Port)] {
			return
		}
	}
	found.misspelt[odd], found.meant[usual] = true, true
	text := message.New("lint.typo", "odd", odd.Name, "odd_links", len(odd.links), "usual", usual.Name, "usual_links", len(usual.links))
	l.report("likely-typo", asError, odd.Name, text, odd.links...)
}

// withoutDomain makes leaf01.example.com into leaf01. It leaves addresses, and names such as dc1.row2.leaf3, as they are.
func withoutDomain(name string) string {
	parts := strings.Split(name, ".")
	hasDigit := func(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }
	if len(parts) >= 3 && hasDigit(parts[0]) && !hasDigit(parts[len(parts)-1]) {
		return parts[0]
	}
	return name
}

// spellingKey is equal for names that differ in case, separators, leading zeros, a domain, or O and l for 0 and 1.
func spellingKey(name string) string {
	runes := []rune(withoutDomain(strings.ToLower(name)))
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
			key = append(key, r)
			leading = false
		case unicode.IsLetter(r):
			key = append(key, r)
			leading = true
		case digitAt(i-1) && digitAt(i+1):
			key = append(key, '-')
			leading = true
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
	swapped := len(a) > 1 && a[0] == b[1] && a[1] == b[0]
	return slices.Equal(a[1:], b[1:]) || swapped && slices.Equal(a[2:], b[2:])
}
