package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
)

func TestTerminalLeadsWithTheVerdictAndThenTheWork(t *testing.T) {
	s := smallScene(t, nil)
	crossed, missing := s.plan.Links[0], s.plan.Links[2]
	for lang, words := range map[string][]string{
		"en": {"FAIL  13 of 16 cables right · 2 miswired · 1 down\n", "\nRack ", "swap"},
		"zh": {"通过", "\n机柜 "},
	} {
		text := written(t, Terminal, s.report(t), Options{Lang: lang})
		for _, word := range append(words, " 1. ", " 2. ", crossed.A.Device, crossed.Label, missing.Label) {
			if !strings.Contains(text, word) {
				t.Errorf("%s lacks %q:\n%s", lang, word, text)
			}
		}
		if first, _, _ := strings.Cut(text, "\n"); !strings.Contains(first+"\n", words[0]) || strings.Contains(text, " 3. ") {
			t.Errorf("%s: want the verdict first, and two jobs:\n%s", lang, text)
		}
	}
}

func TestTerminalColourChangesNoWord(t *testing.T) {
	r := smallScene(t, nil).report(t)
	plain, coloured := written(t, Terminal, r, Options{}), written(t, Terminal, r, Options{Color: true})
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); coloured == plain || stripped != plain {
		t.Errorf("plain:\n%s\ncoloured:\n%q", plain, coloured)
	}
}

func TestTerminalCountsWhatItDoesNotList(t *testing.T) {
	const jobs = 60
	s := newScene(t, plan.Spec{Hosts: 64, Rails: 8, Radix: 64}, nil)
	for i := range jobs {
		s.cross(8*i+i%7, 8*i+7)
	}
	r, numbered := s.report(t), regexp.MustCompile(`(?m)^ +\d+\. `)
	for all, want := range map[bool]int{false: jobsListed, true: jobs} {
		text := written(t, Terminal, r, Options{All: all})
		if got := len(numbered.FindAllString(text, -1)); got != want || strings.Contains(text, "20 more") == all {
			t.Errorf("with All %t, %d of %d jobs are listed, want %d:\n%s", all, got, len(r.Fixes), want, text)
		}
	}
}

func TestTerminalKeepsNamesAsText(t *testing.T) {
	text := written(t, Terminal, smallScene(t, hostileName).report(t), Options{})
	if strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, shownHostile) {
		t.Errorf("%q", text)
	}
}

func TestTheTerminalNamesEvidenceOtherThanLLDP(t *testing.T) {
	r := smallScene(t, nil).report(t)
	r.Cables[0].Evidence, r.Cables[1].Evidence = "mac-table", "mac-table"
	if text := written(t, Terminal, r, Options{}); !strings.Contains(text, "2 cables were seen by MAC table") {
		t.Error(text)
	}
}
