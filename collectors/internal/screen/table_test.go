package screen

import (
	"slices"
	"strings"
	"testing"
)

const twoTables = `A note
Port   Peer name  Speed
-----  ---------  -----
swp1   机柜 a       1G
swp2              2G
   swp3  shifted  3G

Port  Speed
----  -----
swp4  4G
swp5  40`

func TestRows(t *testing.T) {
	var got []string
	for row := range Rows(twoTables) {
		_, port := row.First()
		got = append(got, port+"|"+row.Get("peer", "peer name")+"|"+row.Get("speed"))
	}
	if want := []string{"swp1|机柜 a|1G", "swp2||2G", "swp3|shifted|3G", "swp4||4G"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Titles(twoTables); got != "|port|peer name|speed|" {
		t.Error(got)
	}
}

func FuzzRows(f *testing.F) {
	f.Add(twoTables)
	f.Fuzz(func(t *testing.T, text string) {
		Titles(text)
		for row := range Rows(text) {
			if len(row.cells) != len(row.titles) {
				t.Errorf("%q under %q", row.cells, row.titles)
			}
		}
	})
}

func TestSplit(t *testing.T) {
	table, found := FindTable("A note\nPort     Name        Far port   TTL\nbody\n", "TTL", "Port ", "Name", "Far port")
	if !found || table.Body != "body\n" {
		t.Fatalf("found %t: %+v", found, table)
	}
	valid := func(row Row) bool { return IsNumber(row.Get("TTL")) && row.Get("Far port") != "" }
	for line, want := range map[string]string{
		"Et1      gpu01       rail0      120": "Et1|gpu01|rail0|120",
		"Et1                  rail0      120": "Et1||rail0|120",
		"Et1      a-long-host-name rail0 120": "Et1|a-long-host-name|rail0|120",
		"Et1\tgpu 01\trail0\t120":             "Et1|gpu 01|rail0|120",
		"Et1 gpu01 rail0 120":                 "Et1|gpu01|rail0|120",
		"Last table change time: 0:00:02 ago": "",
	} {
		row, _ := table.Split(line, valid)
		if got := strings.Join(row.cells, "|"); got != want {
			t.Errorf("%q is split as %q, want %q", line, got, want)
		}
	}
}

func TestARuledTableCountsLetters(t *testing.T) {
	const text = "Name   Note  Peer  Speed\n-----  ----  ----  -----\n机房一号…        a b   400G\n"
	var got []string
	for row := range Rows(text) {
		got = append(got, row.cells...)
	}
	if want := []string{"机房一号…", "", "a b", "400G"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
