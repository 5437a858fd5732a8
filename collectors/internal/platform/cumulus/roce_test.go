package cumulus

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestRoCESamples(t *testing.T) { facttest.Samples(t, finished, "roce.txtar") }
