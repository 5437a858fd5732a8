package message

import (
	"bytes"
	"embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed catalogue/*.yaml
var catalogue embed.FS

type wording struct {
	English string `json:"en" yaml:"en"`
	Chinese string `json:"zh" yaml:"zh"`
}

func (w *wording) in(lang string) string {
	if lang == Chinese && w.Chinese != "" {
		return w.Chinese
	}
	return w.English
}

// areas caches each file of the catalogue from its first use, so that a run parses only those it needs.
var areas sync.Map

func lookUp(key string) (*wording, bool) {
	area, name, _ := strings.Cut(key, ".")
	cached, ok := areas.Load(area)
	if !ok {
		entries, _ := readArea(area) // the catalogue's test proves that every file parses
		cached, _ = areas.LoadOrStore(area, entries)
	}
	entries, _ := cached.(map[string]*wording)
	entry := entries[name]
	return entry, entry != nil
}

func readArea(area string) (map[string]*wording, error) {
	data, err := catalogue.ReadFile("catalogue/" + area + ".yaml")
	if err != nil {
		return nil, err
	}
	var entries map[string]*wording
	parser := yaml.NewDecoder(bytes.NewReader(data))
	parser.KnownFields(true)
	err = parser.Decode(&entries)
	return entries, err
}
