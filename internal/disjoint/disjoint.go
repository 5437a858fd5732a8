// Package disjoint sorts the numbers from 0 into groups, as union-find does.
package disjoint

// Sets holds the groups. Each number points to a lower one of its group, or to itself.
type Sets[T int | int32] []T

// New puts each of so many numbers into a group of its own.
func New[T int | int32](size int) Sets[T] {
	sets := make(Sets[T], size)
	for i := range sets {
		sets[i] = T(i)
	}
	return sets
}

// Find gives the lowest number of a number's group.
func (s Sets[T]) Find(i T) T {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join makes one group of the groups of two numbers.
func (s Sets[T]) Join(a, b T) {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
}
