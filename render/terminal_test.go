package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

func TestTerminalLeadsWithTheVerdictAndThenTheWork(t *testing.T) {
	s := scene.Small(t, nil)
	crossed, missing := s.Plan.Links[0], s.Plan.Links[2]
	for lang, words := range map[string][]string{
		"en": {"FAIL  13 of 16 cables right · 2 miswired · 1 down\n", "\nRack ", "swap"},
		"zh": {"通过", "\n机柜 "},
	} {
		text := scene.Written(t, Terminal, judged(t, s), Options{Lang: lang})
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
	r := judged(t, scene.Small(t, nil))
	plain, coloured := scene.Written(t, Terminal, r, Options{}), scene.Written(t, Terminal, r, Options{Color: true})
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); coloured == plain || stripped != plain {
		t.Errorf("plain:\n%s\ncoloured:\n%q", plain, coloured)
	}
}

func TestTerminalCountsWhatItDoesNotList(t *testing.T) {
	const jobs = 60
	s := scene.New(t, generate.Spec{Hosts: 64, Rails: 8, Radix: 64}, nil)
	for i := range jobs {
		s.Cross(8*i+i%7, 8*i+7)
	}
	r, numbered := judged(t, s), regexp.MustCompile(`(?m)^ +\d+\. `)
	for all, want := range map[bool]int{false: jobsListed, true: jobs} {
		text := scene.Written(t, Terminal, r, Options{All: all})
		if got := len(numbered.FindAllString(text, -1)); got != want || strings.Contains(text, "20 more") == all {
			t.Errorf("with All %t, %d of %d jobs are listed, want %d:\n%s", all, got, len(r.Fixes), want, text)
		}
	}
}

func TestTerminalKeepsNamesAsText(t *testing.T) {
	text := scene.Written(t, Terminal, judged(t, scene.Small(t, scene.HostileName)), Options{})
	if strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, scene.ShownHostile) {
		t.Errorf("%q", text)
	}
}

func TestTheTerminalNamesEvidenceOtherThanLLDP(t *testing.T) {
	r := judged(t, scene.Small(t, nil))
	r.Cables[0].Evidence, r.Cables[1].Evidence = "mac-table", "mac-table"
	if text := scene.Written(t, Terminal, r, Options{}); !strings.Contains(text, "2 cables were seen by MAC table") {
		t.Error(text)
	}
}

func TestUsualGapsShareTheLastLine(t *testing.T) {
	gaps := []report.NotChecked{
		{Reason: "not-asked", Message: message.Verbatim("gpu01 was not read"), Brief: message.Verbatim("1 device")},
		{Reason: "no-host-dump", Message: message.Verbatim("gpu02 gave no dump"), Brief: message.Verbatim("1 host")},
		{Reason: "flat-tree", Message: message.Verbatim("gpu03 is virtual")},
	}
	const lastLine = "\nCovers: cabling. Not read: 1 device and 1 host; --all names them.\n"
	for name, c := range map[string]struct {
		status     report.Status
		all, brief bool
	}{
		"every cable seen":   {status: report.OK, brief: true},
		"with --all":         {status: report.OK, all: true},
		"a cable unverified": {status: report.Unverified},
	} {
		r := judged(t, scene.Small(t, nil))
		r.Covers, r.NotChecked, r.Cables[0].Status = message.Verbatim("cabling"), gaps, c.status
		text := scene.Written(t, Terminal, r, Options{All: c.all})
		listed := strings.Contains(text, "gpu01 was not read") && strings.Contains(text, "gpu02 gave no dump")
		if strings.HasSuffix(text, lastLine) != c.brief || listed == c.brief || !strings.Contains(text, "gpu03 is virtual") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestTheLastLineCountsALongListOfChecks(t *testing.T) {
	r := judged(t, scene.Small(t, nil))
	r.NotChecked, r.Covers, r.Coverage = nil, message.Verbatim("every check"), nil
	for i, title := range strings.Fields("none a b c d e f") {
		r.Coverage = append(r.Coverage, report.Coverage{Title: message.Verbatim(title), Checked: i})
	}
	for all, want := range map[bool]string{false: "a, b, c, d and 2 more checks; --all names them.", true: "every check"} {
		if text := scene.Written(t, Terminal, r, Options{All: all}); !strings.HasSuffix(text, "\nCovers: "+want+"\n") {
			t.Errorf("want %q:\n%s", want, text)
		}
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
