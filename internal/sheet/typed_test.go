package sheet

import "testing"

func TestDigits(t *testing.T) {
	for cell, want := range map[string]string{
		"9000": "9000", "400,000": "400000", "12.345": "12345", "1 200": "1200", "9000.0": "9000", "4,00E+05": "400000",
		"1.000.000": "1000000", "400.000": "400.000", "1.23457E+11": "1.23457E+11", "2.5": "2.5",
	} {
		if got := Digits(cell); got != want {
			t.Errorf("%s: got %s, want %s", cell, got, want)
		}
	}
}
