package hostlist

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestAListAndItsPatternNameTheSameHosts(t *testing.T) {
	for text, want := range map[string]string{
		"gpu7":                "gpu7",
		"gpu[08-11]":          "gpu08 gpu09 gpu10 gpu11",
		"gpu[9-11]-ib":        "gpu9-ib gpu10-ib gpu11-ib",
		"gpu[3-1]":            "gpu3 gpu2 gpu1",
		"gpu[1, 4~5,007]":     "gpu1 gpu4 gpu5 gpu007",
		"r[1-2]n[01:02]":      "r1n01 r1n02 r2n01 r2n02",
		"gpu[1..2], login[5]": "gpu1 gpu2 login5",
		"tor-[A-C]":           "tor-A tor-B tor-C",
		"leaf1[old]":          "leaf1[old]",
		"leaf[1":              "leaf[1",
	} {
		list := Parse(text)
		names := slices.Collect(list.Names())
		if got := strings.Join(names, " "); got != want || list.Count() != len(names) {
			t.Errorf("%s: %d names, %s; want %s", text, list.Count(), got, want)
		}
		for _, name := range names {
			if !NewPattern(text).Matches(name) {
				t.Errorf("%s does not match %s", text, name)
			}
		}
	}
}

func TestPattern(t *testing.T) {
	for _, c := range []struct{ pattern, in, out string }{
		{"node[1-16]", "node1 node9 NODE16", "node0 node17 node01 node node1x node+1"},
		{"dgx[017-018]", "dgx017", "dgx17 dgx019"},
		{"su[1-2]-*", "su1-leaf/1 su2-", "su3-a su12-a"},
		{"gpu0?,login*", "gpu01 login", "gpu0 gpu011"},
		{"leaf[ab]1", "leafa1 leafB1", "leafc1"},
		{"*面leaf", "参数面Leaf", "参数面Spine"},
		{"n[1-999999999]", "n123456789", "n0"},
		{strings.Repeat("*a", 40) + "b", strings.Repeat("a", 200) + "b", strings.Repeat("a", 200)},
	} {
		pattern := NewPattern(c.pattern)
		for want, names := range map[bool]string{true: c.in, false: c.out} {
			for name := range strings.FieldsSeq(names) {
				if pattern.Matches(name) != want {
					t.Errorf("%s on %s: want %v", c.pattern, name, want)
				}
			}
		}
	}
}

func TestCountDoesNotOverflow(t *testing.T) {
	if got := Parse(strings.Repeat("[0-999999999]", 9)).Count(); got != math.MaxInt32 {
		t.Errorf("got %d", got)
	}
}
