package switchos

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func FuzzEOS(f *testing.F)     { fuzz(f, &EOS) }
func FuzzNXOS(f *testing.F)    { fuzz(f, &NXOS) }
func FuzzJunos(f *testing.F)   { fuzz(f, &Junos) }
func FuzzHuawei(f *testing.F)  { fuzz(f, &Huawei) }
func FuzzComware(f *testing.F) { fuzz(f, &Comware) }
func FuzzSRLinux(f *testing.F) { fuzz(f, &SRLinux) }
func FuzzOS10(f *testing.F)    { fuzz(f, &OS10) }

// fuzz reaches each of a platform's parsers by its number, whether or not the text would be recognised.
func fuzz(f *testing.F, p *fact.Platform) {
	for _, seed := range fixtures(f, p) {
		f.Add(uint8(slices.IndexFunc(p.Formats, func(l fact.Format) bool { return l.Name == seed.layout })), seed.text, seed.command)
	}
	f.Fuzz(func(t *testing.T, number uint8, text, command string) {
		layout, in := p.Formats[int(number)%len(p.Formats)], fact.Input{Text: text, Command: command}
		layout.Recognise(in)
		readings, err := layout.Parse(in)
		if err != nil {
			return
		}
		if _, err := json.Marshal(readings); err != nil {
			t.Fatalf("the reading cannot be saved: %v", err)
		}
		if slices.ContainsFunc(readings[0].Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == "" }) {
			t.Fatal("a neighbour has no local port")
		}
	})
}
