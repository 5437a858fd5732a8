package mib

import (
	"slices"
	"strconv"
	"strings"
)

var walkTags = map[string]byte{
	"INTEGER": tagInteger, "Counter32": tagCounter32,
	"Gauge32": tagGauge, "Unsigned32": tagGauge, "Timeticks": tagTicks, "Counter64": tagCounter64,
}

// walkErrors is how Net-SNMP's tools say that they stop short.
var walkErrors = []string{"\nTimeout: No Response", "\nError in packet", "\nError: OID not increasing"}

// splitWalkLine reads "OID = value", where the OID is numeric or starts with an object's name.
// A name that is not known is returned as it is, and matches no column.
func splitWalkLine(line string) (oid, rest string, ok bool) {
	name, rest, found := strings.Cut(line, " = ")
	if !found || strings.ContainsAny(name, " \t") && !strings.Contains(name, "::") {
		return "", "", false
	}
	oid = numericOID(name)
	module, _, symbolic := strings.Cut(name, "::")
	return oid, rest, isOID(oid) || symbolic && (strings.Contains(module, "MIB") || strings.HasSuffix(module, "-SMI"))
}

func numericOID(name string) string {
	name = strings.TrimPrefix(name, ".")
	if _, object, ok := strings.Cut(name, "::"); ok {
		name = object
	}
	name = strings.ReplaceAll(strings.ReplaceAll(name, "[", "."), "]", "") // snmpwalk -OX
	object, _, _ := strings.Cut(name, ".")
	if oid, ok := objectNames()[object]; ok {
		return string(oid) + name[len(object):]
	}
	return name
}

func isWalkLine(line string) bool {
	_, _, ok := splitWalkLine(line)
	return ok
}

func scanWalk(text string, into *loader) {
	for text != "" {
		line, following, _ := strings.Cut(text, "\n")
		oid, rest, ok := splitWalkLine(line)
		if !ok {
			text = following
			continue
		}
		// Strings and hex dumps run over several lines.
		start, end := len(line)-len(rest), len(line)
		for next := range strings.Lines(following) {
			if isWalkLine(next) {
				break
			}
			end += len(next)
		}
		into.add(oid, walkValue(text[start:end]))
		// Another walk may follow one that broke off.
		if slices.ContainsFunc(walkErrors, func(words string) bool { return strings.Contains(text[start:end], words) }) {
			into.finish()
		}
		if strings.HasPrefix(rest, "No more variables") || strings.HasPrefix(rest, "No Such") {
			into.last = ""
		}
		text = text[min(end+1, len(text)):]
	}
}

func walkValue(text string) Value {
	if strings.HasPrefix(text, "Wrong Type") {
		_, text, _ = strings.Cut(text, "): ")
	}
	if strings.HasPrefix(text, `"`) {
		return quoted(text)
	}
	kind, data, _ := strings.Cut(text, ":")
	data = strings.TrimPrefix(data, " ")
	line, _, _ := strings.Cut(data, "\n")
	switch kind {
	case "STRING":
		if strings.HasPrefix(data, `"`) {
			return quoted(data)
		}
		return Value{tag: tagString, bytes: line}
	case "Hex-STRING", "BITS":
		return hexValue(data)
	case "OID":
		return Value{tag: tagOID, bytes: numericOID(strings.TrimSpace(line))}
	}
	if walkTags[kind] == 0 {
		return Value{}
	}
	// An enumeration is written up(1), and a time (4200) 0:00:42.00. A unit may follow a number.
	digits, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	if _, inner, ok := strings.Cut(digits, "("); ok {
		digits = strings.TrimSuffix(inner, ")")
	}
	return numberValue(walkTags[kind], digits)
}

// quoted gives no value for a string that is never closed.
func quoted(text string) Value {
	var out strings.Builder
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
			i++
			out.WriteByte(text[i])
		case c == '"' && (i+1 == len(text) || text[i+1] == '\n' || strings.TrimSpace(text[i+1:]) == ""):
			return Value{tag: tagString, bytes: out.String()}
		default:
			out.WriteByte(c)
		}
	}
	return Value{}
}

func hexValue(text string) Value {
	var out []byte
	for field := range strings.FieldsSeq(text) {
		bytes, ok := colonHex(field)
		if !ok || len(field) == 1 { // the names of the bits, or whatever follows the walk
			break
		}
		out = append(out, bytes...)
	}
	return Value{tag: tagString, bytes: string(out)}
}

// colonHex reads bytes as snmpwalk writes an address, 0:16:c8, with no padding.
func colonHex(text string) ([]byte, bool) {
	var bytes []byte
	for part := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseUint(part, 16, 8)
		if err != nil {
			return nil, false
		}
		bytes = append(bytes, byte(n))
	}
	return bytes, true
}
