package render

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
)

// The page is driven in a browser by the tests of cmd/railcheck.

func TestPageKeepsNamesAsText(t *testing.T) {
	cover := Cover{Project: "</title></script><script>", Notes: "<!--"}
	html := written(t, HTML, smallScene(t, hostileName).report(t), Options{Cover: cover})
	for raw, want := range map[string]int{"=<b>": 0, "<!--": 0, "\x1b": 0, "\u202e": 0, "</script>": 2} {
		if got := strings.Count(html, raw); got != want {
			at := max(0, strings.LastIndex(html, raw)-80)
			t.Errorf("%q is there %d times, want %d: %.160q", raw, got, want, html[at:])
		}
	}
	if !strings.Contains(html, "=&lt;b&gt;") {
		t.Error("the jobs are not there for a viewer that runs no scripts")
	}
}

func TestPageHasAllItsWordsInBothLanguages(t *testing.T) {
	for _, lang := range []string{"en", "zh"} {
		p := NewPage(smallScene(t, nil).report(t), Options{Lang: lang})
		p.Parts["live"] = []byte("{}")
		var html strings.Builder
		if err := p.Write(&html); err != nil {
			t.Fatal(err)
		}
		words := regexp.MustCompile(`"words":(\{.*\}),\n`).FindStringSubmatch(html.String())
		for key, text := range decodedJSON(t, []byte(words[1])) {
			if text == "" || strings.Contains(text.(string), "page."+key) {
				t.Errorf("%s lacks page.%s", lang, key)
			}
		}
	}
}

func TestASwapChangesLittleOfALargePage(t *testing.T) {
	s := newScene(t, plan.Spec{Hosts: 256, Rails: 8, Radix: 64}, nil)
	before := NewPage(s.report(t), Options{})
	s.cross(0, 1)
	all, changed := 0, 0
	for name, part := range NewPage(s.report(t), Options{}).Parts {
		if all += len(part); !bytes.Equal(part, before.Parts[name]) {
			changed += len(part)
		}
	}
	if changed == 0 || changed > all/20 {
		t.Errorf("%d of %d bytes changed", changed, all)
	}
}
