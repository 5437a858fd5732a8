package mib

import "github.com/railcheck/railcheck/collectors/snapshot"

// Series is one column's values by index, such as "0.17.1".
type Series struct {
	Column Column
	// Cut says why rows may be missing.
	Cut *snapshot.Failure

	// order and values hold the rows as they came.
	order  []string
	values []Value
	// Rows mostly come, and are looked up, in ascending order. recent is the place of the row that was found last,
	// and places is built only when a row is neither that one nor the next.
	recent int
	places map[string]int
}

// Len is the number of rows.
func (s *Series) Len() int { return len(s.order) }

// Add sets a row's value, and reports whether the index is new.
func (s *Series) Add(index string, v Value) bool {
	ascending := s.places == nil && (s.Len() == 0 || CompareOIDs(s.order[s.Len()-1], index) < 0)
	if !ascending {
		if place, seen := s.find(index); seen {
			s.values[place] = v
			return false
		}
		s.places[index] = s.Len()
	}
	s.order, s.values = append(s.order, index), append(s.values, v)
	return true
}

func (s *Series) get(index string) Value {
	if s.Len() > 0 {
		if place, found := s.find(index); found {
			return s.values[place]
		}
	}
	return Value{}
}

// find has built places by the time that it finds nothing.
func (s *Series) find(index string) (place int, found bool) {
	for _, place := range [...]int{s.recent, s.recent + 1, 0} {
		if place < s.Len() && s.order[place] == index {
			s.recent = place
			return place, true
		}
	}
	if s.places == nil {
		s.places = make(map[string]int, s.Len())
		for place, index := range s.order {
			s.places[index] = place
		}
	}
	s.recent, found = s.places[index]
	return s.recent, found
}
