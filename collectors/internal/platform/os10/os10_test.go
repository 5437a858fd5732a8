package os10_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/os10"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &os10.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &os10.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &os10.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &os10.Platform) }
