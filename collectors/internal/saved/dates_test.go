package saved

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestCopiedFilesTakeTheDateOfTheirFolder(t *testing.T) {
	logOf := func(day string) string { return "Script started on " + day + " 03:00:00+00:00\n" + lldp("gpu01") }
	root := files{
		"copied/leaf01.txt": logOf("2020-05-04"), "copied/leaf02.txt": lldp("gpu02"), "copied/leaf03.txt": lldp("gpu03"),
		"mixed/leaf04.txt": logOf("2020-05-04"), "mixed/leaf05.txt": logOf("2020-06-01"), "mixed/leaf06.txt": lldp("gpu06"),
		"undated/leaf07.txt": lldp("gpu07"),
	}.write(t)
	copiedAt, addedAt := time.Date(2020, 7, 1, 12, 0, 0, 0, time.UTC), time.Date(2020, 7, 3, 12, 0, 0, 0, time.UTC)
	paths, _ := filepath.Glob(filepath.Join(root, "*", "*"))
	for _, path := range paths {
		at := copiedAt
		if filepath.Base(path) == "leaf03.txt" {
			at = addedAt
		}
		if err := os.Chtimes(path, at, at); err != nil {
			t.Fatal(err)
		}
	}
	results, err := Read(t.Context(), []string{root}, Options{Limits: DefaultLimits})
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]time.Time{}
	for _, r := range results[0].Readings {
		got[r.FiledAs] = r.Time
	}
	logged := time.Date(2020, 5, 4, 3, 0, 0, 0, time.UTC)
	for device, want := range map[string]time.Time{
		"leaf01": logged, "leaf02": logged, "leaf03": addedAt, "leaf06": copiedAt, "leaf07": copiedAt,
	} {
		if !got[device].Equal(want) {
			t.Errorf("%s was read at %v, want %v", device, got[device], want)
		}
	}
}

func TestDateAtTop(t *testing.T) {
	local := time.Date(2025, 11, 3, 14, 5, 9, 0, time.Local)
	for text, want := range map[string]time.Time{
		"# A sweep\n# Running timestamp : 2025-11-03 14:05:09 CST +0800\n": time.Date(2025, 11, 3, 6, 5, 9, 0, time.UTC),
		"Script started on Mon 03 Nov 2025 02:05:09 PM UTC\r\n":            time.Date(2025, 11, 3, 14, 5, 9, 0, time.UTC),
		"Script started on Mon Nov  3 14:05:09 2025\n":                     local,
		"[2025-11-03 14:05:09.120] leaf01#show lldp neighbors\n":           local,
		"2025/11/03 14:05:09: leaf01#\n":                                   local,
		"[14:05:09] leaf01#\n":                                             {},
		"leaf01#show version\nBuilt 2025-11-03 14:05:09\n":                 {},
	} {
		if got := dateAtTop(text); !got.Equal(want) {
			t.Errorf("%q is of %v, want %v", text, got, want)
		}
	}
}
