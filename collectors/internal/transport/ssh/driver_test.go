package ssh

import (
	"slices"
	"testing"

	"github.com/scrapli/scrapligo/assets"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
)

func TestEveryCLIHasSetUpLinesAndFailureWordsThatSavedOutputKnows(t *testing.T) {
	for _, p := range platform.All() {
		if p.Driver == "" {
			continue
		}
		// scrapligo would take a name that it lacks for a file or a URL.
		if _, err := assets.Assets.ReadFile("platforms/" + p.Driver + ".yaml"); err != nil {
			t.Fatalf("%s: %v", p.Name, err)
		}
		dialect := dialectOf(p)
		if len(dialect.setup) == 0 || len(dialect.failureWords) == 0 || slices.Contains(dialect.setup, "enable") {
			t.Errorf("%s: %+v", p.Name, dialect)
		}
		for _, words := range dialect.failureWords {
			if refusal, _ := fact.Refused(words); refusal == 0 {
				t.Errorf("%s: %q is a refusal live, but not in a saved log", p.Name, words)
			}
		}
	}
}
