// Package value reads and writes the values of a plan as people type them: "400G", "U18-25", "2,5 m", "RS-FEC".
package value

import (
	"math"
	"strconv"
	"strings"
)

// Squash lowers a word and drops its spaces and punctuation, so that "RS-FEC" and "rs_fec" compare equal.
func Squash(s string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-.()/", r) {
			return -1
		}
		return r
	}, strings.ToLower(s))
}

// cutNumber splits "2.5 m" into 2.5 and "m". A comma before exactly three digits groups thousands,
// and any other comma is a decimal mark.
func cutNumber(s string) (number float64, unit string, ok bool) {
	if digits, isGiga := strings.CutSuffix(s, "G"); isGiga { // as nearly every row of a plan has its speed
		if n, err := strconv.ParseUint(digits, 10, 31); err == nil {
			return float64(n), "g", true
		}
	}
	if strings.Contains(s, "E+") || strings.Contains(s, "e+") { // as a narrow column of a spreadsheet is saved
		number, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
		return number, "", err == nil && number >= 0 && number <= math.MaxInt32
	}
	end := strings.IndexFunc(s+"x", func(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune(".,' ", r) })
	digits := strings.TrimSpace(s[:end])
	for _, mark := range []string{",", " ", "'"} {
		if groupsThousands(digits, mark) {
			digits = strings.ReplaceAll(digits, mark, "")
		}
	}
	number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return number, strings.ToLower(strings.TrimSpace(s[end:])), err == nil && number <= math.MaxInt32
}

func groupsThousands(digits, mark string) bool {
	if !strings.Contains(digits, mark) || digits[0] == '0' {
		return false
	}
	whole, _, _ := strings.Cut(digits, ".")
	for i, group := range strings.Split(whole, mark) {
		if len(group) > 3 || i > 0 && len(group) != 3 {
			return false
		}
	}
	return true
}

// ParseWhole reads a whole number, with one of the given words before or after it: "U18", "2RU", "rail3".
func ParseWhole(s string, words ...string) (int, bool) {
	if n, err := strconv.Atoi(s); err == nil {
		return n, n >= 0 && n <= math.MaxInt32
	}
	s = strings.ToLower(s)
	for _, word := range words {
		if rest, ok := strings.CutPrefix(s, word); ok {
			s = strings.TrimLeft(rest, " -_#")
		}
		s = strings.TrimSuffix(s, word)
	}
	number, unit, ok := cutNumber(s)
	// 9.000 is nine thousand in much of Europe.
	return int(number), ok && !strings.HasSuffix(s, ".000") && unit == "" && number == math.Trunc(number)
}

// ParseMTU also reads 9.000, since no MTU is 9.
func ParseMTU(s string) (int, bool) {
	if len(s) == len("9.000") && s[1] == '.' {
		s = s[:1] + s[2:]
	}
	return ParseWhole(s, "bytes")
}

// ParseU reads a rack unit. A range such as "U18-25" gives the lowest unit and the height.
func ParseU(s string) (u, height int, ok bool) {
	u, ok = ParseWhole(s, "ru", "u")
	if ok {
		return u, 0, true
	}
	from, to, _ := strings.Cut(strings.ReplaceAll(s, "~", "-"), "-")
	first, firstOK := ParseWhole(strings.TrimSpace(from), "ru", "u")
	last, lastOK := ParseWhole(strings.TrimSpace(to), "ru", "u")
	return min(first, last), max(first, last) - min(first, last) + 1, firstOK && lastOK
}

// namedSpeeds are the rates that the trade calls by name. InfiniBand's are for the usual four lanes.
var namedSpeeds = map[string]int{
	"sdr": 10_000, "ddr": 20_000, "qdr": 40_000, "fdr10": 40_000, "fdr": 56_000, "edr": 100_000,
	"hdr100": 100_000, "hdr": 200_000, "ndr200": 200_000, "ndr": 400_000, "ndr400": 400_000,
	"xdr400": 400_000, "xdr": 800_000, "xdr800": 800_000, "gdr": 1_600_000,
	"fe": 100, "ge": 1000, "gbe": 1000, "gige": 1000, "百兆": 100, "千兆": 1000, "万兆": 10_000,
}

