// Package mib turns a device's SNMP tables into facts: LLDP, interfaces, counters, optics and PFC.
//
// An agent and a saved file both fill a walk, and the same code interprets it.
package mib

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// The ASN.1 tags of the values that are kept. A .snmprec file writes them in decimal.
const (
	tagInteger   = 2
	tagString    = 4
	tagOID       = 6
	tagCounter32 = 65
	tagGauge     = 66
	tagTicks     = 67
	tagCounter64 = 70
)

// Value is one variable. The zero value is one that the agent did not give.
type Value struct {
	tag    byte
	number uint64
	bytes  string
}

// Number is a value of one of the numeric types, with its ASN.1 tag. A negative INTEGER is given by its bits.
func Number(tag byte, number uint64) Value { return Value{tag: tag, number: number} }

// String is an OCTET STRING.
func String(bytes string) Value { return Value{tag: tagString, bytes: bytes} }

// OID is an OBJECT IDENTIFIER.
func OID(oid string) Value { return Value{tag: tagOID, bytes: strings.TrimPrefix(oid, ".")} }

// Size is the length of a string or an OID, and zero for a number.
func (v Value) Size() int { return len(v.bytes) }

func (v Value) isNumber() bool { return v.tag != 0 && v.tag != tagString && v.tag != tagOID }

func (v Value) int() int64 { return int64(v.number) } //nolint:gosec // an INTEGER is stored by its bits

func (v Value) digits() string { return strconv.FormatInt(v.int(), 10) }

func (v Value) text() string { return strings.Trim(v.bytes, "\x00 \t\r\n") }

func (v Value) counter() snapshot.Counter {
	switch {
	case v.tag == tagCounter64:
		return snapshot.Counter{Value: v.number, Bits: 64}
	case v.isNumber() && v.int() >= 0:
		return snapshot.Counter{Value: v.number, Bits: 32}
	}
	return snapshot.Counter{}
}

// walk is all that was fetched from one device.
type walk struct {
	columns map[Column]*Series
	// thorough is set where every table was asked for, so that one with no rows is known to be empty.
	thorough bool
}

func newWalk() *walk { return &walk{columns: map[Column]*Series{}} }

func (w *walk) series(c Column) *Series {
	if w.columns[c] == nil {
		w.columns[c] = &Series{Column: c}
	}
	return w.columns[c]
}

func (w *walk) get(c Column, index string) Value {
	if s := w.columns[c]; s != nil {
		return s.get(index)
	}
	return Value{}
}

func (w *walk) scalar(c Column) Value { return w.get(c, "0") }

func (w *walk) indexes(c Column) []string {
	if s := w.columns[c]; s != nil {
		return s.order
	}
	return nil
}

// rows lists the indexes of some columns of one table. Any column may lack any row.
func (w *walk) rows(columns ...Column) []string {
	var rows []string
	seen := map[string]bool{}
	for _, c := range columns {
		for _, index := range w.indexes(c) {
			if !seen[index] {
				seen[index], rows = true, append(rows, index)
			}
		}
	}
	return rows
}

func (w *walk) has(columns ...Column) bool {
	for _, c := range columns {
		if len(w.indexes(c)) > 0 {
			return true
		}
	}
	return false
}

// cut is why the first of some columns stops short, or nil if all are whole.
func (w *walk) cut(columns ...Column) *snapshot.Failure {
	for _, c := range columns {
		if s := w.columns[c]; s != nil && s.Cut != nil {
			return s.Cut
		}
	}
	return nil
}

// entry is the OID of a table's row, with a trailing dot.
type entry string

func (e entry) at(number int) Column { return Column(string(e) + strconv.Itoa(number)) }

func (e entry) columns(numbers ...int) []Column {
	columns := make([]Column, len(numbers))
	for i, number := range numbers {
		columns[i] = e.at(number)
	}
	return columns
}

// Table is the OID of the row that the column is in.
func (c Column) Table() Column { return c[:strings.LastIndexByte(string(c), '.')] }

// Index returns what follows the column's OID in an instance's, and whether the instance is in the column.
func (c Column) Index(oid string) (string, bool) {
	if len(oid) <= len(c)+1 || oid[len(c)] != '.' || oid[:len(c)] != string(c) {
		return "", false
	}
	return oid[len(c)+1:], true
}

// CompareOIDs orders dotted numbers as an agent does.
func CompareOIDs(a, b string) int {
	for a != "" && b != "" {
		var x, y string
		x, a, _ = strings.Cut(a, ".")
		y, b, _ = strings.Cut(b, ".")
		if len(x) != len(y) {
			return len(x) - len(y)
		}
		if x != y {
			return strings.Compare(x, y)
		}
	}
	return len(a) - len(b)
}

// indexBytes reads an index whose parts are the bytes of an address.
func indexBytes(parts []string) ([]byte, bool) {
	bytes := make([]byte, len(parts))
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 8)
		if err != nil {
			return nil, false
		}
		bytes[i] = byte(n)
	}
	return bytes, true
}
