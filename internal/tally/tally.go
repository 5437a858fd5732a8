// Package tally counts values, to find what most of a group have: the usual speed of a leaf's ports, say.
package tally

import "slices"

// Share is a part of a group. How large a share makes a value the usual one depends on the cost of being wrong.
type Share int

// The shares. All but MoreThanHalf mean "at least".
const (
	MoreThanHalf Share = iota
	TwoThirds
	ThreeQuarters
	FourFifths
)

// Reached reports whether count is this share of total. A count of zero reaches no share.
func (s Share) Reached(count, total int) bool {
	switch {
	case count == 0:
		return false
	case s == TwoThirds:
		return 3*count >= 2*total
	case s == ThreeQuarters:
		return 4*count >= 3*total
	case s == FourFifths:
		return 5*count >= 4*total
	}
	return 2*count > total
}

// mostSearched is the number of values up to which a search of the list is faster than a map.
const mostSearched = 32

// Tally counts values. Of two with the same count, the one that was added first wins, so every run
// gives the same answer. The zero Tally is empty and ready to use.
type Tally[T comparable] struct {
	values []T
	counts []int
	index  map[T]int // nil until there are more than mostSearched values
	total  int
}

// Of counts the key of every item.
func Of[Item any, T comparable](items []Item, key func(Item) T) *Tally[T] {
	t := new(Tally[T])
	for _, item := range items {
		t.Add(key(item))
	}
	return t
}

// Add counts a value once.
func (t *Tally[T]) Add(value T) {
	t.total++
	if i := t.find(value); i >= 0 {
		t.counts[i]++
		return
	}
	t.values = append(t.values, value)
	t.counts = append(t.counts, 1)
	if t.index != nil {
		t.index[value] = len(t.values) - 1
	} else if len(t.values) > mostSearched {
		t.index = make(map[T]int)
		for i, v := range t.values {
			t.index[v] = i
		}
	}
}

func (t *Tally[T]) find(value T) int {
	if t.index == nil {
		return slices.Index(t.values, value)
	}
	if i, found := t.index[value]; found {
		return i
	}
	return -1
}

// Top is the commonest value and its count. An empty tally gives zero for both.
func (t *Tally[T]) Top() (value T, count int) {
	for i, n := range t.counts {
		if n > count {
			value, count = t.values[i], n
		}
	}
	return value, count
}

// Usual is the commonest value, if it was counted at least fewest times and has the share of all that were counted.
func (t *Tally[T]) Usual(share Share, fewest int) (value T, found bool) {
	top, count := t.Top()
	if count < fewest || !share.Reached(count, t.total) {
		return value, false
	}
	return top, true
}

// Count is how often a value was added.
func (t *Tally[T]) Count(value T) int {
	if i := t.find(value); i >= 0 {
		return t.counts[i]
	}
	return 0
}

// Total is how often Add was called.
func (t *Tally[T]) Total() int { return t.total }

// Values lists each value once, in the order in which they first came. The caller must not change the list.
func (t *Tally[T]) Values() []T { return t.values }

// Counts lists the count of each of Values. The caller must not change the list.
func (t *Tally[T]) Counts() []int { return t.counts }

// Reset empties the tally and keeps its memory.
func (t *Tally[T]) Reset() { *t = Tally[T]{values: t.values[:0], counts: t.counts[:0]} }
