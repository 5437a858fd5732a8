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
	} {
		i := slices.IndexFunc(All(), func(p *fact.Platform) bool { return p.Detect(description) })
		if i < 0 || All()[i].Name != want {
			t.Errorf("%q is not detected as %s", description, want)
		}
	}
}
