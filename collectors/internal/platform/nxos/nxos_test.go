package nxos_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/nxos"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &nxos.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &nxos.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &nxos.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &nxos.Platform) }
