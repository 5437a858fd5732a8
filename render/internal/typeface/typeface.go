// Package typeface gives the fonts that pictures and labels are drawn with: the Go fonts, which are built in,
// and one of the system's for Chinese.
package typeface

import (
	"os"
	"strings"
	"sync"

	"github.com/flopp/go-findfont"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

// Each font is parsed once. Chinese gives nil where the system has no such font.
var (
	Regular = sync.OnceValue(func() *sfnt.Font { return Parse(goregular.TTF) })
	Bold    = sync.OnceValue(func() *sfnt.Font { return Parse(gobold.TTF) })
	Chinese = sync.OnceValue(findChinese)
)

func findChinese() *sfnt.Font {
	for _, name := range []string{
		"NotoSansCJK-Regular.ttc", "NotoSansSC-Regular.otf", "SourceHanSansSC-Regular.otf", "wqy-microhei.ttc", "wqy-zenhei.ttc",
		"DroidSansFallbackFull.ttf", "msyh.ttc", "simhei.ttf", "PingFang.ttc", "Hiragino Sans GB.ttc",
	} {
		path, err := findfont.Find(name)
		if err != nil {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		if found := Parse(data); Has(found, '线') {
			return found
		}
	}
	return nil
}

// Parse reads a TrueType or OpenType file, or gives nil. From a collection, whose first font is often Japanese,
// it picks the mainland forms.
func Parse(data []byte) *sfnt.Font {
	if len(data) == 0 {
		return nil // the parser panics on nil
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil
	}
	var first *sfnt.Font
	for i := range collection.NumFonts() {
		candidate, err := collection.Font(i)
		if err != nil {
			continue
		}
		if name, _ := candidate.Name(nil, sfnt.NameIDFamily); strings.HasSuffix(name, " SC") {
			return candidate
		}
		if first == nil {
			first = candidate
		}
	}
	return first
}

// Has reports whether a font, which may be nil, has a letter.
func Has(f *sfnt.Font, r rune) bool {
	if f == nil {
		return false
	}
	index, err := f.GlyphIndex(nil, r)
	return err == nil && index != 0
}
