package onyx_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/onyx"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &onyx.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &onyx.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &onyx.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &onyx.Platform) }
