package mib

import (
	"testing"

	"pgregory.net/rapid"
)

func TestASeriesKeepsRowsInAnyOrderLikeAMap(t *testing.T) {
	indexes := rapid.SampledFrom([]string{"1", "2", "3", "4", "10", "0.1.1", "0.2.1", "7.1.1"})
	rapid.Check(t, func(t *rapid.T) {
		var series Series
		want := map[string]Value{}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				index, value := indexes.Draw(t, "index"), Number(tagInteger, rapid.Uint64().Draw(t, "value"))
				_, seen := want[index]
				want[index] = value
				if isNew := series.Add(index, value); isNew == seen || series.Len() != len(want) {
					t.Fatalf("%s is new: %v, among %v", index, isNew, series.order)
				}
			},
			"get": func(t *rapid.T) {
				if index := indexes.Draw(t, "index"); series.get(index) != want[index] {
					t.Fatalf("%s is %v, want %v", index, series.get(index), want[index])
				}
			},
		})
	})
}
