package eos_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/eos"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &eos.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &eos.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &eos.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &eos.Platform) }
