package main

import "testing"

func TestTheHeapAlwaysHasRoomToGrow(t *testing.T) {
	for _, test := range []struct {
		pace    heapPace
		liveMiB int64
		want    int
	}{
		{usualPace, 0, 400}, {usualPace, 50, 400}, {usualPace, 340, 100}, {usualPace, 679, 33}, {usualPace, 6000, 33},
		{loadingPace, 0, 8400}, {loadingPace, 85, 300}, {loadingPace, 6000, 60},
		{checkingPace, 6000, 200}, {servingPace, 0, 200}, {servingPace, 6000, 200},
	} {
		if got := test.pace.percent(test.liveMiB << 20); got != test.want {
			t.Errorf("%v with %d MiB live: grows by %d%%, want %d%%", test.pace, test.liveMiB, got, test.want)
		}
	}
}
