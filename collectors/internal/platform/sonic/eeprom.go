package sonic

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func isEEPROM(in fact.Input) bool { return strings.Contains(head(in.Text), ": SFP EEPROM ") }

// parseEEPROM reads "show interfaces transceiver eeprom", with or without --dom.
func parseEEPROM(in fact.Input) ([]*snapshot.Reading, error) {
	if !isEEPROM(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	optic := new(snapshot.Optic)
	whole, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(whole) {
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.TrimSpace(key), fact.Text(value)
		switch state, opens := strings.CutPrefix(value, "SFP EEPROM "); {
		case opens && (state == "detected" || state == "Not detected"):
			optic = b.Optic(key)
			optic.Present = new(state == "detected")
		case opens:
			optic = new(snapshot.Optic) // a twisted-pair port has no cage
		default:
			readModule(optic, key, value)
		}
	}
	b.Mark(fact.Optics, linux.ListState(in))
	return done(&b), nil
}

func readModule(optic *snapshot.Optic, key, value string) {
	switch {
	case key == "Vendor Name":
		optic.Vendor = value
	case key == "Vendor PN":
		optic.Part = value
	case key == "Vendor SN":
		optic.Serial = value
	case key == "Length Cable Assembly(m)":
		optic.LengthM = fact.Amount(value)
	case key == "Application Advertisement":
		// The first application is: host interface - host lanes - media interface - media lanes.
		if parts := strings.Split(value, " - "); len(parts) > 2 {
			optic.Type = parts[2]
			if fact.Media(parts[2]) == snapshot.DAC {
				optic.Type, optic.Media = parts[0], snapshot.DAC
			}
		}
	case strings.HasSuffix(key, "Compliance Code"), key == "Extended Specification Compliance":
		if value != "Extended" && value != "Unknown" {
			optic.Type = cmp.Or(optic.Type, value)
		}
	case key == "Specification compliance":
		media := map[string]snapshot.Media{
			"passive_copper_media_interface": snapshot.DAC,
			"sm_media_interface":             snapshot.SingleMode, "nm_850_media_interface": snapshot.Multimode,
		}
		optic.Media = cmp.Or(media[value], optic.Media)
	case key == "Temperature":
		optic.TemperatureC = fact.Float(value)
	case strings.HasPrefix(key, "TempHigh"), strings.HasPrefix(key, "TempLow"):
		linux.SetThreshold(&optic.TemperatureLimitsC, key, fact.Float(value))
	case strings.HasPrefix(key, "RxPower"):
		linux.SetThreshold(&optic.RxLimitsMW, key, fact.DBm(value))
	case strings.HasPrefix(key, "TxPower"):
		linux.SetThreshold(&optic.TxLimitsMW, key, fact.DBm(value))
	case strings.HasPrefix(key, "RX") && strings.HasSuffix(key, "Power"):
		fact.Lane(optic, max(fact.Int(key[2:]), 1)-1).RxMW = fact.DBm(value)
	case strings.HasPrefix(key, "TX") && strings.HasSuffix(key, "Power"):
		fact.Lane(optic, max(fact.Int(key[2:]), 1)-1).TxMW = fact.DBm(value)
	}
}
