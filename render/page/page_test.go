package page

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// The page is driven in a browser by the tests of cmd/railcheck.

func TestPageKeepsNamesAsText(t *testing.T) {
	cover := render.Cover{Project: "</title></script><script>", Notes: "<!--"}
	html := scene.Written(t, Write, judged(t, scene.Small(t, scene.HostileName)), render.Options{Cover: cover})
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
		p := New(judged(t, scene.Small(t, nil)), render.Options{Lang: lang})
		p.Parts["live"] = []byte("{}")
		var html strings.Builder
		if err := p.Write(&html); err != nil {
			t.Fatal(err)
		}
		words := regexp.MustCompile(`"words":(\{.*\}),\n`).FindStringSubmatch(html.String())
		var texts map[string]string
		if err := json.Unmarshal([]byte(words[1]), &texts); err != nil {
			t.Fatal(err)
		}
		for key, text := range texts {
			if text == "" || strings.Contains(text, "page."+key) {
				t.Errorf("%s lacks page.%s", lang, key)
			}
		}
	}
}

func TestASwapChangesLittleOfALargePage(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 256, Rails: 8, Radix: 64}, nil)
	before := New(judged(t, s), render.Options{})
	s.Cross(0, 1)
	all, changed := 0, 0
	for name, part := range New(judged(t, s), render.Options{}).Parts {
		if all += len(part); !bytes.Equal(part, before.Parts[name]) {
			changed += len(part)
		}
	}
	if changed == 0 || changed > all/20 {
		t.Errorf("%d of %d bytes changed", changed, all)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	_, closed := io.Pipe()
	_ = closed.Close()
	if Write(closed, judged(t, scene.Small(t, nil)), render.Options{}) == nil {
		t.Error("the error is hidden")
	}
}

func judged(t testing.TB, s *scene.Scene, only ...string) *report.Report {
	t.Helper()
	r, err := verify.Run(s.Plan, s.Snapshot(), verify.Options{Now: scene.Time, Only: only})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestOnlyAJobThatAsksForMovesListsThem(t *testing.T) {
	s := scene.New(t, generate.Spec{Hosts: 8, Rails: 4, Radix: 16}, nil)
	for rail := range 4 {
		s.Cross(rail, 4+rail)
	}
	s.Cross(16, 17)
	r := judged(t, s)
	moves := map[string]int{}
	for i, job := range New(r, render.Options{}).jobs {
		moves[r.Fixes[i].Pattern] = len(job.Moves)
	}
	if want := map[string]int{"device-swap": 0, "swap": 2}; !maps.Equal(moves, want) {
		t.Errorf("the jobs list %v moves, want %v", moves, want)
	}
}
