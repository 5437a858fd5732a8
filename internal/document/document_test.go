package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type Common struct {
	Name string `yaml:"name"`
}

type settings struct {
	Common  `yaml:",inline"`
	Count   int               `json:"count,omitempty"`
	Rate    *float64          `yaml:"rate"`
	Sudo    bool              `yaml:"sudo"`
	Wait    time.Duration     `yaml:"wait"`
	Ports   []string          `yaml:"ports"`
	Groups  map[string]Common `yaml:"groups"`
	Ignored string            `yaml:"-"`
}

func decode(text string) (settings, error) {
	var got settings
	top, err := ReadYAML([]byte(text))
	if err == nil {
		err = top.Decode(&got)
	}
	return got, err
}

func TestDecodeKeepsWhatWasTyped(t *testing.T) {
	got, err := decode("%YAML 1.2\n---\nname: 0012\ncount: 010\nrate: 1e-12\nsudo: True\nwait: 2h\nports: [no, 1.10, 1:2]\n" +
		"groups:\n  a: &a {name: 2024-01-02}\n  b: {<<: *a}\n  c:\n---\n")
	want := settings{
		Common: Common{"0012"}, Count: 10, Rate: new(1e-12), Sudo: true, Wait: 2 * time.Hour, Ports: []string{"no", "1.10", "1:2"},
		Groups: map[string]Common{"a": {"2024-01-02"}, "b": {"2024-01-02"}, "c": {}},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(err, diff)
	}
	if got, err := decode("# only a comment\n"); err != nil || got.Name != "" {
		t.Errorf("an empty file gave %v, %v", got, err)
	}
}

func placed(err error) string {
	if bad, ok := errors.AsType[*Error](err); ok {
		return fmt.Sprintf("%d: %v", bad.Line, bad)
	}
	return fmt.Sprint(err)
}

func TestErrorsGiveTheLineAndNoValue(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 25; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for text, want := range map[string]string{
		"name: a\ncolour:\n  - hunter2\n":           `2: the key "colour"`,
		"name: a\nname: hunter2\n":                  `2: the key "name" occurs twice`,
		"name: a\n---\nname: hunter2\n":             "3: a second document",
		"\ncount: hunter2\n":                        `2: "count" must be a number`,
		"count: 1.5\n":                              `1: "count" must be a whole number`,
		"sudo: hunter2\n":                           `1: "sudo" must be true or false`,
		"name: a\nports:\n  - a\n  - b\n - hunter2": "5: this is not valid YAML",
		"count: 1\nname: \"hunter2\nsudo: true\n":   "2: this is not valid YAML",
		"count: 1\nname: hunter2\x01\n":             "2: this is not valid YAML",
		"count: 1\nports: &a [*a]\n":                "2: the alias *a",
		"ports: " + strings.Repeat("- ", 40):        "1: this is not valid YAML",
		strings.Repeat("- ", 40):                    "1: values are nested deeper",
		bomb:                                        "18: the alias",
	} {
		_, err := decode(text)
		if got := placed(err); !strings.HasPrefix(got, want) || strings.Contains(got, "hunter2") {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestALongListKeepsItsLinesAndAnchors(t *testing.T) {
	const items = 20_000 // several pieces
	text := "first: &first {port: swp1}\nlinks:\n" + strings.Repeat("  - {a: *first}\n", items)
	line := 2
	err := VisitYAML([]byte(text), func(_ string, node *Node, isItem bool) {
		if !isItem {
			return
		}
		line++
		if node.Line != line || node.Get("a", "port").String() != "swp1" {
			t.Fatalf("the item of line %d is %+v", line, node)
		}
	})
	if err != nil || line != items+2 {
		t.Errorf("read up to line %d: %v", line, err)
	}
	text = "links:\n" + strings.Repeat("  - {a: swp1}\n", items)
	for tail, want := range map[string]string{
		" - b\n":            "20002: this is not valid YAML",
		"---\nlinks: [b]\n": "20003: a second document",
		"links: [b]\n":      `20002: the key "links" occurs twice`,
	} {
		if got := placed(VisitYAML([]byte(text+tail), func(string, *Node, bool) {})); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", tail, got, want)
		}
	}
}

// FuzzSettings holds the readers to their promise that every failure is an *Error with a line.
func FuzzSettings(f *testing.F) {
	f.Add("name: a # b\nrate: 1e3\nports: [x, \"y\"]\ngroups:\n  a: &a {name: !!str b}\n  c:\n    <<: *a\n---\n")
	f.Add("ports:\n- ? a\n  : |\n    b\n# c\n- 'd'\n...\n")
	f.Fuzz(func(t *testing.T, text string) {
		_, decodeErr := decode(text)
		for _, err := range []error{decodeErr, VisitYAML([]byte(text), func(string, *Node, bool) {})} {
			bad, ours := errors.AsType[*Error](err)
			if err != nil && (!ours || bad.Line < 1) {
				t.Errorf("got %#v", err)
			}
		}
	})
}

func TestALongDocumentIsRefusedBeforeItIsParsed(t *testing.T) {
	for text, want := range map[string]string{
		"[" + strings.Repeat("a,", maxMarks) + "]": "lines and values",
		strings.Repeat("- ", 20_000) + "x":         "nested deeper",
	} {
		if _, err := ReadYAML([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if err := VisitYAML([]byte(text), func(string, *Node, bool) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("as a plan: got %v, want %q", err, want)
		}
	}
}
