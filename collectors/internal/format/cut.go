package format

import (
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
