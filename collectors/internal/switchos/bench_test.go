package switchos

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// BenchmarkLongOutput parses every fixture repeated. Bytes per second stay level if no parser is quadratic.
func BenchmarkLongOutput(b *testing.B) {
	for _, p := range platforms {
		for _, times := range []int{200, 2000} {
			b.Run(fmt.Sprint(p.Name, "/", times), func(b *testing.B) {
				var inputs []fact.Input
				size := 0
				for _, f := range fixtures(b, p) {
					inputs = append(inputs, fact.Input{Text: strings.Repeat(f.text, times), Command: f.command})
					size += len(f.text) * times
				}
				b.SetBytes(int64(size))
				for b.Loop() {
					for _, in := range inputs {
						_, _, _ = read(in)
					}
				}
			})
		}
	}
}
