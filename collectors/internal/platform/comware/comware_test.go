package comware_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/comware"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &comware.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &comware.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &comware.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &comware.Platform) }
