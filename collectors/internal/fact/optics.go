package fact

import (
	"math"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Media reads what carries the signal out of a module's type, such as "400GBASE-DR4", "QSFP-100G-CU3M" or "Passive copper cable".
func Media(moduleType string) snapshot.Media {
	text := strings.ToLower(moduleType)
	hasWord := wordsOf(text)
	switch {
	case hasWord("ar") || HasAny(text, "aoc", "active optical"):
		return snapshot.AOC
	case strings.Contains(text, "active copper / optics"): // mlxlink does not know which
		return ""
	case hasWord("t", "tx", "baset") || strings.Contains(text, "rj45"):
		return snapshot.Twisted
	case hasWord("cr", "cu", "dac", "copper", "twinax", "passive"):
		return snapshot.DAC
	case hasWord("sr", "sx", "vr", "csr", "esr", "xsr", "srl", "swdm", "srbd", "lrm"):
		return snapshot.Multimode
	case hasWord("lr", "dr", "xdr", "fr", "er", "zr", "lx", "psm", "plr", "lrl", "dwdm") || strings.Contains(text, "cwdm"):
		return snapshot.SingleMode
	}
	return ""
}

// Milliwatts converts dBm. Minus infinity, a dark lane, is zero.
func Milliwatts(dBm float64) float64 { return math.Pow(10, dBm/10) }

// DBm reads optical power in dBm and returns mW. Junos writes a dark lane as "- Inf".
func DBm(s string) *float64 {
	if strings.HasPrefix(strings.ToLower(strings.ReplaceAll(s, " ", "")), "-inf") {
		return new(0.0)
	}
	const brightest = 60 // a kilowatt: anything above is a placeholder
	if value, _, ok := leadingNumber(s); ok && value < brightest {
		return new(Milliwatts(value))
	}
	return nil
}

// Ratio reads a bit error ratio. NVIDIA's firmware writes zero as 15E-255.
func Ratio(s string) *float64 {
	const smallest = 1e-100
	value := Float(strings.TrimLeft(s, "< "))
	switch {
	case value == nil || *value < 0 || *value > 1:
		return nil
	case *value < smallest:
		return new(0.0)
	}
	return value
}

// Lane finds or adds a module's lane, counted from zero. For a number that no module has, it gives a lane that is not kept.
func Lane(optic *snapshot.Optic, index int) *snapshot.Lane {
	const mostLanes = 32
	if index < 0 || index >= mostLanes {
		return &snapshot.Lane{}
	}
	for len(optic.Lanes) <= index {
		optic.Lanes = append(optic.Lanes, snapshot.Lane{})
	}
	return &optic.Lanes[index]
}
