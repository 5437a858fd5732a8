package ruijie_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
	"github.com/railcheck/railcheck/collectors/internal/platform/ruijie"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &ruijie.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &ruijie.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &ruijie.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &ruijie.Platform) }
