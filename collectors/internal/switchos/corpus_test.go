package switchos

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// A bare word cannot be told by its content. In a log, the prompt before it gives the same name.
const bareHostname = "nxos/show_hostname.1.txt"

func eachSample(t *testing.T, test func(t *testing.T, p *fact.Platform, name, text string)) {
	t.Helper()
	for _, p := range platforms {
		files, err := os.ReadDir(filepath.Join(facttest.CorpusFolder(t), "cli", p.Name))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			name := p.Name + "/" + file.Name()
			if !strings.Contains(name, ".expected.") && !strings.Contains(name, ".want.") && name != bareHostname {
				t.Run(name, func(t *testing.T) { test(t, p, name, facttest.Corpus(t, "cli/"+name)) })
			}
		}
	}
}

// TestCorpus holds each sample to the corpus's own list of neighbours, or to facts read off it in testdata/corpus.txtar.
func TestCorpus(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/corpus.txtar")
	if err != nil {
		t.Fatal(err)
	}
	eachSample(t, func(t *testing.T, p *fact.Platform, name, text string) {
		layout, reading := mustRead(t, fact.Input{Text: text})
		if reading.System.Platform != p.Name {
			t.Fatalf("read as %s", layout)
		}
		if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
			facttest.Check(t, reading, string(archive.Files[i].Data))
			return
		}
		labels := facttest.Corpus(t, "cli/"+strings.TrimSuffix(name, filepath.Ext(name))+".want.tsv")
		// This one label is the port's description. The id that the neighbour sent is its MAC.
		checkNeighbors(t, reading.Neighbors, strings.Replace(labels, "\tOPX\teth0\t", "\tOPX\t00:50:56:be:cb:c0\t", 1))
	})
}

var portNumber = regexp.MustCompile(`\d.*`)

// portKey is equal for the spellings of a port or a MAC that the corpus's labels use.
func portKey(port string) string {
	if mac, ok := fact.ParseMAC(port); ok {
		return mac
	}
	if number := portNumber.FindString(port); number != "" {
		return strings.TrimSuffix(number, ".0")
	}
	return port
}

func checkNeighbors(t *testing.T, neighbors []snapshot.Neighbor, labels string) {
	t.Helper()
	var got, want []string
	for _, n := range neighbors {
		port := n.PortID
		if port == "" {
			port = n.PortDescription
		}
		got = append(got, portKey(n.LocalPort)+" "+n.SystemName+" "+portKey(port))
	}
	for _, line := range strings.Split(strings.TrimRight(labels, "\n"), "\n")[1:] {
		cells := strings.Split(line, "\t")
		want = append(want, portKey(cells[0])+" "+cells[1]+" "+portKey(cells[2]))
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// The work grows with the square of a sample's size, so the long ones are cut at fewer places.
func TestCorpusCutAnywhere(t *testing.T) {
	eachSample(t, func(t *testing.T, _ *fact.Platform, name, text string) {
		bytesToParse := 256 << 10
		if strings.Contains(name, "lldp") {
			bytesToParse = 4 << 20
		}
		if name == "huawei/display_transceiver_verbose.1.txt" { // several modules under one port's name
			text = upTo(text, "\nXGigabitEthernet0/0/1 ")
		}
		checkCuts(t, text, "", 1+len(text)*len(text)/bytesToParse)
	})
}
