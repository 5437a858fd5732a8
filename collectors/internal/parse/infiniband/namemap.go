package infiniband

import "strings"

type mapEntry struct {
	guid uint64
	name string
}

// readMapLine reads a node-name-map's `0x<guid> "<name>"`, or the `H-<guid> name` that sites also keep.
func readMapLine(line string) (e mapEntry, ok bool) {
	at := strings.IndexAny(line, " \t")
	if at < 10 || at > len("0x0123456789abcdef") || line[:2] != "0x" && line[:2] != "H-" && line[:2] != "S-" {
		return e, false
	}
	if e.guid, ok = parseGUID(line[2:at]); !ok {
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
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			_, ok := readMapLine(line)
			return ok
		}
	}
	return false
}

func readNameMap(text string) []mapEntry {
	var entries []mapEntry
	for line := range strings.Lines(text) {
		// A last line with no end is whole if its name is closed.
		if e, ok := readMapLine(strings.TrimSpace(line)); ok && (strings.HasSuffix(line, "\n") || strings.Contains(line, `"`)) {
			entries = append(entries, e)
		}
	}
	return entries
}
