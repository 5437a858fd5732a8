package main

import "testing"

func TestTheHeapAlwaysHasRoomToGrow(t *testing.T) {
	for _, test := range []struct {
		liveMiB int64
		serving bool
		want    int
	}{
		{0, false, 400}, {50, false, 400}, {340, false, 100}, {679, false, 33}, {6000, false, 33}, {6000, true, 200},
	} {
		if got := gcPercent(test.liveMiB<<20, test.serving); got != test.want {
			t.Errorf("%d MiB live, serving %v: grows by %d%%, want %d%%", test.liveMiB, test.serving, got, test.want)
		}
	}
}
