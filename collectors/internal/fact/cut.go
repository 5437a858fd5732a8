package fact

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// CutShort is the state of a table whose output is seen to stop midway.
func CutShort() snapshot.Table {
	return snapshot.Table{
		State:   snapshot.Partial,
		Failure: &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("saved.cut-short")},
	}
}

// WholeLines drops a last line that has no end, since its value may be cut short.
func WholeLines(text string) (lines string, cut bool) {
	end := strings.LastIndexByte(text, '\n') + 1
	return text[:end], strings.TrimSpace(text[end:]) != ""
}
