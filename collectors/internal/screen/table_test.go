package screen

import (
	"slices"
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
