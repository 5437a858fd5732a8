package linux

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestSamples(t *testing.T) { facttest.Samples(t, Formats, "samples.txtar") }

func TestCorpus(t *testing.T) {
	facttest.Labelled(t, Formats, "cli/linux")
	facttest.Samples(t, Formats, "corpus.txtar")
}

func TestOutputCutShortInventsNothing(t *testing.T) { facttest.Cuts(t, Formats, "samples.txtar") }

func FuzzFormats(f *testing.F) { facttest.FuzzFormats(f, Formats, "samples.txtar") }

func TestMlxlinkWithBlanksAtTheEndsOfItsLines(t *testing.T) {
	text := "Operational Info   \n----------------   \nState : Active   \nPhysical state : LinkUp   \nSpeed : 200G   \n"
	_, readings, err := facttest.Parse(Formats, fact.Input{Command: "mlxlink -d mlx5_3", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, readings[0], "mlx5_3> oper=up; speed_mbps=200000")
}
