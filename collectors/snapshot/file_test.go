package snapshot_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// version1 is a file as the first release wrote it. Users keep such files, so it is never edited.
func version1(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func written(t testing.TB, s *snapshot.Snapshot) string {
	t.Helper()
	var out strings.Builder
	if err := s.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestVersion1IsReadAndWrittenWithoutLoss(t *testing.T) {
	stored := version1(t)
	for name, file := range map[string]string{
		"plain": stored, "gzip": gzipped(stored), "saved by Notepad": "\ufeff" + strings.ReplaceAll(stored, "\n", "\r\n"),
		"with no format":    strings.Replace(stored, `"format":"railcheck-snapshot/1",`, "", 1),
		"with unknown keys": strings.NewReplacer(`"readings"`, `"later":[1],"readings"`, `"clock"`, `"colour":"red","clock"`).Replace(stored),
	} {
		s, err := snapshot.Read(strings.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(stored, written(t, s)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if c := s.Readings[0].Ports[0].Counters; !c.CRCErrors.Known() || c.TxErrors.Known() {
			t.Errorf("%s: zero and unknown are confused in %+v", name, c)
		}
	}
}

func TestAFailureKeepsItsWordsInBothLanguages(t *testing.T) {
	why := message.New("saved.too-deep", "limit", 6)
	file := written(t, &snapshot.Snapshot{Readings: []*snapshot.Reading{{Failure: &snapshot.Failure{Cause: snapshot.CauseTooLarge, Message: why}}}})
	s, err := snapshot.Read(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for _, lang := range []string{"en", "zh"} {
		if got := s.Readings[0].Failure.Message.In(lang); got != why.In(lang) {
			t.Errorf("got %q, want %q", got, why.In(lang))
		}
	}
}

func TestRefusals(t *testing.T) {
	stored := version1(t)
	packed := []byte(gzipped(stored))
	packed[len(packed)-6] ^= 1
	for file, words := range map[string]string{
		`{"format":"railcheck-snapshot/2","readings":{"of":"another shape"}}`: "version 2, and this release reads up to version 1",
		`{"format":"railcheck-report/1"}`:                                     "not a railcheck snapshot",
		`{}`:                                                                  "not a railcheck snapshot",
		`[]`:                                                                  "not a railcheck snapshot",
		stored + stored:                                                       "not a railcheck snapshot",
		strings.Replace(stored, `"clock":"content"`, `"ports":[{"oper":"sideways"}]`, 1): `reading 2 of the snapshot: "sideways"`,
		string(packed): "damaged",
	} {
		if _, err := snapshot.Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%.60q gives %v, want %q", file, err, words)
		}
	}
}

func TestASnapshotCutShortIsRefused(t *testing.T) {
	stored := strings.TrimSpace(version1(t))
	for _, file := range []string{stored, gzipped(stored)} {
		for end := range len(file) {
			if _, err := snapshot.Read(strings.NewReader(file[:end])); err == nil {
				t.Fatalf("%d of %d bytes were taken for a snapshot", end, len(file))
			}
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestAnEndlessValueIsRefused(t *testing.T) {
	_, err := snapshot.Read(io.MultiReader(strings.NewReader(`{"readings":[{"name":"`), endless('a')))
	if err == nil || !strings.Contains(err.Error(), "past a limit") {
		t.Error(err)
	}
}

func TestASmallSnapshotCannotTakeMuchMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for _, c := range []struct{ start, item, words string }{
		{`{"ports":[`, `{},`, "one object in 16 bytes"},
		{`{"ports":[`, `null ,`, "one object in 16 bytes"},
		{`{"ports":[`, `0,`, "reading 1"},
		{`{"ports":[`, `{"name":"the same port every time"},`, "200 times its size"},
		{``, `{"name":"nothing else"},`, "one reading in 64 bytes"},
	} {
		file := gzipped(`{"readings":[`+c.start) + strings.Repeat(gzipped(strings.Repeat(c.item, 100_000)), 1000)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := snapshot.Read(strings.NewReader(file))
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.words) || spent > 512 {
			t.Errorf("%s: got %v after allocating %d MiB, want %q", c.item, err, spent, c.words)
		}
	}
}

func TestOverlayKeepsWhatTheNewerDoesNotKnow(t *testing.T) {
	count := func(n uint64) snapshot.Counter { return snapshot.Counter{Value: n, Bits: 64} }
	older := snapshot.Port{
		Name: "swp1", MTU: 9216, Oper: snapshot.Down, Counters: &snapshot.Counters{CRCErrors: count(5), RxBytes: count(1)},
		Optic: &snapshot.Optic{Serial: "old", Part: "EX-400"},
	}
	got := older.Overlay(snapshot.Port{Oper: snapshot.Up, Counters: &snapshot.Counters{CRCErrors: count(0)}, Optic: &snapshot.Optic{Serial: "new"}})
	want := snapshot.Port{
		Name: "swp1", MTU: 9216, Oper: snapshot.Up, Counters: &snapshot.Counters{CRCErrors: count(0), RxBytes: count(1)},
		Optic: &snapshot.Optic{Serial: "new"},
	}
	if diff := cmp.Diff(want, got); diff != "" || older.Counters.CRCErrors.Value != 5 {
		t.Errorf("%s\nolder: %+v", diff, older.Counters)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1(f))
	f.Add(gzipped(version1(f)))
	f.Fuzz(func(t *testing.T, file string) {
		s, err := snapshot.Read(strings.NewReader(file))
		if err != nil {
			return
		}
		if again, err := snapshot.Read(strings.NewReader(written(t, s))); err != nil || len(again.Readings) != len(s.Readings) {
			t.Errorf("what was read cannot be read back: %v", err)
		}
	})
}
