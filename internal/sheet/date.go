package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var months = map[string]int{
	"jan": 1, "feb": 2, "mar": 3, "apr": 4, "may": 5, "jun": 6, "jul": 7, "aug": 8, "sep": 9, "oct": 10, "nov": 11, "dec": 12,
	"mrz": 3, "mai": 5, "okt": 10, "dez": 12,
}

var (
	dayMonth   = regexp.MustCompile(`^(\d{1,2})(?:[- /]|\. ?)([A-Za-z]{3})(?:[- ](\d{2}|\d{4}))?$`)
	monthFirst = regexp.MustCompile(`^([A-Za-z]{3})[- ](\d{1,2})$`)
	chinese    = regexp.MustCompile(`^(\d{1,2})月(\d{1,2})日$`)
	yearLast   = regexp.MustCompile(`^(\d{1,2})([-/.])(\d{1,2})[-/.]((?:19|20)\d\d)(?: .*)?$`)
	yearFirst  = regexp.MustCompile(`^((?:19|20)\d\d)([-/.年])(\d{1,2})[-/.月](\d{1,2})(?:日|[ T].*)?$`)
	dayCount   = regexp.MustCompile(`^(?:3[6-9]|4\d)\d{3}$`)
	wholeFloat = regexp.MustCompile(`^(\d+)\.0$`)
)

// lastPortYear parts the dates made of three numbers, as 1/2/3 is of 2003, from those to which Excel added
// the current year.
const lastPortYear = 2016

// RestorePort undoes a port that a spreadsheet turned into a date, and returns any other as it is. The order is
// "month-first", "day-first" or "" for unknown. Where the port cannot be told, it is empty and guesses lists what it may have been.
func RestorePort(s, order string) (port string, guesses []string) {
	if s == "" || !hasDigit(s[:1]) && months[strings.ToLower(s[:min(len(s), 3)])] == 0 {
		return s, nil
	}
	if m := dayMonth.FindStringSubmatch(s); m != nil && months[strings.ToLower(m[2])] > 0 {
		if m[3] != "" {
			return "", nil
		}
		return either(months[strings.ToLower(m[2])], number(m[1]), order)
	}
	if m := monthFirst.FindStringSubmatch(s); m != nil {
		// 1/32 can be no day, so Excel takes it for a month and a year.
		if second := number(m[2]); second > 12 {
			order = "month-first"
		}
		return either(months[strings.ToLower(m[1])], number(m[2]), order)
	}
	if m := chinese.FindStringSubmatch(s); m != nil {
		return either(number(m[1]), number(m[2]), "month-first")
	}
	if m := yearLast.FindStringSubmatch(s); m != nil {
		return three(number(m[4]), m[2] == "/", number(m[1]), number(m[3]), number(m[4])%100), nil
	}
	if m := yearFirst.FindStringSubmatch(s); m != nil {
		return three(number(m[1]), m[2] == "/", number(m[1])%100, number(m[3]), number(m[4])), nil
	}
	if m := wholeFloat.FindStringSubmatch(s); m != nil {
		return m[1], nil
	}
	if dayCount.MatchString(s) {
		return "", nil
	}
	return s, nil
}

func either(month, day int, order string) (string, []string) {
	monthFirst, dayFirst := fmt.Sprintf("%d/%d", month, day), fmt.Sprintf("%d/%d", day, month)
	switch {
	case month == day, order == "month-first":
		return monthFirst, nil
	case order == "day-first":
		return dayFirst, nil
	}
	return "", []string{dayFirst, monthFirst}
}

// three restores a port of three numbers. A date with slashes is shown in the order in which it was typed.
func three(year int, asTyped bool, a, b, c int) string {
	orderIsKnown := asTyped || a == b && b == c
	if year < 2000 || year > lastPortYear || !orderIsKnown {
		return ""
	}
	return fmt.Sprintf("%d/%d/%d", a, b, c)
}

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
