package junos_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/junos"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &junos.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &junos.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &junos.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &junos.Platform) }
