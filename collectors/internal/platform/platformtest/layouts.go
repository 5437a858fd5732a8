// Package platformtest holds the tests that every switch with a command line of its own must pass.
// A platform's own tests call them, and keep the outputs in their testdata.
package platformtest

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// fixture is one command's output, written for these tests, and the facts that it holds.
type fixture struct{ layout, command, text, facts string }

// suite is a platform with its fixtures.
type suite struct {
	*fact.Platform
	fixtures []fixture
}

// load reads testdata/layouts.txtar, in which each "LAYOUT: COMMAND" is followed by its "facts".
func load(t testing.TB, p *fact.Platform) suite {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := suite{Platform: p}
	for pair := range slices.Chunk(archive.Files, 2) {
		layout, command, _ := strings.Cut(pair[0].Name, ": ")
		s.fixtures = append(s.fixtures, fixture{p.Name + "-" + layout, command, string(pair[0].Data), string(pair[1].Data)})
	}
	return s
}

func (s suite) each(t *testing.T, test func(*testing.T, fixture)) {
	t.Helper()
	for _, f := range s.fixtures {
		t.Run(f.layout, func(t *testing.T) { test(t, f) })
	}
}

func (s suite) replyTo(t *testing.T, command string) string {
	t.Helper()
	i := slices.IndexFunc(s.fixtures, func(f fixture) bool { return f.command == command })
	if i < 0 {
		t.Fatalf("%q has no fixture", command)
	}
	return s.fixtures[i].text
}

// read tries the layouts of every such switch, so that one that takes another's output is found out.
// The layout is empty if none knows the output.
func read(in fact.Input) (layout string, reading *snapshot.Reading, err error) {
	for _, p := range platform.All() {
		if !p.HasCLI() {
			continue
		}
		name, readings, err := facttest.Parse(p.Formats, in)
		if err != nil {
			return name, nil, err
		}
		if name != "" {
			return name, readings[0], nil
		}
	}
	return "", nil, nil
}

func mustRead(t *testing.T, in fact.Input) (string, *snapshot.Reading) {
	t.Helper()
	layout, reading, err := read(in)
	if reading == nil {
		t.Fatalf("layout %q gave no reading: %v", layout, err)
	}
	return layout, reading
}

// Layouts holds a platform to the outputs and facts of its testdata/layouts.txtar.
func Layouts(t *testing.T, p *fact.Platform) {
	s := load(t, p)
	t.Run("each output gives its facts", s.givesItsFacts)
	t.Run("every layout has a fixture", s.hasEveryLayout)
	t.Run("every command reads live as it does saved", s.readsLiveAsSaved)
	t.Run("every command only reads", s.onlyReads)
	t.Run("an error is never an empty table", s.refusesErrors)
	t.Run("a command about some ports proves no absence", s.knowsFilters)
	t.Run("no other platform detects it", s.isDetectedOnce)
	t.Run("output cut short invents nothing", func(t *testing.T) {
		s.each(t, func(t *testing.T, f fixture) { checkCuts(t, f.text, f.command, 1) })
	})
}

func (s suite) givesItsFacts(t *testing.T) {
	s.each(t, func(t *testing.T, f fixture) {
		layout, reading := mustRead(t, fact.Input{Text: f.text, Command: f.command})
		if layout != f.layout || reading.System.Platform != s.Name {
			t.Fatalf("read as %s of %s", layout, reading.System.Platform)
		}
		facttest.Check(t, reading, f.facts)
	})
}

func (s suite) hasEveryLayout(t *testing.T) {
	for _, layout := range s.Formats {
		if !slices.ContainsFunc(s.fixtures, func(f fixture) bool { return f.layout == layout.Name }) {
			t.Errorf("%s has none", layout.Name)
		}
	}
}

