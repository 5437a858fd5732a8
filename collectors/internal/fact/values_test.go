package fact

import (
	"fmt"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// check compares what a parser reads of each text with how the value prints. An unknown value prints as "".
func check[T any](t *testing.T, read func(string) *T, want map[string]string) {
	t.Helper()
	for text, want := range want {
		got := ""
		if value := read(text); value != nil {
			got = fmt.Sprint(*value)
		}
		if got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestFloat(t *testing.T) {
	check(t, Float, map[string]string{
		"-2.5 dBm": "-2.5", "+3": "3", "1.5E-7": "1.5e-07", "10errors": "10", "N/A": "", "1e999": "",
	})
}

func TestRatio(t *testing.T) {
	check(t, Ratio, map[string]string{"15E-255": "0", "< 1.2e-10": "1.2e-10", "0": "0", "7": "", "-1": "", "N/A": ""})
}

func TestDBm(t *testing.T) {
	check(t, DBm, map[string]string{"0.00 dBm": "1", "10": "10", "-inf": "0", "- Inf dBm": "0", "80": "", "--": ""})
}

func TestSeconds(t *testing.T) {
	check(t, Seconds, map[string]string{
		"3 days, 4 hours": "273600", "2week(s) 1day(s)": "1296000", "1d02h": "93600", "5w2d 01:02:03": "3200523",
		"never": "", "7 users": "", "55 years": "",
	})
}

func TestSpeed(t *testing.T) {
	check(t, func(s string) *int { return new(Speed(s)) }, map[string]string{
		"100G": "100000", "SPEED_400GB": "400000", "a-25G": "25000",
		"2.5 Gb/s": "2500", "1000": "1000", "1.6T": "1600000", "auto": "0",
	})
}

func TestMedia(t *testing.T) {
	for text, want := range map[string]snapshot.Media{
		"400GBASE-ZR":                            snapshot.SingleMode,
		"100G Ethernet: 100G CWDM4 MSA with FEC": snapshot.SingleMode,
		"100G Ethernet: 100G Base-SR4":           snapshot.Multimode,
		"10G Ethernet: 10G Base-LRM":             snapshot.Multimode,
		"QSFP-100G-CU3M":                         snapshot.DAC,
		"Passive Cable":                          snapshot.DAC,
		"1000BASE-T copper":                      snapshot.Twisted,
		"0x22 (RJ45)":                            snapshot.Twisted,
		"100GAOC":                                snapshot.AOC,
		"Active cable (active copper / optics)":  "",
		"Optical Module (separated)":             "",
	} {
		if got := Media(text); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestDownReason(t *testing.T) {
	for words, want := range map[string]snapshot.DownReason{
		"err-disabled":                 snapshot.ErrorDisabled,
		"XCVR not inserted":            snapshot.NoModule,
		"Cable is unplugged":           snapshot.NoModule,
		"Autoneg, No partner detected": snapshot.NoSignal,
		"Transceiver type mismatch":    snapshot.BadModule,
		"FEC mismatch":                 snapshot.Negotiation,
		"Link not connected":           "",
	} {
		if got := DownReason(words); got != want {
			t.Errorf("%q is %q, want %q", words, got, want)
		}
	}
}

func TestTheSubtypesOfTheTwoIDsDiffer(t *testing.T) {
	got := []snapshot.IDKind{ChassisKind(4), PortKind(4), ChassisKind(6), PortKind(5), PortKind(3), ChassisKind(8), PortKind(-1)}
	want := []snapshot.IDKind{snapshot.MAC, snapshot.Address, snapshot.InterfaceName, snapshot.InterfaceName, snapshot.MAC, 0, 0}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
