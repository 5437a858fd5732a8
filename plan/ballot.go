package plan

import "slices"

// ballot counts values in the order in which they first came, so that ties fall the same way in every run.
type ballot[T comparable] struct {
	values []T
	counts []int
	index  map[T]int // made only once a search of values would be slow
	total  int
}

func (b *ballot[T]) add(value T) {
	b.total++
	i, found := b.index[value]
	if b.index == nil {
		i = slices.Index(b.values, value)
		found = i >= 0
	}
	if found {
		b.counts[i]++
		return
	}
	b.values, b.counts = append(b.values, value), append(b.counts, 1)
	if b.index != nil {
		b.index[value] = len(b.values) - 1
	} else if len(b.values) > 32 {
		b.index = make(map[T]int)
		for i, v := range b.values {
			b.index[v] = i
		}
	}
}

func (b *ballot[T]) winner() (value T, count int) {
	for i, n := range b.counts {
		if n > count {
			value, count = b.values[i], n
		}
	}
	return value, count
}

func (b *ballot[T]) reset() { *b = ballot[T]{values: b.values[:0], counts: b.counts[:0]} }
