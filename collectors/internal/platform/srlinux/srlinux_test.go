package srlinux_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
	"github.com/railcheck/railcheck/collectors/internal/platform/srlinux"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &srlinux.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &srlinux.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &srlinux.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &srlinux.Platform) }
