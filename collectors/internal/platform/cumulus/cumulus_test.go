package cumulus

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

var finished = facttest.Finished(&Platform)

func TestSamples(t *testing.T) { facttest.Samples(t, finished, "samples.txtar") }

func TestCorpus(t *testing.T) {
	facttest.Labelled(t, slices.Concat(linux.Formats, finished), "cli/cumulus")
	facttest.Samples(t, finished, "corpus.txtar")
}

func TestOutputCutShortInventsNothing(t *testing.T) { facttest.Cuts(t, finished, "samples.txtar") }

func FuzzFormats(f *testing.F) { facttest.FuzzFormats(f, finished, "samples.txtar") }

func TestAReplyThatNestsWithoutEndIsRefused(t *testing.T) {
	if _, err := document(fact.Input{Text: strings.Repeat("[", 20<<20)}); err == nil {
		t.Error("it is taken for JSON")
	}
}
