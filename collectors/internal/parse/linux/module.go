package linux

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Known returns a copy of a value, unless it is a tool's word for not knowing.
func Known(value string) string {
	value = strings.TrimSpace(value)
	switch strings.ToLower(value) {
	case "n/a", "na", "none", "unknown", "unspecified", "-", "--":
		return ""
	}
	return strings.Clone(value)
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
		if media := fact.Media(value); media != "" {
			optic.Media = media
		}
	case "Transceiver type":
		// A module lists every standard that it meets, such as "100G Ethernet: 100G Base-SR4". The first for Ethernet counts.
		family, standard, ok := field(value)
		isEthernet := strings.Contains(family, "Ethernet") || family == "Extended"
		if ok && isEthernet && optic.Type == "" {
			optic.Type = Known(standard)
		}
		if optic.Media == "" {
			optic.Media = fact.Media(value)
		}
	case "Laser wavelength":
		if n := fact.Float(value); n != nil {
			optic.WavelengthNM = *n
		}
	case "Module temperature":
		optic.TemperatureC = fact.Float(value)
	default:
		readMeasure(optic, key, value)
	}
}

func readMeasure(optic *snapshot.Optic, key, value string) {
	n := fact.Float(value)
	if n == nil {
		return
	}
	channel := 1
	if _, digits, ok := strings.Cut(key, "(Channel "); ok {
		channel = integer(strings.TrimSuffix(digits, ")"))
	}
	has := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	switch {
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
		fact.Lane(optic, channel-1).TxMW = n
	case has("Receiver signal"), has("Rcvr signal"):
		fact.Lane(optic, channel-1).RxMW = n
	}
}

// SetThreshold stores a limit by the words in its name: high or low, and alarm or warning.
func SetThreshold(limits *snapshot.Thresholds, name string, value *float64) {
	name = strings.ToLower(name)
	high, alarm := strings.Contains(name, "high"), strings.Contains(name, "alarm")
	switch {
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
