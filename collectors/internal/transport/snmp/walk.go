// Package snmp reads a device's LLDP, interface, optics and PFC tables, from an agent or from a saved walk.
//
// Both fill a walk, and one interpreter turns a walk into a reading.
package snmp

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

// value is one variable. The zero value is one that the agent did not give.
type value struct {
	tag    byte
	number uint64
	bytes  string
}

func (v value) isNumber() bool { return v.tag != 0 && v.tag != tagString && v.tag != tagOID }

func (v value) int() int64 { return int64(v.number) } //nolint:gosec // an INTEGER is stored by its bits

func (v value) digits() string { return strconv.FormatInt(v.int(), 10) }

func (v value) text() string { return strings.Trim(v.bytes, "\x00 \t\r\n") }

func (v value) counter() snapshot.Counter {
	switch {
	case v.tag == tagCounter64:
		return snapshot.Counter{Value: v.number, Bits: 64}
	case v.isNumber() && v.int() >= 0:
		return snapshot.Counter{Value: v.number, Bits: 32}
	}
	return snapshot.Counter{}
}

// series is one column's values by index, such as "0.17.1".
type series struct {
	values map[string]value
	order  []string
	// cut says why rows may be missing.
	cut *snapshot.Failure
}

// add reports whether the index is new.
func (s *series) add(index string, v value) bool {
	if s.values == nil {
		s.values = map[string]value{}
	}
	_, seen := s.values[index]
	if !seen {
		s.order = append(s.order, index)
	}
	s.values[index] = v
	return !seen
}

// walk is all that was fetched from one device.
type walk struct {
	columns map[column]*series
	// thorough is set where every table was asked for, so that one with no rows is known to be empty.
	thorough bool
}

func newWalk() *walk { return &walk{columns: map[column]*series{}} }

func (w *walk) series(c column) *series {
	if w.columns[c] == nil {
		w.columns[c] = new(series)
	}
	return w.columns[c]
}

func (w *walk) get(c column, index string) value {
	if s := w.columns[c]; s != nil {
		return s.values[index]
	}
	return value{}
}

func (w *walk) scalar(c column) value { return w.get(c, "0") }

func (w *walk) indexes(c column) []string {
	if s := w.columns[c]; s != nil {
		return s.order
	}
	return nil
}

// rows lists the indexes of some columns of one table. Any column may lack any row.
func (w *walk) rows(columns ...column) []string {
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

func (w *walk) has(columns ...column) bool {
	for _, c := range columns {
		if len(w.indexes(c)) > 0 {
			return true
		}
	}
	return false
}

// cut is why the first of some columns stops short, or nil if all are whole.
func (w *walk) cut(columns ...column) *snapshot.Failure {
	for _, c := range columns {
		if s := w.columns[c]; s != nil && s.cut != nil {
			return s.cut
		}
	}
	return nil
}

// entry is the OID of a table's row, with a trailing dot.
type entry string

func (e entry) at(number int) column { return column(string(e) + strconv.Itoa(number)) }

func (e entry) columns(numbers ...int) []column {
	columns := make([]column, len(numbers))
	for i, number := range numbers {
		columns[i] = e.at(number)
	}
	return columns
}

// indexIn returns what follows a column's OID in an instance's.
func indexIn(c column, oid string) (string, bool) {
	if len(oid) <= len(c)+1 || oid[len(c)] != '.' || oid[:len(c)] != string(c) {
		return "", false
	}
	return oid[len(c)+1:], true
}

// compareOIDs orders dotted numbers as an agent does.
func compareOIDs(a, b string) int {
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
