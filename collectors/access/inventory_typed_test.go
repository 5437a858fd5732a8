package access

import (
	"fmt"
	"strings"
	"testing"
)

func TestInventoriesAsPeopleTypeThem(t *testing.T) {
	const header = "Device Name,Platform,Mgmt IP\n"
	for rows, want := range map[string]string{
		"sw[1-2],eos,192.0.2.[8-9]\n":            "sw1 eos 192.0.2.8; sw2 eos 192.0.2.9; ",
		"sw1,eos,192.0.2.1\nsw2,\",192.0.2.2":    "sw1 eos 192.0.2.1; sw2 eos 192.0.2.2; ",
		"sw1;eos;192.0.2.1\nAll are in hall 2\n": "sw1 eos 192.0.2.1; ",
		"sw[1-2],eos,192.0.2.1\n":                "row 2: the range",
		"sw1,eos,192.0.2.1\nsw2,eo":              "row 3: the file ends",
		"sw1,eos,192.0.2.1\nsw12,eos,192.0.2.1":  "row 3: the file ends",
	} {
		targets, err := parseInventory([]byte(header + rows))
		got := ""
		for _, target := range targets {
			got += fmt.Sprintf("%s %s %s; ", target.Device, target.Platform, target.Address)
		}
		if got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q: got %q, %v; want %q", rows, got, err, want)
		}
	}
}
