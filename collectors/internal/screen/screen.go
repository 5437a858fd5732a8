package screen

import (
	"strconv"
	"strings"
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
var pagerPrompt = Pattern(`^(?:` +
	` *---- More ----(?:\[\d+D *\[\d+D| {42}| {16})?` +
	`| ?--More--(?:\(\d+%\))?(?: {8,10}| )?` +
	`|---\(more(?: \d+%)?\)---(?: {40})?` +
	`|<--- More --->(?: {14})?` +
	`)`)

// hasPager first searches for one byte, which is many times quicker than for a word.
func hasPager(text string) bool {
	if strings.IndexByte(text, 'M') >= 0 && (strings.Contains(text, "More-") || strings.Contains(text, "More -")) {
		return true
	}
	return strings.IndexByte(text, '(') >= 0 && strings.Contains(text, "(more")
}

// clean gives the text as it would have stood on the screen, without colours and pager prompts.
func clean(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ") // mail and chat programs keep columns apart with these
	if !hasControls(text) && !hasPager(text) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	var current terminalLine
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

// terminalLine is one line of a terminal, and its cursor.
type terminalLine struct {
	cells  []rune
	cursor int
}

// No terminal is narrower than this, so a return before it is never a long line being wrapped.
const narrowest = 79

// draw replays a line's returns, backspaces and cursor moves. Merely stripping them would leave the text that a pager rubbed out.
func (l *terminalLine) draw(line string) string {
	l.cells, l.cursor = l.cells[:0], 0
	margin := 0
	for len(line) > 0 {
		c, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		switch {
		case c == '\x1b':
			line = l.escape(line)
		case c == '\r' && l.wrapsHere(margin):
			l.cursor--
			margin = l.cursor
		case c == '\r':
			l.cursor = margin
		case c == '\b':
			l.cursor = max(l.cursor-1, 0)
		case c >= ' ' && c != 0x7f || c == '\t':
			for len(l.cells) <= l.cursor {
				l.cells = append(l.cells, ' ')
			}
			l.cells[l.cursor] = c
			l.cursor++
		}
	}
	// Blanks past the cursor are what rubbed something out.
	end := len(l.cells)
	for end > l.cursor && l.cells[end-1] == ' ' {
		end--
	}
	return string(l.cells[:end])
}

// wrapsHere knows how a shell wraps a long command: with one blank at the right edge, and then a return.
func (l *terminalLine) wrapsHere(margin int) bool {
	atRightEdge := l.cursor-margin > narrowest && l.cursor == len(l.cells)
	return atRightEdge && l.cells[l.cursor-1] == ' ' && l.cells[l.cursor-2] != ' '
}

// escape acts on the sequence that text starts with, and returns what follows it.
func (l *terminalLine) escape(text string) string {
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
	at := min(l.cursor, len(l.cells))
	switch text[end] {
	case 'D':
		l.cursor = max(l.cursor-count, 0)
	case 'C':
		l.cursor = min(l.cursor+count, max(len(l.cells), 1000))
	case 'G':
		l.cursor = count - 1
	case 'K', 'J':
		if given != 0 {
			at = 0
		}
		l.cells = l.cells[:at]
	case 'P':
		if len(l.cells) < 1000 {
			l.cells = append(l.cells[:at], l.cells[min(at+count, len(l.cells)):]...)
		}
	}
	return text[end+1:]
}
