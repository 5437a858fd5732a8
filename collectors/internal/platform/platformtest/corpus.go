package platformtest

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
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// A bare word cannot be told by its content. In a log, the prompt before it gives the same name.
const bareHostname = "nxos/show_hostname.1.txt"

// Corpus holds each real sample of a platform to the corpus's own list of neighbours, or to the facts that
// testdata/corpus.txtar reads off it. It then cuts the sample short.
func Corpus(t *testing.T, p *fact.Platform) {
	files, err := os.ReadDir(filepath.Join(facttest.CorpusFolder(t), "cli", p.Name))
	if err != nil {
		t.Fatal(err)
	}
	facts, err := txtar.ParseFile("testdata/corpus.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		name := p.Name + "/" + file.Name()
		if fact.HasAny(name, ".expected.", ".want.") || name == bareHostname {
			continue
		}
		t.Run(file.Name(), func(t *testing.T) {
			text := facttest.Corpus(t, "cli/"+name)
			layout, reading := mustRead(t, fact.Input{Text: text})
			if reading.System.Platform != p.Name {
				t.Fatalf("read as %s", layout)
			}
			checkSample(t, name, reading, facts)
			cutSample(t, name, text)
		})
	}
}

func checkSample(t *testing.T, name string, reading *snapshot.Reading, facts *txtar.Archive) {
	t.Helper()
	if i := slices.IndexFunc(facts.Files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
		facttest.Check(t, reading, string(facts.Files[i].Data))
		return
	}
	labels := facttest.Corpus(t, "cli/"+strings.TrimSuffix(name, filepath.Ext(name))+".want.tsv")
	// This one label is the port's description. The id that the neighbour sent is its MAC.
	checkNeighbors(t, reading.Neighbors, strings.Replace(labels, "\tOPX\teth0\t", "\tOPX\t00:50:56:be:cb:c0\t", 1))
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
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// The work grows with the square of a sample's size, so the long ones are cut at fewer places.
func cutSample(t *testing.T, name, text string) {
	t.Helper()
	bytesToParse := 256 << 10
	if strings.Contains(name, "lldp") {
		bytesToParse = 4 << 20
	}
	if name == "huawei/display_transceiver_verbose.1.txt" { // several modules under one port's name
		text = screen.UpTo(text, "\nXGigabitEthernet0/0/1 ")
	}
	checkCuts(t, text, "", 1+len(text)*len(text)/bytesToParse)
}
