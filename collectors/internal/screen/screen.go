package screen

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// hasControls is asked of every file, so it searches for whole bytes, which the processor does many at a time.
func hasControls(text string) bool {
	for _, c := range []byte("\x1b\b\r\x00\a") {
		if strings.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return false
}

// pagerPrompt also takes what is left of the rubbing out where a log was saved without its control characters.
var pagerPrompt = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` +
		` *---- More ----(?:\[\d+D *\[\d+D| {42}| {16})?` +
		`| ?--More--(?:\(\d+%\))?(?: {8,10}| )?` +
		`|---\(more(?: \d+%)?\)---(?: {40})?` +
		`|<--- More --->(?: {14})?` +
		`)`)
})

func hasPager(text string) bool {
	return strings.IndexByte(text, 'M') >= 0 && (strings.Contains(text, "More-") || strings.Contains(text, "More -")) ||
		strings.IndexByte(text, '(') >= 0 && strings.Contains(text, "(more")
}

// clean gives the text as it would have stood on the screen, without colours and pager prompts.
func clean(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ") // mail and chat programs keep columns apart with these
	if !hasControls(text) && !hasPager(text) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	var current row
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		paged := hasPager(line)
		if hasControls(line) {
			line = current.draw(line)
		}
		if paged {
			// A pager's prompt on a line of its own is no blank line of the output.
			rest := pagerPrompt().ReplaceAllString(line, "")
			if rest != line && strings.TrimSpace(rest) == "" {
				continue
			}
			line = rest
		}
		out.WriteString(line)
		if ended {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// row is one line of a terminal, and its cursor.
type row struct {
	cells  []rune
	cursor int
}

// No terminal is narrower than this, so a return before it is never a long line being wrapped.
const narrowest = 79

func (r *row) draw(line string) string {
	r.cells, r.cursor = r.cells[:0], 0
	margin := 0
	for len(line) > 0 {
		c, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		switch {
		case c == '\x1b':
			line = r.escape(line)
		case c == '\r' && r.cursor-margin > narrowest && r.cursor == len(r.cells) && r.cells[r.cursor-1] == ' ' && r.cells[r.cursor-2] != ' ':
			// A shell wraps a long command with a blank and a return.
			r.cursor--
			margin = r.cursor
		case c == '\r':
			r.cursor = margin
		case c == '\b':
			r.cursor = max(r.cursor-1, 0)
		case c >= ' ' && c != 0x7f || c == '\t':
			for len(r.cells) <= r.cursor {
				r.cells = append(r.cells, ' ')
			}
			r.cells[r.cursor] = c
			r.cursor++
		}
	}
	// Blanks past the cursor are what rubbed something out.
	end := len(r.cells)
	for end > r.cursor && r.cells[end-1] == ' ' {
		end--
	}
	return string(r.cells[:end])
}

// escape acts on the sequence that text starts with, and returns what follows it.
func (r *row) escape(text string) string {
	switch {
	case text == "":
		return ""
	case text[0] == ']':
		// A window title ends with a bell, or with an escape and a backslash.
		if end := strings.IndexAny(text, "\a\x1b"); end >= 0 {
			return text[end:]
		}
		return ""
	case text[0] == '(' || text[0] == ')':
		return text[min(2, len(text)):]
	case text[0] != '[':
		return text[1:]
	}
	end := strings.IndexFunc(text[1:], func(c rune) bool { return c >= '@' }) + 1
	if end == 0 {
		return ""
	}
	given, _ := strconv.Atoi(text[1:end])
	count := min(max(given, 1), 1000)
	at := min(r.cursor, len(r.cells))
	switch text[end] {
	case 'D':
		r.cursor = max(r.cursor-count, 0)
	case 'C':
		r.cursor = min(r.cursor+count, max(len(r.cells), 1000))
	case 'G':
		r.cursor = count - 1
	case 'K', 'J':
		if given != 0 {
			at = 0
		}
		r.cells = r.cells[:at]
	case 'P':
		if len(r.cells) < 1000 {
			r.cells = append(r.cells[:at], r.cells[min(at+count, len(r.cells)):]...)
		}
	}
	return text[end+1:]
}
