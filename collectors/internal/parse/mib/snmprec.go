package mib

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// The comments with which a raw capture says how whole it is.
const (
	cutComment = "# railcheck: cut short: "
	endComment = "# railcheck: end of walk"
)

func isRecord(line string) bool {
	oid, rest, _ := strings.Cut(line, "|")
	return strings.Contains(rest, "|") && isOID(oid)
}

func scanRecords(text string, into *loader) {
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if name, ok := strings.CutPrefix(line, cutComment); ok {
			into.series(Column(name)).Cut = fact.CutShort().Failure
		} else if line == endComment {
			into.last, into.thorough = "", true
		}
		oid, rest, _ := strings.Cut(line, "|")
		if tag, data, ok := strings.Cut(rest, "|"); ok && isOID(oid) {
			into.add(oid, recordValue(tag, data))
		}
	}
}

func recordValue(tag, data string) Value {
	tag, isHex := strings.CutSuffix(tag, "x")
	if isHex {
		decoded, err := hex.DecodeString(data)
		if err != nil {
			return Value{}
		}
		data = string(decoded)
	}
	switch number, _ := strconv.ParseUint(tag, 10, 8); number {
	case tagString:
		return String(data)
	case tagOID:
		return OID(data)
	case tagInteger, tagCounter32, tagGauge, tagTicks, tagCounter64:
		return numberValue(byte(number), data)
	}
	return Value{}
}

func numberValue(tag byte, digits string) Value {
	if n, err := strconv.ParseUint(digits, 10, 64); err == nil {
		return Value{tag: tag, number: n}
	}
	if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return Value{tag: tag, number: uint64(n)} //nolint:gosec // stored by its bits
	}
	return Value{}
}

// Records writes the walk as a .snmprec file, which snmpsim can serve and scanRecords reads back.
func (w *walk) Records() []byte {
	var out bytes.Buffer
	for _, c := range slices.SortedFunc(maps.Keys(w.columns), func(a, b Column) int { return CompareOIDs(string(a), string(b)) }) {
		if w.cut(c) != nil {
			fmt.Fprintf(&out, "%s%s\n", cutComment, c)
		}
		for _, index := range slices.SortedFunc(slices.Values(w.indexes(c)), CompareOIDs) {
			switch v := w.get(c, index); {
			case v.tag == tagInteger:
				fmt.Fprintf(&out, "%s.%s|%d|%d\n", c, index, v.tag, v.int())
			case v.isNumber():
				fmt.Fprintf(&out, "%s.%s|%d|%d\n", c, index, v.tag, v.number)
			case strings.ContainsFunc(v.bytes, func(r rune) bool { return r < ' ' || r > '~' }) || v.bytes != v.text():
				fmt.Fprintf(&out, "%s.%s|%dx|%x\n", c, index, v.tag, v.bytes)
			default:
				fmt.Fprintf(&out, "%s.%s|%d|%s\n", c, index, v.tag, v.bytes)
			}
		}
	}
	out.WriteString(endComment + "\n")
	return out.Bytes()
}
