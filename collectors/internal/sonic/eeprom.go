package sonic

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/linux"
	"github.com/railcheck/railcheck/collectors/internal/vocab"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func isEEPROM(in format.Input) bool { return strings.Contains(head(in.Text), ": SFP EEPROM ") }

// ParseEEPROM reads "show interfaces transceiver eeprom", with or without --dom.
func ParseEEPROM(in format.Input) ([]*snapshot.Reading, error) {
	if !isEEPROM(in) {
		return nil, notUnderstood()
	}
	var b format.Builder
	optic := new(snapshot.Optic)
	whole, _ := format.WholeLines(in.Text)
	for line := range strings.Lines(whole) {
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.TrimSpace(key), vocab.Text(value)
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
	b.Mark(format.Optics, linux.ListState(in))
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
		optic.LengthM = vocab.Amount(value)
	case key == "Application Advertisement":
		// The first application is: host interface - host lanes - media interface - media lanes.
		if parts := strings.Split(value, " - "); len(parts) > 2 {
			if optic.Type = parts[2]; linux.Media(parts[2]) == snapshot.DAC {
				optic.Type, optic.Media = parts[0], snapshot.DAC
			}
		}
	case strings.HasSuffix(key, "Compliance Code"), key == "Extended Specification Compliance":
		if value != "Extended" && value != "Unknown" {
			optic.Type = cmp.Or(optic.Type, value)
		}
	case key == "Specification compliance":
		media := map[string]snapshot.Media{
			"passive_copper_media_interface": snapshot.DAC, "sm_media_interface": snapshot.SingleMode, "nm_850_media_interface": snapshot.Multimode,
		}
		optic.Media = cmp.Or(media[value], optic.Media)
	case key == "Temperature":
		optic.TemperatureC = vocab.Float(value)
	case strings.HasPrefix(key, "TempHigh"), strings.HasPrefix(key, "TempLow"):
		linux.SetThreshold(&optic.TemperatureLimitsC, key, vocab.Float(value))
	case strings.HasPrefix(key, "RxPower"):
		linux.SetThreshold(&optic.RxLimitsMW, key, vocab.DBm(value))
	case strings.HasPrefix(key, "TxPower"):
		linux.SetThreshold(&optic.TxLimitsMW, key, vocab.DBm(value))
	case strings.HasPrefix(key, "RX") && strings.HasSuffix(key, "Power"):
		linux.Lane(optic, max(vocab.Int(key[2:]), 1)).RxMW = vocab.DBm(value)
	case strings.HasPrefix(key, "TX") && strings.HasSuffix(key, "Power"):
		linux.Lane(optic, max(vocab.Int(key[2:]), 1)).TxMW = vocab.DBm(value)
	}
}
