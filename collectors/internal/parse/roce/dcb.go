package roce

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var dcbTitles = []string{"pfc-cap ", "prio-pfc ", "dscp-prio "}

func isDCB(in fact.Input) bool {
	text := head(in)
	for line := range strings.Lines(text) {
		if fact.StartsWithAny(line, dcbTitles...) {
			return true
		}
	}
	return fact.HasAny(text, `"prio_pfc"`, `"dscp_prio"`) || emptyAppTable(in) != ""
}

// emptyAppTable gives the port of a "dcb app show dev PORT" that listed no DSCP.
func emptyAppTable(in fact.Input) string {
	_, rest, _ := strings.Cut(in.Command, "dcb ")
	_, port, _ := strings.Cut(rest, "app show dev ")
	port = strings.TrimSuffix(strings.TrimSpace(port), " dscp-prio")
	if !isWhole(in) || port == "" || strings.ContainsAny(port, " $;") || strings.Contains(in.Text, "dscp") {
		return ""
	}
	for line := range strings.Lines(in.Text) {
		// Any other line is an error message.
		if line = strings.TrimSpace(line); line != "" && line[0] != '{' && !strings.Contains(line, "-prio ") {
			return ""
		}
	}
	return port
}

func readDCB(b *fact.Builder, port, text string) {
	var (
		listed          snapshot.Mapping
		hasTable        bool
		defaultPriority int
	)
	for title, pairs := range dcbRows(text) {
		switch title {
		case "prio-pfc":
			var flags []string
			for _, pair := range pairs {
				_, flag, _ := strings.Cut(pair, ":")
				flags = append(flags, flag)
			}
			b.Detail(port).PFC = fact.FeatureOfFlags(flags)
		case "default-prio":
			defaultPriority = fact.Int(strings.Join(pairs, " "))
		case "dscp-prio":
			hasTable = true
			for _, pair := range pairs {
				name, priority, _ := strings.Cut(pair, ":")
				// Of several priorities for one DSCP, drivers take the highest.
				had, _ := listed.Of(dscpNamed(name))
				listed = listed.With(dscpNamed(name), max(had, number(priority)))
			}
		}
	}
	if hasTable {
		setAppTable(b.QoS(port), listed, defaultPriority)
	}
}

// dcbRows gives the words after each title, as the text form spells them, from text or from JSON.
func dcbRows(text string) map[string][]string {
	rows := map[string][]string{}
	var documents []string
	if strings.Contains(text, "{") {
		documents, _ = fact.JSONDocuments(text)
	}
	for _, document := range documents {
		for key, row := range gjson.Parse(document).ForEach {
			title := strings.ReplaceAll(key.Str, "_", "-")
			rows[title] = []string{}
			for index, item := range row.ForEach {
				if item.IsArray() {
					index, item = item.Get("0"), item.Get("1")
				}
				rows[title] = append(rows[title], index.String()+":"+item.String())
			}
		}
	}
	if len(documents) > 0 {
		delete(rows, "default-prio")
		return rows
	}
	text, _ = fact.WholeLines(text)
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			rows[words[0]] = slices.Concat(rows[words[0]], words[1:])
		}
	}
	return rows
}

// dscpNamed reads a number, or a name of RFC 2474, 2597 or 3246 such as CS3, AF31 or EF.
func dscpNamed(name string) int {
	name = strings.ToUpper(name)
	if class, ok := strings.CutPrefix(name, "CS"); ok {
		return 8 * number(class)
	}
	if digits, ok := strings.CutPrefix(name, "AF"); ok && len(digits) == 2 {
		return 8*number(digits[:1]) + 2*number(digits[1:])
	}
	switch name {
	case "DEFAULT":
		return 0
	case "EF":
		return 46
	}
	return number(name)
}
