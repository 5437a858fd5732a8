// Package facttest lets the parsers' tests state what a reading holds in a few words.
package facttest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Corpus reads a file of the corpus, which lies beside the repository.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(CorpusFolder(t), name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// CorpusFolder skips the test where there is no corpus.
func CorpusFolder(t testing.TB) string {
	t.Helper()
	folder := filepath.Join(repository(t), "..", "shared", "corpus")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the corpus of real device output is not at ../shared/corpus")
	}
	return folder
}

// repository is the nearest folder above the test's own that holds go.mod.
func repository(t testing.TB) string {
	t.Helper()
	const deepest = 8
	folder := "."
	for range deepest {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Join(folder, "..")
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Check compares a reading, as its file would hold it, with lines of facts:
//
//	system.model=7050; ports.#=3              of the reading
//	Ethernet1> oper=up; counters.rx_bytes.value=7    of a port
//	Ethernet1< system_name=spine01            of a port's first neighbour
//
// Nothing after the equals sign means unknown. Fractions are compared to four digits.
func Check(t testing.TB, reading *snapshot.Reading, facts string) {
	t.Helper()
	data, err := json.Marshal(reading)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.TrimSpace(facts)) {
		line = strings.TrimSpace(line)
		subject := gjson.ParseBytes(data)
		if port, rest, ok := strings.Cut(line, "> "); ok && !strings.Contains(port, "=") {
			subject, line = subject.Get(`ports.#(name=="`+port+`")`), port+": "+rest
		} else if port, rest, ok := strings.Cut(line, "< "); ok && !strings.Contains(port, "=") {
			subject, line = subject.Get(`neighbors.#(local_port=="`+port+`")`), port+": "+rest
		} else {
			line = "reading: " + line
		}
		name, line, _ := strings.Cut(line, ": ")
		if !subject.Exists() {
			t.Errorf("%s is missing", name)
			continue
		}
		for claim := range strings.SplitSeq(line, "; ") {
			path, want, _ := strings.Cut(claim, "=")
			value := subject.Get(path)
			got := value.String()
			if value.Type == gjson.Number && strings.ContainsAny(value.Raw, ".e") {
				got = strconv.FormatFloat(value.Num, 'g', 4, 64)
			}
			if got != want {
				t.Errorf("%s: %s is %q, want %q", name, path, got, want)
			}
		}
	}
}