func (s suite) readsLiveAsSaved(t *testing.T) {
	for _, command := range s.Commands {
		text := s.replyTo(t, command.Run)
		_, saved := mustRead(t, fact.Input{Text: text, Command: command.Run})
		live, err := command.Parse(fact.Input{Text: strings.TrimSuffix(text, "\n")})
		if err != nil || !reflect.DeepEqual(live[0], saved) {
			t.Errorf("%q reads otherwise live: %v", command.Run, err)
			continue
		}
		for _, table := range command.Gives.Of(&saved.Tables) {
			if !command.Optional && table.State != snapshot.Complete {
				t.Errorf("%q gives a %s table", command.Run, table.State)
			}
		}
	}
}

func (s suite) onlyReads(t *testing.T) {
	reads := regexp.MustCompile(`^(show|display|info from state) [a-z *-]+( \| (json|json-print|as json|display xml|display-xml|no-more))*$`)
	for _, command := range append(slices.Clone(s.Commands), fact.Command{Run: s.Probe}) {
		if !reads.MatchString(command.Run) {
			t.Errorf("%q", command.Run)
		}
	}
}

var errorTexts = []string{
	"", "\n\n", "% Invalid input", "% LLDP is not enabled", "   ^\nsyntax error, expecting <command>.",
	"Error: Unrecognized command found at '^' position.", "ERROR: No neighbour information", "{}", "Permission denied.",
	`{"errors": ["Invalid input (at token 1: 'lldp')"]}`,
	"<rpc-reply>\n<lldp-neighbors-information>\n<xnm:warning><message>lldp is not running</message></xnm:warning>\n" +
		"</lldp-neighbors-information>\n</rpc-reply>",
	"<rpc-reply>\n<lldp-neighbors-information/>\n" +
		"<rpc-error><error-message>permission denied</error-message></rpc-error>\n</rpc-reply>",
}

func (s suite) refusesErrors(t *testing.T) {
	for _, text := range errorTexts {
		for _, command := range s.Commands {
			if _, err := command.Parse(fact.Input{Text: text}); err == nil {
				t.Errorf("%q took %q for a reply", command.Run, text)
			}
		}
	}
}

func (s suite) knowsFilters(t *testing.T) {
	s.each(t, func(t *testing.T, f fixture) {
		for _, filter := range []string{" interface 1/1", " | include gpu"} {
			_, reading := mustRead(t, fact.Input{Text: f.text, Command: f.command + filter})
			for _, table := range fact.AllTables.Of(&reading.Tables) {
				if table.State == snapshot.Complete {
					t.Errorf("complete with %q", filter)
				}
			}
		}
	})
}

func (s suite) isDetectedOnce(t *testing.T) {
	banner := s.replyTo(t, s.Probe)
	for _, other := range platform.All() {
		if got := other.Detect(banner); got != (other == s.Platform) {
			t.Errorf("%s says %t", other.Name, got)
		}
	}
}

// Fuzz reaches each of a platform's parsers by its number, whether or not the text would be recognised.
func Fuzz(f *testing.F, p *fact.Platform) {
	for _, seed := range load(f, p).fixtures {
		number := slices.IndexFunc(p.Formats, func(l fact.Format) bool { return l.Name == seed.layout })
		f.Add(uint8(number), seed.text, seed.command)
	}
	f.Fuzz(func(t *testing.T, number uint8, text, command string) {
		layout, in := p.Formats[int(number)%len(p.Formats)], fact.Input{Text: text, Command: command}
		layout.Recognise(in)
		readings, err := layout.Parse(in)
		if err != nil {
			return
		}
		if _, err := json.Marshal(readings); err != nil {
			t.Fatalf("the reading cannot be saved: %v", err)
		}
		if slices.ContainsFunc(readings[0].Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == "" }) {
			t.Fatal("a neighbour has no local port")
		}
	})
}

// LongOutput parses every fixture repeated. Bytes per second stay level if no parser is quadratic.
func LongOutput(b *testing.B, p *fact.Platform) {
	for _, times := range []int{200, 2000} {
		b.Run(strconv.Itoa(times), func(b *testing.B) {
			var inputs []fact.Input
			size := 0
			for _, f := range load(b, p).fixtures {
				inputs = append(inputs, fact.Input{Text: strings.Repeat(f.text, times), Command: f.command})
				size += len(f.text) * times
			}
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, in := range inputs {
					_, _, _ = read(in)
				}
			}
		})
	}
}
