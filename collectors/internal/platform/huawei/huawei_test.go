package huawei_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/platform/huawei"
	"github.com/railcheck/railcheck/collectors/internal/platform/platformtest"
)

func TestLayouts(t *testing.T)         { platformtest.Layouts(t, &huawei.Platform) }
func TestCorpus(t *testing.T)          { platformtest.Corpus(t, &huawei.Platform) }
func FuzzLayouts(f *testing.F)         { platformtest.Fuzz(f, &huawei.Platform) }
func BenchmarkLongOutput(b *testing.B) { platformtest.LongOutput(b, &huawei.Platform) }
