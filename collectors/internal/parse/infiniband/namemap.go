package infiniband

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

type mapEntry struct {
	guid uint64
	name string
}

// readMapLine reads a node-name-map's `0x<guid> "<name>"`, or the `H-<guid> name` that sites also keep.
func readMapLine(line string) (e mapEntry, ok bool) {
	at := strings.IndexAny(line, " \t")
	if at < len("0x01234567") || at > len("0x0123456789abcdef") || !fact.StartsWithAny(line, "0x", "H-", "S-") {
		return e, false
	}
	e.guid, ok = parseGUID(line[2:at])
	if !ok {
		return e, false
	}
	name := strings.TrimSpace(line[at:])
	var rest string
	if inside, isQuoted := strings.CutPrefix(name, `"`); isQuoted {
		name, rest, ok = strings.Cut(inside, `"`)
	} else {
		name, rest, _ = strings.Cut(name, " ")
	}
	e.name, rest = strings.Clone(strings.TrimSpace(name)), strings.TrimSpace(rest)
	return e, ok && e.name != "" && (rest == "" || rest[0] == '#')
}

func isNameMap(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			_, ok := readMapLine(line)
			return ok
		}
	}
	return false
}

func readNameMap(text string) []mapEntry {
	var entries []mapEntry
	for line := range strings.Lines(text) {
		// A last line without a line end may have been cut, unless its name is in quotation marks.
		whole := strings.HasSuffix(line, "\n") || strings.Contains(line, `"`)
		if e, ok := readMapLine(strings.TrimSpace(line)); ok && whole {
			entries = append(entries, e)
		}
	}
	return entries
}
