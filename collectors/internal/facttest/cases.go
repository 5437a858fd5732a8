package facttest

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// A sample is a section of a txtar file: "-- FILE --" or "-- FILE $ COMMAND --", the output, a line "=> FORMAT", and
// the facts that Check takes. For output that must be refused, the last line is "=> error: WORDS".
// A section with no output is of that file in the corpus.
type sample struct {
	fact.Input
	name, want string
}

func samples(t testing.TB, file string) []sample {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	var all []sample
	for _, section := range archive.Files {
		name, command, _ := strings.Cut(section.Name, " $ ")
		text, want, _ := strings.Cut(string(section.Data), "=> ")
		all = append(all, sample{fact.Input{Text: text, Command: command, File: path.Base(name)}, name, want})
	}
	return all
}

// Parse reads a piece by the first of the formats that knows it. The name is empty if none does.
func Parse(formats []fact.Format, in fact.Input) (name string, readings []*snapshot.Reading, err error) {
	for _, f := range formats {
		if f.Recognise(in) {
			readings, err = f.Parse(in)
			return f.Name, readings, err
		}
	}
	return "", nil, nil
}

// Samples checks each sample of a file in testdata.
func Samples(t *testing.T, formats []fact.Format, file string) {
	for _, s := range samples(t, file) {
		t.Run(s.name, func(t *testing.T) {
			if s.Text == "" {
				s.Text = Corpus(t, s.name)
			}
			name, readings, err := Parse(formats, s.Input)
			want, facts, _ := strings.Cut(s.want, "\n")
			words, refused := strings.CutPrefix(want, "error: ")
			switch {
			case want == "unknown" && name == "":
			case refused && err != nil && strings.Contains(err.Error(), words):
			case err != nil || name != want || len(readings) != 1:
				t.Fatalf("read as %q: %d readings, error %v; want %s", name, len(readings), err, want)
			default:
				Check(t, readings[0], facts)
			}
		})
	}
}

// Labelled compares the neighbours of each sample in a folder of the corpus with its .want.tsv.
func Labelled(t *testing.T, formats []fact.Format, folder string) {
	files, err := os.ReadDir(filepath.Join(CorpusFolder(t), folder))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		name := path.Join(folder, file.Name())
		labels, err := os.ReadFile(filepath.Join(CorpusFolder(t), strings.TrimSuffix(name, path.Ext(name))+".want.tsv"))
		if err != nil {
			continue
		}
		t.Run(file.Name(), func(t *testing.T) {
			_, readings, err := Parse(formats, fact.Input{Text: Corpus(t, name)})
			if err != nil || len(readings) != 1 {
				t.Fatalf("%d readings, error %v", len(readings), err)
			}
			var got, want []string
			for _, row := range strings.Split(strings.TrimRight(string(labels), "\n"), "\n")[1:] {
				want = append(want, strings.ToLower(strings.Join(strings.Split(row, "\t")[:3], "|")))
			}
			for _, n := range readings[0].Neighbors {
				got = append(got, strings.ToLower(n.LocalPort+"|"+n.SystemName+"|"+n.PortID))
			}
			if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// Cuts cuts each sample short at every byte. What is left may name no peer that the whole does not,
// and may give no port another state or speed.
func Cuts(t *testing.T, formats []fact.Format, file string) {
	for _, s := range samples(t, file) {
		_, whole, _ := Parse(formats, s.Input)
		for in := s.Input; len(whole) == 1 && in.Text != ""; {
			in.Text = in.Text[:len(in.Text)-1]
			if _, cut, _ := Parse(formats, in); len(cut) == 1 && !within(cut[0], whole[0]) {
				t.Fatalf("%s, cut after %q, gives %+v", s.name, in.Text[max(0, len(in.Text)-60):], *cut[0])
			}
		}
	}
}

func within(part, whole *snapshot.Reading) bool {
	for _, n := range part.Neighbors {
		if !slices.ContainsFunc(whole.Neighbors, func(w snapshot.Neighbor) bool {
			return n.LocalPort == w.LocalPort && n.PortID == w.PortID && n.SystemName == w.SystemName
		}) {
			return false
		}
	}
	for _, p := range part.Ports {
		if !slices.ContainsFunc(whole.Ports, func(w snapshot.Port) bool {
			stateFits := p.Oper == 0 || p.Oper == w.Oper
			speedFits := p.SpeedMbps == 0 || w.SpeedMbps == 0 || p.SpeedMbps == w.SpeedMbps
			return p.Name == w.Name && stateFits && speedFits
		}) {
			return false
		}
	}
	return true
}

// FuzzFormats gives any text to every parser that knows it, seeded with a file's samples.
// Whatever is read must fit into a snapshot, which a NaN or an infinity would not.
func FuzzFormats(f *testing.F, formats []fact.Format, file string) {
	for _, s := range samples(f, file) {
		f.Add(s.Text, s.Command, s.File)
	}
	f.Fuzz(func(t *testing.T, text, command, file string) {
		in := fact.Input{Text: text, Command: command, File: file}
		for _, layout := range formats {
			if !layout.Recognise(in) {
				continue
			}
			readings, err := layout.Parse(in)
			if err == nil && len(readings) == 0 {
				t.Errorf("%s gave neither a reading nor an error", layout.Name)
			}
			if _, err := json.Marshal(readings); err != nil {
				t.Errorf("%s: %v", layout.Name, err)
			}
		}
	})
}

// Finished gives a platform's formats with fact.Finish after each parser, as every source applies it.
func Finished(p *fact.Platform) []fact.Format {
	formats := slices.Clone(p.Formats)
	for i, format := range p.Formats {
		formats[i].Parse = func(in fact.Input) ([]*snapshot.Reading, error) {
			readings, err := format.Parse(in)
			for _, reading := range readings {
				fact.Finish(reading, p)
			}
			return readings, err
		}
	}
	return formats
}
