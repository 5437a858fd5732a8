package sonic

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestQoSSamples(t *testing.T) { facttest.Samples(t, Platform.Formats, "qos.txtar") }

func TestQoSCorpus(t *testing.T) { facttest.Samples(t, Platform.Formats, "qos_corpus.txtar") }
