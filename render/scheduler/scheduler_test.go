package scheduler

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify/placement"
)

func TestHostList(t *testing.T) {
	for names, want := range map[string]string{
		"gpu01":                         "gpu01",
		"gpu08 gpu09 gpu10 gpu12":       "gpu[08-10,12]",
		"n9 n10 n011 n012":              "n[9-10,011-012]",
		"login r1n1 r1n2 r2n1 7 a1b":    "login,r1n[1-2],r2n1,7,a1b",
		"n12345678901234 n123456789015": "n12345678901234,n123456789015",
	} {
		if got := hostList(strings.Fields(names)); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestGroupNamesArePlainAndDistinct(t *testing.T) {
	seen, long := map[string]bool{}, strings.Repeat("a", 70)
	for _, name := range []string{"leaf-1", "leaf 1", "leaf;1", "接入", "汇聚", long, long + "b", "-x", "$(id)"} {
		got := groupName(&placement.HostGroup{Name: name})
		if seen[got] || !plainName.MatchString(got) || len(got) > longestGroupName {
			t.Errorf("%q became %q", name, got)
		}
		seen[got] = true
	}
	if !seen["leaf-1"] {
		t.Error("a plain name was changed")
	}
}
