package switchos

import (
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var platforms = []*fact.Platform{&EOS, &NXOS, &Junos, &Huawei, &Comware, &SRLinux, &OS10}

// fixture is one command's output, written for these tests, and the facts that it holds.
type fixture struct{ layout, command, text, facts string }

// fixtures reads testdata/PLATFORM.txtar, in which each "LAYOUT: COMMAND" is followed by its "facts".
func fixtures(t testing.TB, p *fact.Platform) []fixture {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", p.Name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	var all []fixture
	for pair := range slices.Chunk(archive.Files, 2) {
		layout, command, _ := strings.Cut(pair[0].Name, ": ")
		all = append(all, fixture{p.Name + "-" + layout, command, string(pair[0].Data), string(pair[1].Data)})
	}
	return all
}

func eachFixture(t *testing.T, test func(*testing.T, *fact.Platform, fixture)) {
	t.Helper()
	for _, p := range platforms {
		for _, f := range fixtures(t, p) {
			t.Run(f.layout, func(t *testing.T) { test(t, p, f) })
		}
	}
}

// read recognises and parses output as a saved file is. The layout is empty if none knows it.
func read(in fact.Input) (layout string, reading *snapshot.Reading, err error) {
	for _, p := range platforms {
		for _, f := range p.Formats {
			if f.Recognise(in) {
				readings, err := f.Parse(in)
				if err != nil {
					return f.Name, nil, err
				}
				return f.Name, readings[0], nil
			}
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

func TestFixtures(t *testing.T) {
	eachFixture(t, func(t *testing.T, p *fact.Platform, f fixture) {
		layout, reading := mustRead(t, fact.Input{Text: f.text, Command: f.command})
		if layout != f.layout || reading.System.Platform != p.Name {
			t.Fatalf("read as %s of %s", layout, reading.System.Platform)
		}
		facttest.Check(t, reading, f.facts)
	})
}

func TestEveryLayoutHasAFixture(t *testing.T) {
	for _, p := range platforms {
		all := fixtures(t, p)
		for _, layout := range p.Formats {
			if !slices.ContainsFunc(all, func(f fixture) bool { return f.layout == layout.Name }) {
				t.Errorf("%s has none", layout.Name)
			}
		}
	}
}

func TestEveryCommandReadsLiveAsItDoesSaved(t *testing.T) {
	for _, p := range platforms {
		all := fixtures(t, p)
		for _, command := range p.Commands {
			i := slices.IndexFunc(all, func(f fixture) bool { return f.command == command.Run })
			if i < 0 {
				t.Errorf("%s: %q has no fixture", p.Name, command.Run)
				continue
			}
			_, saved := mustRead(t, fact.Input{Text: all[i].text, Command: command.Run})
			live, err := command.Parse(fact.Input{Text: strings.TrimSuffix(all[i].text, "\n")})
			if err != nil || !reflect.DeepEqual(live[0], saved) {
				t.Errorf("%s: %q reads otherwise live: %v", p.Name, command.Run, err)
				continue
			}
			for _, table := range command.Gives.Of(&saved.Tables) {
				if !command.Optional && table.State != snapshot.Complete {
					t.Errorf("%s: %q gives a %s table", p.Name, command.Run, table.State)
				}
			}
		}
	}
}

func TestEveryCommandOnlyReads(t *testing.T) {
	reads := regexp.MustCompile(`^(show|display|info from state) [a-z *-]+( \| (json|as json|display xml|display-xml|no-more))*$`)
	for _, p := range platforms {
		for _, command := range append(slices.Clone(p.Commands), fact.Command{Run: p.Probe}) {
			if !reads.MatchString(command.Run) {
				t.Errorf("%s: %q", p.Name, command.Run)
			}
		}
	}
}

func TestAnErrorIsNeverAnEmptyTable(t *testing.T) {
	for _, text := range []string{
		"", "\n\n", "% Invalid input", "% LLDP is not enabled", "   ^\nsyntax error, expecting <command>.",
		"Error: Unrecognized command found at '^' position.", "ERROR: No neighbour information", "{}", "Permission denied.",
		`{"errors": ["Invalid input (at token 1: 'lldp')"]}`,
		"<rpc-reply>\n<lldp-neighbors-information>\n<xnm:warning><message>lldp is not running</message></xnm:warning>\n</lldp-neighbors-information>\n</rpc-reply>",
		"<rpc-reply>\n<lldp-neighbors-information/>\n<rpc-error><error-message>permission denied</error-message></rpc-error>\n</rpc-reply>",
	} {
		for _, p := range platforms {
			for _, command := range p.Commands {
				if _, err := command.Parse(fact.Input{Text: text}); err == nil {
					t.Errorf("%s: %q took %q for a reply", p.Name, command.Run, text)
				}
			}
		}
	}
}

func TestACommandAboutSomePortsProvesNoAbsence(t *testing.T) {
	eachFixture(t, func(t *testing.T, _ *fact.Platform, f fixture) {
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

func TestEachPlatformDetectsOnlyItself(t *testing.T) {
	for _, p := range platforms {
		all := fixtures(t, p)
		banner := all[slices.IndexFunc(all, func(f fixture) bool { return f.command == p.Probe })].text
		for _, other := range platforms {
			if got := other.Detect(banner); got != (other == p) {
				t.Errorf("%s says %t of the banner of %s", other.Name, got, p.Name)
			}
		}
	}
}
