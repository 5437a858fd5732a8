package gpu

import (
	"slices"
	"strings"
	"unicode"
)

// words splits a table into its cells, even where they have been glued together.
type words struct {
	// prefix starts the name of a GPU, such as "GPU" or "NPU".
	prefix string
	// word is the current one, or empty at the end. glued is what stuck to it, and rest the text after that.
	word, glued, rest string
	// ended says that the last word had a separator after it.
	ended bool
}

var cellWords = [...]string{"PIX", "PXB", "PHB", "NODE", "SYS", "SOC", "C2C", "HCCS_SW", "HCCS", "SIO", "UB", "NA", "X"}

func isCell(word string) bool {
	return slices.Contains(cellWords[:], word) || numbered(word, "NV") == len(word) && word != ""
}

// numbered is the length of the prefix and the digits after it, or 0 if the word does not start so.
func numbered(word, prefix string) int {
	if !strings.HasPrefix(word, prefix) {
		return 0
	}
	n := len(prefix)
	for n < len(word) && isDigit(word[n]) {
		n++
	}
	if n == len(prefix) {
		return 0
	}
	return n
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("|\x1b>`*\ufffd", r)
}

func (w *words) advance() {
	for w.glued == "" {
		w.rest = strings.TrimLeftFunc(w.rest, isSeparator)
		if w.rest == "" {
			w.word = ""
			return
		}
		end := strings.IndexFunc(w.rest, isSeparator)
		w.ended = end >= 0
		if !w.ended {
			end = len(w.rest)
		}
		// A Markdown table has a row of dashes, and the heads' underlining may have lost its escape byte.
		w.glued, w.rest = strings.TrimSuffix(strings.Trim(w.rest[:end], "-:"), "[0m"), w.rest[end:]
	}
	n := 0
	for _, prefix := range [...]string{w.prefix, "NIC", "NV", "mlx5_", "mlx4_", "mlx5_bond_"} {
		n = max(n, numbered(w.glued, prefix))
	}
	for _, cell := range cellWords {
		if strings.HasPrefix(w.glued, cell) {
			n = max(n, len(cell))
		}
	}
	if n == 0 {
		n = len(w.glued)
	}
	w.word, w.glued = w.glued[:n], w.glued[n:]
}
