package cumulus

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

func TestSamples(t *testing.T) { facttest.Samples(t, Formats, "samples.txtar") }

func TestCorpus(t *testing.T) {
	facttest.Labelled(t, slices.Concat(linux.Formats, Formats), "cli/cumulus")
	facttest.Samples(t, Formats, "corpus.txtar")
}

func TestOutputCutShortInventsNothing(t *testing.T) { facttest.Cuts(t, Formats, "samples.txtar") }

func FuzzFormats(f *testing.F) { facttest.FuzzFormats(f, Formats, "samples.txtar") }

func TestAReplyThatNestsWithoutEndIsRefused(t *testing.T) {
	if _, err := document(fact.Input{Text: strings.Repeat("[", 20<<20)}); err == nil {
		t.Error("it is taken for JSON")
	}
}
