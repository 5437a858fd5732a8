package platform

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

func TestEveryFormatHasItsOwnName(t *testing.T) {
	owners := map[string]string{}
	for _, p := range All() {
		if Named(strings.ToUpper(p.Name)) != p {
			t.Errorf("%s is not found by its name", p.Name)
		}
		for _, format := range p.Formats {
			if owner, taken := owners[format.Name]; taken {
				t.Errorf("%s and %s both have %s", owner, p.Name, format.Name)
			}
			owners[format.Name] = p.Name
		}
	}
}

func TestASwitchThatRunsLinuxIsDetectedBeforeLinux(t *testing.T) {
	for description, want := range map[string]string{
		"Linux leaf01 4.19.0-cl-1-amd64 #1 SMP Cumulus 4.19.149 x86_64": "cumulus",
		"Linux gpu01 6.8.0-45-generic #45-Ubuntu SMP x86_64":            "linux",
		"Linux Onyx 6.8.0-45-generic #45-Ubuntu SMP x86_64":             "linux",
		"SONiC Software Version: SONiC.202311 - HwSku: Ruijie-B6510":    "sonic",
		"Ruijie 25G Ethernet Switch(S6510-48VS8CQ) By Ruijie Networks":  "ruijie",
		"Onyx,MSN3700,SWv3.10.4100":                                     "onyx",
	} {
		i := slices.IndexFunc(All(), func(p *fact.Platform) bool { return p.Detect(description) })
		if i < 0 || All()[i].Name != want {
			t.Errorf("%q is not detected as %s", description, want)
		}
	}
}
