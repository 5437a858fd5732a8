package graphviz

import (
	"context"
	"image"
	"os"
	"slices"
	"sync"
	"unicode"

	"github.com/flopp/go-findfont"
	gv "github.com/goccy/go-graphviz"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/railcheck/railcheck/internal/message"
)

// A PNG is drawn with the Go fonts, which are built in, and with one of the system's for Chinese.
var (
	regular = sync.OnceValue(func() *opentype.Font { return builtIn(goregular.TTF) })
	bold    = sync.OnceValue(func() *opentype.Font { return builtIn(gobold.TTF) })
	chinese = sync.OnceValue(findChinese)
)

func builtIn(data []byte) *opentype.Font {
	parsed, _ := opentype.Parse(data) // the fonts are constants
	return parsed
}

func findChinese() *opentype.Font {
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
		if found := simplified(data); found != nil && has(found, '线') {
			return found
		}
	}
	return nil
}

// simplified picks the mainland forms from a collection, whose first font is often Japanese.
func simplified(data []byte) *opentype.Font {
	collection, err := opentype.ParseCollection(data)
	if err != nil {
		return nil
	}
	var first *opentype.Font
	for i := range collection.NumFonts() {
		candidate, err := collection.Font(i)
		if err != nil {
			continue
		}
		const family = 1
		if name, _ := candidate.Name(nil, family); len(name) > 3 && name[len(name)-3:] == " SC" {
			return candidate
		}
		if first == nil {
			first = candidate
		}
	}
	return first
}

func has(f *opentype.Font, r rune) bool {
	if f == nil {
		return false
	}
	index, err := f.GlyphIndex(nil, r)
	return err == nil && index != 0
}

// checkGlyphs refuses a picture that would show empty boxes for letters.
func checkGlyphs(text string) error {
	letters := []rune(text)
	slices.Sort(letters)
	for _, r := range slices.Compact(letters) {
		if r > unicode.MaxASCII && !has(regular(), r) && !has(chinese(), r) {
			return message.Error("graph.no-font", "letter", string(r))
		}
	}
	return nil
}

type faceKey struct {
	bold bool
	size float64
}

// faces is guarded by turn.
var faces = map[faceKey]font.Face{}

func loadFace(_ context.Context, job *gv.Job, wanted *gv.TextFont) (font.Face, error) {
	key := faceKey{wanted.Name() == BoldFont, wanted.Size() * job.Scale().X()}
	if faces[key] == nil {
		main := regular()
		if key.bold {
			main = bold()
		}
		options := &opentype.FaceOptions{Size: key.size, DPI: 72}
		face, err := opentype.NewFace(main, options)
		if err != nil {
			return nil, err
		}
		faces[key] = &twoFaces{Face: face, main: main, options: options}
	}
	return faces[key], nil
}

// twoFaces takes from the Chinese font the letters that the main one lacks.
type twoFaces struct {
	font.Face
	main     *opentype.Font
	options  *opentype.FaceOptions
	fallback font.Face
}

func (t *twoFaces) pick(r rune) font.Face {
	if has(t.main, r) || chinese() == nil {
		return t.Face
	}
	if t.fallback == nil {
		face, err := opentype.NewFace(chinese(), t.options)
		if err != nil {
			return t.Face
		}
		t.fallback = face
	}
	return t.fallback
}

func (t *twoFaces) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	return t.pick(r).Glyph(dot, r)
}

func (t *twoFaces) GlyphAdvance(r rune) (fixed.Int26_6, bool) { return t.pick(r).GlyphAdvance(r) }

func (t *twoFaces) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	return t.pick(r).GlyphBounds(r)
}
