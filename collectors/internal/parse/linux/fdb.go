package linux

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isFDB(in fact.Input) bool {
	text := head(in.Text, 100)
	if strings.HasPrefix(text, "[") {
		return strings.HasPrefix(strings.TrimLeft(text, "[{ \n\t"), `"mac"`) && strings.Contains(text, `"ifname"`)
	}
	return len(text) > 22 && text[2] == ':' && text[17:22] == " dev "
}

// ParseFDB reads "bridge fdb", as text or JSON. It leaves the state of the neighbour table to LLDP.
func ParseFDB(in fact.Input) ([]*snapshot.Reading, error) {
	var table fact.MACTable
	add := func(port, address, flags string) {
		learnedHere := !fact.HasAny(flags, "permanent", "static", "extern_learn", "self", "dst")
		if learnedHere && !TakesNoCable(port) {
			table.Learn(port, address)
		}
	}
	text := strings.TrimSpace(in.Text)
	switch {
	case text == "[]":
	case !isFDB(in):
		return nil, message.Error("linux.not-understood", "tool", "bridge")
	case text[0] == '[':
		if !json.Valid([]byte(text)) {
			return nil, message.Error("linux.bad-json", "tool", "bridge")
		}
		for _, row := range gjson.Parse(text).ForEach {
			add(row.Get("ifname").Str, row.Get("mac").Str, row.Raw)
		}
	default:
		lines, _ := fact.WholeLines(in.Text)
		for line := range strings.Lines(lines) {
			if words := strings.Fields(line); len(words) > 2 && words[1] == "dev" {
				add(words[2], words[0], line)
			}
		}
	}
	var b fact.Builder
	table.AddTo(&b)
	return b.Done(), nil
}