var speedUnits = map[string]float64{"k": 1e-3, "m": 1, "g": 1e3, "t": 1e6}

// ParseSpeed reads a speed in Mbit/s. A bare number is Gbit/s below 1,000 and as 1,600, else Mbit/s.
func ParseSpeed(s string) (int, bool) {
	number, unit, ok := cutNumber(s)
	if !ok {
		named := namedSpeeds[strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(Squash(s), "g"), "ib"), "ib")]
		return named, named > 0
	}
	scale := 1.0
	switch {
	case unit != "":
		rest := unit[1:]
		scale = speedUnits[unit[:1]]
		if rest != "" && !strings.ContainsAny(rest[:1], "beip -_(/") {
			return 0, false
		}
	case number < 1000 || number == 1600:
		scale = 1000
	}
	mbps := math.Round(number * scale)
	return int(mbps), mbps >= 1 && mbps <= 100e6
}

// FormatSpeed writes Mbit/s as "400G" or "2500M", and zero as nothing.
func FormatSpeed(mbps int) string {
	switch {
	case mbps == 0:
		return ""
	case mbps%1000 != 0:
		return strconv.Itoa(mbps) + "M"
	}
	return strconv.Itoa(mbps/1000) + "G"
}

var fecNames = map[string]string{
	"off": "off", "none": "off", "no": "off", "nofec": "off", "disabled": "off", "false": "off", "关闭": "off", "无": "off",
	"baser": "baser", "baserfec": "baser", "fc": "baser", "fcfec": "baser", "firecode": "baser", "cl74": "baser", "fec74": "baser",
	"rs": "rs", "rsfec": "rs", "reedsolomon": "rs", "cl91": "rs", "fec91": "rs", "cl108": "rs", "fec108": "rs",
	"rs528": "rs528", "rs528,514": "rs528", "rsfec528,514": "rs528", "kr4": "rs528",
	"rs544": "rs544", "rs544,514": "rs544", "rsfec544,514": "rs544", "kp4": "rs544", "cl119": "rs544", "fec119": "rs544",
	"rs272": "rs272", "rs272,257": "rs272", "rs272,258": "rs272", "llfec": "rs272", "llrs": "rs272",
}

// ParseFEC gives the name that a plan uses for a mode of forward error correction.
func ParseFEC(s string) (string, bool) {
	fec, ok := fecNames[s]
	if !ok {
		fec, ok = fecNames[Squash(s)]
	}
	return fec, ok
}

var lengthUnits = map[string]float64{
	"": 1, "m": 1, "米": 1, "meter": 1, "meters": 1, "metre": 1, "metres": 1, "cm": 0.01, "mm": 0.001, "km": 1000,
	"ft": 0.3048, "foot": 0.3048, "feet": 0.3048, "in": 0.0254, "inch": 0.0254, "inches": 0.0254, "mi": 1609.344,
}

// IsLengthUnit reports whether a word in lower case is a unit that ParseLength knows, or is empty.
func IsLengthUnit(word string) bool { return lengthUnits[word] > 0 }

// ParseLength reads a length in metres.
func ParseLength(s string) (float64, bool) {
	number, unit, ok := cutNumber(s)
	scale := lengthUnits[unit]
	if scale == 1 {
		return number, ok
	}
	return math.Round(number*scale*1000) / 1000, ok && scale > 0
}

// FormatWhole writes a number, and zero as nothing.
func FormatWhole(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// FormatOptional writes a number, and nil as nothing.
func FormatOptional(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// FormatLength writes metres, and zero as nothing.
func FormatLength(metres float64) string {
	if metres == 0 {
		return ""
	}
	return strconv.FormatFloat(metres, 'f', -1, 64)
}
