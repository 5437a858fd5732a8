package plan

import "github.com/railcheck/railcheck/internal/message"

// Text names the place for people: the file, the sheet and the row, as far as they are known.
func (s Source) Text() Text {
	switch {
	case s.Sheet != "" && s.Row > 0:
		return message.New("source.sheet-row", "file", s.File, "sheet", s.Sheet, "row", s.Row)
	case s.Sheet != "":
		return message.New("source.sheet", "file", s.File, "sheet", s.Sheet)
	case s.Row > 0:
		return message.New("source.row", "file", s.File, "row", s.Row)
	}
	return message.Verbatim(s.File)
}
