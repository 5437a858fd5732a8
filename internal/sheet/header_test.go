package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestUnderHeader(t *testing.T) {
	isHeader := func(row Row) bool { return slices.Contains(row.Cells, "device") && slices.Contains(row.Cells, "port") }
	for text, want := range map[string]string{
		"device,port\nleaf01,swp1\n":                     "2 [leaf01 swp1]",
		"sep=;\ndevice;port\nleaf01;1,2\n":               "3 [leaf01 1,2]",
		"Hall A, row 2\n\ndevice\tport\n\t\nleaf01\t1\n": "5 [leaf01 1]",
		"\"device\"; \"port\"\n'=x;=\"1/1\"\n":           "2 [=x 1/1]",
		"device,port\n\"a,1\nb,2":                        `2 ["a 1] bad quote; 3 [b 2] unfinished`,
		"name,port\nleaf01,swp1\n":                       "no header",
	} {
		got := []string{"no header"}
		if _, rows, found := UnderHeader([]byte(text), isHeader); found {
			got = nil
			for row, err := range rows {
				if err != nil {
					t.Fatal(err)
				}
				line := fmt.Sprint(row.Number, row.Cells)
				if row.BadQuote {
					line += " bad quote"
				}
				if row.Unfinished {
					line += " unfinished"
				}
				got = append(got, line)
			}
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
