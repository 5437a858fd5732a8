package graph

import (
	"image"
	"slices"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/typeface"
)

// checkGlyphs refuses a picture that would show empty boxes for letters.
func checkGlyphs(text string) error {
	letters := []rune(text)
	slices.Sort(letters)
	for _, r := range slices.Compact(letters) {
		if r <= unicode.MaxASCII || typeface.Has(typeface.Regular(), r) {
			continue
		}
		if !typeface.Has(typeface.Chinese(), r) {
			return message.Error("graph.no-font", "letter", string(r))
		}
	}
	return nil
}

type faceKey struct {
	bold bool
	size float64
}

// faces keeps the fonts of one picture, at the sizes that it uses.
type faces map[faceKey]font.Face

func (f faces) get(key faceKey) font.Face {
	if f[key] == nil {
		main := typeface.Regular()
		if key.bold {
			main = typeface.Bold()
		}
		options := &opentype.FaceOptions{Size: key.size, DPI: pointsPerInch}
		face, _ := opentype.NewFace(main, options) // the fonts are constants
		f[key] = &twoFaces{Face: face, main: main, options: options}
	}
	return f[key]
}

// twoFaces takes from the Chinese font the letters that the main one lacks.
type twoFaces struct {
	font.Face
	main     *opentype.Font
	options  *opentype.FaceOptions
	fallback font.Face
}

func (t *twoFaces) pick(r rune) font.Face {
	if typeface.Has(t.main, r) || typeface.Chinese() == nil {
		return t.Face
	}
	if t.fallback == nil {
		face, err := opentype.NewFace(typeface.Chinese(), t.options)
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
