package linux

import (
	"math"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// No module has more lanes than this.
const maxLanes = 16

// Number reads the number that starts a value, such as "0.8183 mW / -0.87 dBm" or "2m". It is nil if there is none.
func Number(value string) *float64 {
	value = strings.TrimSpace(value)
	end := 0
	for end < len(value) && strings.IndexByte("+-.0123456789eE", value[end]) >= 0 {
		end++
	}
	n, err := strconv.ParseFloat(strings.TrimRight(value[:end], "eE"), 64)
	if err != nil || math.IsInf(n, 0) {
		return nil
	}
	return &n
}

// Lane finds or adds a lane by its number, from 1. A number out of range gets a lane that is not kept.
func Lane(optic *snapshot.Optic, number int) *snapshot.Lane {
	if number < 1 || number > maxLanes {
		return new(snapshot.Lane)
	}
	for len(optic.Lanes) < number {
		optic.Lanes = append(optic.Lanes, snapshot.Lane{})
	}
	return &optic.Lanes[number-1]
}

// Known returns a copy of a value, unless it is a tool's word for not knowing.
func Known(value string) string {
	switch value = strings.TrimSpace(value); strings.ToLower(value) {
	case "n/a", "na", "none", "unknown", "unspecified", "-", "--":
		return ""
	}
	return strings.Clone(value)
}

// Media tells the kind of cable from a module's description of itself.
func Media(description string) snapshot.Media {
	description = strings.ToLower(description)
	for _, known := range []struct {
		part  string
		media snapshot.Media
	}{
		{"aoc", snapshot.AOC}, {"active optical", snapshot.AOC}, {"active cable (active copper / optics)", ""},
		{"base-cr", snapshot.DAC}, {"copper", snapshot.DAC}, {"passive", snapshot.DAC},
		{"rj45", snapshot.Twisted}, {"base-t", snapshot.Twisted},
		{"base-sr", snapshot.Multimode}, {"base-vr", snapshot.Multimode}, {"base-sx", snapshot.Multimode},
		{"base-lr", snapshot.SingleMode}, {"base-dr", snapshot.SingleMode}, {"base-fr", snapshot.SingleMode},
		{"base-er", snapshot.SingleMode}, {"base-lx", snapshot.SingleMode}, {"cwdm", snapshot.SingleMode}, {"psm4", snapshot.SingleMode},
	} {
		if strings.Contains(description, known.part) {
			return known.media
		}
	}
	return ""
}

// readModule takes one line of "ethtool -m", for SFP, QSFP and CMIS modules.
func readModule(optic *snapshot.Optic, key, value string) {
	switch key {
	case "Identifier":
		optic.Present = new(true)
	case "Vendor name":
		optic.Vendor = Known(value)
	case "Vendor PN":
		optic.Part = Known(value)
	case "Vendor SN":
		optic.Serial = Known(value)
	case "Connector", "Transmitter technology":
		if media := Media(value); media != "" {
			optic.Media = media
		}
	case "Transceiver type":
		if family, standard, ok := field(value); ok && optic.Type == "" && (strings.Contains(family, "Ethernet") || family == "Extended") {
			optic.Type = Known(standard)
		}
		if optic.Media == "" {
			optic.Media = Media(value)
		}
	case "Laser wavelength":
		if n := Number(value); n != nil {
			optic.WavelengthNM = *n
		}
	case "Module temperature":
		optic.TemperatureC = Number(value)
	default:
		readMeasure(optic, key, value)
	}
}

func readMeasure(optic *snapshot.Optic, key, value string) {
	n := Number(value)
	if n == nil {
		return
	}
	lane := 1
	if _, channel, ok := strings.Cut(key, "(Channel "); ok {
		lane = integer(strings.TrimSuffix(channel, ")"))
	}
	switch has := func(prefix string) bool { return strings.HasPrefix(key, prefix) }; {
	case has("Length"), has("Cable assembly length"):
		if strings.HasSuffix(value, "km") {
			*n *= 1000
		}
		optic.LengthM = max(optic.LengthM, *n)
	case strings.HasSuffix(key, "threshold"):
		switch {
		case has("Laser rx power"):
			SetThreshold(&optic.RxLimitsMW, key, n)
		case has("Laser output power"):
			SetThreshold(&optic.TxLimitsMW, key, n)
		case has("Module temperature"):
			SetThreshold(&optic.TemperatureLimitsC, key, n)
		}
	case has("Laser output power"), has("Transmit avg optical power"):
		Lane(optic, lane).TxMW = n
	case has("Receiver signal"), has("Rcvr signal"):
		Lane(optic, lane).RxMW = n
	}
}

// SetThreshold stores a limit by the words in its name: high or low, and alarm or warning.
func SetThreshold(limits *snapshot.Thresholds, name string, value *float64) {
	name = strings.ToLower(name)
	switch high, alarm := strings.Contains(name, "high"), strings.Contains(name, "alarm"); {
	case high && alarm:
		limits.HighAlarm = value
	case high:
		limits.HighWarning = value
	case alarm:
		limits.LowAlarm = value
	default:
		limits.LowWarning = value
	}
}
