package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

const encodingNotice = "is not UTF-8, so it was read as "

func putEncoded(t *testing.T, path, text string, in encoding.Encoding) string {
	t.Helper()
	encoded, err := in.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return putFile(t, path, encoded)
}

// samplePlanWithRack is the text of the sample plan, with rack B11 renamed.
func samplePlanWithRack(t *testing.T, rack string) string {
	t.Helper()
	text, err := os.ReadFile(samplePlan)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "B11", rack)
}

func wantOneNotice(t *testing.T, stderr, name string) {
	t.Helper()
	if strings.Count(stderr, encodingNotice) != 1 || !strings.Contains(stderr, encodingNotice+name) {
		t.Errorf("want one notice of %s in:\n%s", name, stderr)
	}
}

func TestPlanInAnotherEncodingOpensWhole(t *testing.T) {
	t.Parallel()
	siteFile := putFile(t, filepath.Join(t.TempDir(), "site.yaml"), "encoding: windows-1252\n")
	for _, test := range []struct {
		rack, name string
		in         encoding.Encoding
		flags      []string
	}{
		{"機房A", "GB18030", simplifiedchinese.GBK, nil},
		{"Größe é", "windows-1252", charmap.Windows1252, []string{"--encoding", "windows-1252"}},
		{"Größe é", "windows-1252", charmap.Windows1252, []string{"--site", siteFile}},
		{"Зал 1", "koi8-r", charmap.KOI8R, []string{"--site", siteFile, "--encoding", "koi8-r"}},
	} {
		text, path := samplePlanWithRack(t, test.rack), filepath.Join(t.TempDir(), "plan.csv")
		convert := append([]string{"plan", "convert", path}, test.flags...)

		putFile(t, path, text)
		want, stderr := runInProcess(t, exitPass, convert...)
		if !strings.Contains(want, test.rack) || stderr != "" {
			t.Fatalf("with %v, the plan in UTF-8 gives:\n%s%s", test.flags, want, stderr)
		}
		putEncoded(t, path, text, test.in)
		got, stderr := runInProcess(t, exitPass, convert...)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("with %v (-UTF-8 +%s):\n%s", test.flags, test.name, diff)
		}
		wantOneNotice(t, stderr, test.name)
	}
}

func TestBundleOfFilesInAnotherEncodingGivesTheSameReport(t *testing.T) {
	t.Parallel()
	in, out := t.TempDir(), t.TempDir()
	planFile := putEncoded(t, filepath.Join(in, "plan.csv"), samplePlanWithRack(t, "Größe"), charmap.Windows1252)
	waivers := putEncoded(t, filepath.Join(in, "waivers.yaml"),
		"waivers: [{id: 'down@leaf02:swp35~spine02:1/3', expires: 2999-01-01, reason: Commandé}]\n", charmap.Windows1252)
	first, stderr := runInProcess(t, exitFail, "verify", planFile, sampleToday, "--waivers", waivers,
		"--encoding", "windows-1252", "--out", out, "--raw", "--format", "json")
	wantOneNotice(t, stderr, "windows-1252")
	if !strings.Contains(first, `"Größe"`) || !strings.Contains(first, `"Commandé"`) {
		t.Errorf("the report lacks the rack or the waiver's reason:\n%s", first)
	}
	// The bundle holds the text as it was decoded, so it needs no flag.
	for _, flags := range [][]string{nil, {"--encoding", "windows-1252"}} {
		args := append([]string{"verify", filepath.Join(out, "evidence.zip"), "--format", "json"}, flags...)
		again, _ := runInProcess(t, exitFail, args...)
		if diff := cmp.Diff(first, again); diff != "" {
			t.Errorf("with %v (-first +again):\n%s", flags, diff)
		}
	}
}

func TestEvidenceIsReadInTheEncoding(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, device := range []string{"leaf01", "leaf02"} {
		table := "device,local_port,remote_system,remote_port\n" + device + ",swp1,Größe," + device + "\n"
		putEncoded(t, filepath.Join(folder, device+".csv"), table, charmap.Windows1252)
	}
	for _, command := range []string{"show neighbors", "plan learn", "collect -o -"} {
		stdout, stderr := runInProcess(t, exitPass, append(strings.Fields(command), folder, "--encoding", "windows-1252")...)
		if strings.Count(stdout, "Größe") < 2 {
			t.Errorf("%s lost the neighbour's name:\n%s", command, stdout)
		}
		wantOneNotice(t, stderr, "windows-1252")
	}
}

func TestUnknownEncodingIsRefused(t *testing.T) {
	t.Parallel()
	_, stderr := runInProcess(t, exitCannotRun, "plan", "lint", samplePlan, "--encoding", "ansi")
	if !strings.Contains(stderr, `the encoding "ansi" is not known`) {
		t.Errorf("it said: %s", stderr)
	}
}
