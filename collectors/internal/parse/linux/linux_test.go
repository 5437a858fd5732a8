package linux

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestSamples(t *testing.T) { facttest.Samples(t, Formats, "samples.txtar") }

func TestCorpus(t *testing.T) {
	facttest.Labelled(t, Formats, "cli/linux")
	facttest.Samples(t, Formats, "corpus.txtar")
}

func TestOutputCutShortInventsNothing(t *testing.T) { facttest.Cuts(t, Formats, "samples.txtar") }

func FuzzFormats(f *testing.F) { facttest.FuzzFormats(f, Formats, "samples.txtar") }
