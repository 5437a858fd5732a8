package tally

import "testing"

func TestShares(t *testing.T) {
	for share, least := range map[Share]int{MoreThanHalf: 31, TwoThirds: 40, ThreeQuarters: 45, FourFifths: 48} {
		if !share.Reached(least, 60) || share.Reached(least-1, 60) || share.Reached(0, 0) {
			t.Errorf("share %d does not start at %d of 60", share, least)
		}
	}
}

func TestUsual(t *testing.T) {
	speeds := Of([]int{200, 400, 400}, func(speed int) int { return speed })
	if got, found := speeds.Usual(TwoThirds, 2); got != 400 || !found {
		t.Errorf("two of three gave %d, %v", got, found)
	}
	if _, found := speeds.Usual(ThreeQuarters, 2); found {
		t.Error("two of three count as three quarters")
	}
	if _, found := speeds.Usual(TwoThirds, 3); found {
		t.Error("two count as three")
	}
}

func TestTheFirstOfEqualsWinsAmongManyValues(t *testing.T) {
	var values Tally[int]
	for i := range 100 {
		values.Add(i)
	}
	values.Add(90)
	values.Add(7)
	if top, count := values.Top(); top != 7 || count != 2 || values.Count(90) != 2 || values.Total() != 102 {
		t.Errorf("got %d, counted %d times of %d", top, count, values.Total())
	}
	values.Reset()
	if values.Count(90) != 0 || len(values.Values()) != 0 {
		t.Error("Reset left values behind")
	}
}
