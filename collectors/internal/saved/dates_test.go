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
