// Package portname knows the spellings of a port: which are one port, which share a cage, and how they sort.
package portname

import (
	"strings"
	"unicode"
)

// Key is equal for spellings of one port: long and short forms, letter case, blanks, leading zeros and
// a unit of ".0". It is for comparing ports of one device, and never for showing.
func Key(name string) string {
	if isOwnKey(name) {
		return name
	}
	word, rest := cutWord(squeeze(name))
	rest = strings.TrimSuffix(rest, ".0")
	if rest == "" {
		return word
	}
	switch {
	case word == "eth" && rest == "0":
		return "eth0" // the management port of a switch whose first front port is Ethernet0
	case word == "e" || word == "eth":
		rest = strings.ReplaceAll(strings.ReplaceAll(rest, "-", "/"), "_", "/") // e1-3-1 and eth1_1, as Linux shows them
	case word == "ens" || word == "enp" || word == "eno":
		rest = trimPhysicalPort(rest)
	}
	return longWord(word) + trimZeros(rest)
}

// isOwnKey spares the commonest names, such as swp12, an allocation.
func isOwnKey(name string) bool {
	i := 0
	for i < len(name) && name[i] >= 'a' && name[i] <= 'z' {
		i++
	}
	word, rest := name[:i], name[i:]
	return longWord(word) == word && allDigits(rest) && (rest[0] != '0' || len(rest) == 1)
}

func squeeze(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "")) }

// cutWord parts a lower-case name before its first number. The speed in "100ge1/0/1" belongs to the word.
func cutWord(name string) (word, rest string) {
	i := digits(name)
	if !strings.HasPrefix(name[i:], "ge") {
		i = 0
	}
	for i < len(name) && !isDigit(name[i]) {
		i++
	}
	return name[:i], name[i:]
}

func longWord(word string) string {
	switch word {
	case "e", "et", "eth", "ethernet-":
		return "ethernet"
	case "xe-", "ge-", "mge-": // the prefix follows the speed, and the numbers name the cage
		return "et-"
	case "p", "port", "port-", "port_", "port#", "j", "#", "端口":
		return ""
	case "ma", "mgmt", "mgt":
		return "management"
	case "m-gigabitethernet":
		return "mge"
	case "gi", "gig", "gige", "gigabitethernet":
		return "ge"
	case "te", "xge", "tengige", "xgigabitethernet", "ten-gigabitethernet", "tengigabitethernet":
		return "10ge"
	case "twe", "wge", "tf", "twentyfivegige", "twenty-fivegige", "tfgigabitethernet", "twentyfivegigabitethernet":
		return "25ge"
	case "fo", "fge", "fortygige", "fortygigabitethernet":
		return "40ge"
	case "fiftygige":
		return "50ge"
	case "hu", "hge", "hundredgige", "hundredgigabitethernet":
		return "100ge"
	case "twohundredgige", "twohundredgigabitethernet":
		return "200ge"
	case "fh", "fhge", "fourhundredgige", "fourhundredgigabitethernet", "fhgigabitethernet":
		return "400ge"
	case "eighthundredgige", "eighthundredgigabitethernet":
		return "800ge"
	}
	return word
}

// trimPhysicalPort drops the "np0" that newer kernels add to ens1f0, where it only repeats the function.
func trimPhysicalPort(rest string) string {
	base, port, found := strings.Cut(rest, "np")
	_, function, _ := strings.Cut(base, "f")
	if found && (port == function || port == "0" && function == "") {
		return base
	}
	return rest
}

func trimZeros(s string) string {
	if !strings.Contains(s, "0") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		leading := len(out) == 0 || !isDigit(out[len(out)-1])
		if s[i] == '0' && leading && i+1 < len(s) && isDigit(s[i+1]) {
			continue
		}
		out = append(out, s[i])
	}
	return string(out)
}

// Family is equal for ports that are named alike, such as swp1 and swp7s2, or Et1 and Ethernet5/1.
// Names made of numbers alone are alike when they have as many numbers.
func Family(name string) string {
	word, rest := cutWord(Key(name))
	if word == "" {
		return "#" + strings.Repeat("/", strings.Count(rest, "/"))
	}
	return word
}

// Like reports whether two ports are named in the same way, so that a list that has one would spell the other so too.
func Like(a, b string) bool { return Family(a) == Family(b) }

// MayStart reports whether a text could be a port's name, in some spelling, that has lost its end: "Et1" of Ethernet12.
func MayStart(text, name string) bool {
	start, whole := Key(text), Key(name)
	if strings.HasPrefix(Family(text), "#") != strings.HasPrefix(Family(name), "#") {
		start, whole = Numbers(text), Numbers(name)
	}
	return start != whole && (strings.HasPrefix(whole, start) || strings.HasPrefix(squeeze(name), squeeze(text)))
}

// Numbers is a name's key without its leading word: "1/5" for Ethernet1/5.
func Numbers(name string) string {
	_, rest := cutWord(Key(name))
	return rest
}

// Stem is a port's or a device's name in lower case, with "#" for each run of digits: "su#-leaf#" for SU1-Leaf07.
func Stem(name string) string {
	inNumber := false
	return strings.Map(func(r rune) rune {
		wasInNumber := inNumber
		inNumber = unicode.IsDigit(r)
		switch {
		case inNumber && wasInNumber:
			return -1
		case inNumber:
			return '#'
		}
		return unicode.ToLower(r)
	}, name)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// digits counts the digits that s starts with.
func digits(s string) int {
	i := 0
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i
}

func allDigits(s string) bool { return s != "" && digits(s) == len(s) }
