package sheet

import (
	"strings"
	"testing"
)

func TestPort(t *testing.T) {
	tests := []struct{ typed, order, want string }{
		{"swp1", "", "swp1"}, {"1/2/1", "", "1/2/1"}, {"100GE1/0/1", "", "100GE1/0/1"}, {"1-eth", "", "1-eth"}, {"main-1", "", "main-1"}, {"12.0", "", "12"},
		{"1-Jan", "", "1/1"}, {"02. Feb", "", "2/2"}, {"Jan-32", "", "1/32"}, {"3月4日", "", "3/4"},
		{"3-Apr", "", "3/4 or 4/3"}, {"13-Jan", "", "13/1 or 1/13"}, {"3-Apr", "month-first", "4/3"}, {"3-Apr", "day-first", "3/4"},
		{"1/2/2003", "", "1/2/3"}, {"2001/2/3", "", "1/2/3"}, {"2001-01-01", "", "1/1/1"},
		{"2003-01-02", "", ""}, {"1/2/2026", "", ""}, {"3-Apr-26", "", ""}, {"46023", "", ""},
	}
	for _, test := range tests {
		port, guesses := RestorePort(test.typed, test.order)
		if got := port + strings.Join(guesses, " or "); got != test.want || port != "" && guesses != nil {
			t.Errorf("RestorePort(%q, %q) = %q, %q; want %q", test.typed, test.order, port, guesses, test.want)
		}
	}
}
