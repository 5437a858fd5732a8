package table

import (
	"strconv"

	"github.com/mattn/go-runewidth"
)

// Text is the column with this name, whose cells are text.
func Text[T any](name string, cell func(T) string) Column[T] {
	return Column[T]{Name: name, Cell: cell}
}

// Number is the column with this name, whose cells are decimal numbers or empty.
func Number[T any](name string, cell func(T) string) Column[T] {
	return Column[T]{Name: name, Numeric: true, Cell: cell}
}

// NonZero is the cell of a number whose zero means unknown.
func NonZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// Optional is the cell of a number that is nil when unknown.
func Optional(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// widths ignores the locale, which the library's default follows, so that a run prints the same on every machine.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is how many columns of a terminal a text fills: a Chinese character takes two.
func Width(text string) int { return widths.StringWidth(text) }

// Pad adds spaces to a text until it fills a width.
func Pad(text string, width int) string { return widths.FillRight(text, width) }
