package saved

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/internal/textfile"
)

// parts writes a text again, with only the parts whose kind is to be kept.
type parts func(keep func(kind string) bool) string

// partsOf divides a supplied table into its columns, JSON into its members, and any other text into its lines.
func partsOf(text string) parts {
	if isSuppliedCSV(fact.Input{Text: text}) {
		return columnParts(text)
	}
	start := strings.TrimSpace(text)
	// A subnet manager's list of links starts with a brace too, but has no quoted key after it.
	inside, isObject := strings.CutPrefix(strings.TrimLeft(start, "[ \t\n"), "{")
	inside = strings.TrimSpace(inside)
	if isObject && (strings.HasPrefix(inside, `"`) || strings.HasPrefix(inside, "}")) {
		return jsonParts(text)
	}
	return lineParts(text)
}

func columnParts(text string) parts {
	header, rows, _ := sheet.UnderHeader([]byte(text), isSuppliedHeader)
	table := []sheet.Row{{Cells: slices.Clone(header.Cells)}}
	for row, err := range rows {
		if err != nil {
			break
		}
		table = append(table, sheet.Row{Cells: slices.Clone(row.Cells)})
	}
	return func(keep func(string) bool) string {
		var out strings.Builder
		w := csv.NewWriter(&out)
		for _, row := range table {
			var cells []string
			for i, title := range table[0].Cells {
				if keep(columnName(title)) {
					cells = append(cells, textfile.GuardCell(row.Cell(i)))
				}
			}
			_ = w.Write(cells) // it writes to memory
		}
		w.Flush()
		return out.String()
	}
}

func lineParts(text string) parts {
	var kinds []string
	for line := range strings.Lines(text) {
		kinds = append(kinds, lineKind(line))
	}
	return func(keep func(string) bool) string {
		var out strings.Builder
		i := 0
		for line := range strings.Lines(text) {
			if kinds[i] == "" || keep(kinds[i]) {
				out.WriteString(line)
			}
			i++
		}
		return out.String()
	}
}

// lineKind is the same for the rows of a table, and for the lines that give one field. It is made of the line's first word
// and its number of words. A blank line or a rule has no kind, and is always kept.
func lineKind(line string) string {
	if strings.Trim(line, "-=+|_* \t\n") == "" {
		return ""
	}
	words := strings.Fields(line)
	if len(words) == 0 {
		return ""
	}
	label := words[0]
	if end := strings.IndexAny(label, ":=,;>"); end >= 0 {
		label = label[:end+1]
	}
	return withoutNumbers(label) + " " + strconv.Itoa(len(words))
}

// withoutNumbers makes "swp1" and "swp12" the same, and any two GUIDs.
func withoutNumbers(name string) string {
	var out strings.Builder
	for name != "" {
		rest := strings.TrimLeft(name, "0123456789abcdefABCDEF")
		const shortestGUID = 12
		if len(name)-len(rest) < shortestGUID {
			rest = strings.TrimLeft(name, "0123456789")
		}
		if rest == name {
			out.WriteByte(name[0])
			rest = name[1:]
		} else {
			out.WriteByte('0')
		}
		name = rest
	}
	return out.String()
}

// jsonParts takes the whole documents that a text starts with.
func jsonParts(text string) parts {
	var documents []gjson.Result
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var document json.RawMessage
		if decoder.Decode(&document) != nil {
			break
		}
		documents = append(documents, gjson.ParseBytes(document))
	}
	return func(keep func(string) bool) string {
		var out bytes.Buffer
		for _, document := range documents {
			writeKept(&out, document, "", keep)
			out.WriteByte('\n')
		}
		return out.String()
	}
}

// writeKept writes a value, a member to a line. A member's kind is its path.
// An object in a list also goes by its keys, since a list of gNMI updates holds every sort of value.
func writeKept(out *bytes.Buffer, value gjson.Result, path string, keep func(string) bool) {
	const deepest = 64
	if value.Type != gjson.JSON {
		out.WriteString(value.Raw)
		return
	}
	brackets := "[]"
	if value.IsObject() {
		brackets = "{}"
	}
	out.WriteByte(brackets[0])
	separator := ""
	value.ForEach(func(key, member gjson.Result) bool {
		inner := path + "\n" + withoutNumbers(key.Str)
		kind := inner
		if value.IsArray() {
			kind += keysOf(member, 2)
		}
		if strings.Count(inner, "\n") > deepest || !keep(kind) {
			return true
		}
		out.WriteString(separator)
		separator = ",\n"
		if value.IsObject() {
			out.WriteString(key.Raw + ": ")
		}
		writeKept(out, member, inner, keep)
		return true
	})
	out.WriteByte(brackets[1])
}

func keysOf(value gjson.Result, levels int) string {
	var keys strings.Builder
	if levels > 0 && value.IsObject() {
		value.ForEach(func(key, member gjson.Result) bool {
			keys.WriteString(" " + withoutNumbers(key.Str) + keysOf(member, levels-1))
			return true
		})
	}
	return keys.String()
}
