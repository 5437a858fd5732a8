package site

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/verify/report"
)

func putFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, path string) Site {
	t.Helper()
	s, err := Load(path, "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func TestPathsAreRelativeToTheSiteFile(t *testing.T) {
	elsewhere := filepath.Join(t.TempDir(), "devices.csv")
	path := putFile(t, "plan: plans/hall.xlsx\ninventory: '"+elsewhere+"'\nprofile: acceptance\n")
	s := load(t, path)
	want := []string{filepath.Join(filepath.Dir(path), "plans", "hall.xlsx"), elsewhere, "acceptance", ""}
	if diff := cmp.Diff(want, []string{s.Plan, s.Inventory, s.Profile, s.Waivers}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestProfileOverridesTheSiteAndTheSiteTheDefaults(t *testing.T) {
	s := load(t, putFile(t, "limits: {new_errors: 5000, flaps_per_day: 9}\n"))
	got, err := s.LoadProfile(putFile(t, "acceptance: true\nlimits: {new_errors: 100}\n"))
	if err != nil {
		t.Fatal(err)
	}
	limits := report.DefaultLimits()
	limits.NewErrors, limits.FlapsPerDay = 100, 9
	if diff := cmp.Diff(report.Profile{Acceptance: true, Limits: &limits}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The first release read these spellings, so users may have stored them.
func TestLimitsTakeEverySpellingOfANumber(t *testing.T) {
	got := load(t, putFile(t, "limits: {max_age_hours: .inf, new_errors: 0x10, flaps_per_day: 1_000}\n")).Limits
	if !math.IsInf(got.MaxAgeHours, 1) || got.NewErrors != 16 || got.FlapsPerDay != 1000 {
		t.Errorf("the limits are %+v", got)
	}
}

func TestUnusableLimitsAreRefused(t *testing.T) {
	for _, limit := range []string{"flaps_per_day: 0", "rx_margin_db: -1", "pre_fec_ber_fail: 1"} {
		path := putFile(t, "limits: {"+limit+"}\n")
		s := load(t, path)
		_, err := s.LoadProfile("default")
		wantError(t, err, path, "limits")
	}
}

func TestWaiverLastsUntilTheEndOfItsDay(t *testing.T) {
	s := load(t, "")
	got, err := s.LoadWaivers(putFile(t, "waivers:\n  - {id: down@a, reason: 0123, expires: 2030-06-30}\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := []report.Waiver{{ID: "down@a", Reason: "0123", Expires: time.Date(2030, 6, 30, 23, 59, 59, 0, time.UTC)}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSiteFileIsReadInTheEncodingThatItNames(t *testing.T) {
	path := putFile(t, "cover: {project: Caf\xe9}\nencoding: 'windows-1252'\n")
	if s := load(t, path); s.Cover.Project != "Café" || len(s.Recoded()) != 1 {
		t.Errorf("the project is %q, and %v were recoded", s.Cover.Project, s.Recoded())
	}
	if s, err := Load(path, "windows-1251"); err != nil || s.Cover.Project != "Cafй" || s.Encoding != "windows-1251" {
		t.Errorf("with the flag, the project is %q and the encoding %q: %v", s.Cover.Project, s.Encoding, err)
	}
}

func TestBadSiteFilesAreRefused(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"plan: a.csv\nplans: b.csv\n", "line 2"},
		{"format: railcheck-site/2\nnew_key: 1\n", "railcheck-site/2"},
		{"plan: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), "32"},
		{"plan: " + strings.Repeat("[", 100_000), "line 1"},
		{"encoding: klingon\n", "klingon"},
		{strings.Repeat("#\n", maxFileBytes), "8 MiB"},
	} {
		path := putFile(t, test.text)
		_, err := Load(path, "")
		wantError(t, err, path, test.want)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("format: railcheck-site/1\nplan: plan.csv\nlimits: {new_errors: 3}\naliases:\n  - {port: rail0, interface: eth1}\n")
	f.Add("cover: &a {project: x}\nlimits:\n  <<: *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		var s Site
		err := decodeYAML("railcheck-site/1", []byte(text), &s)
		if err == nil && s.Format != "" && !strings.HasSuffix(s.Format, "1") {
			t.Errorf("format %q was accepted", s.Format)
		}
	})
}
