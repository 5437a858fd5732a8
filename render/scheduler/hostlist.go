package scheduler

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var numberedName = regexp.MustCompile(`^(.*\D)(\d{1,9})$`)

// hostList folds names that stand together and differ in their last number: gpu[01-04,07]. It keeps leading zeros.
func hostList(names []string) string {
	var items []string
	for start := 0; start < len(names); {
		first := numberedName.FindStringSubmatch(names[start])
		var numbers []string
		for _, name := range names[start:] {
			parts := numberedName.FindStringSubmatch(name)
			if parts == nil || parts[1] != first[1] {
				break
			}
			numbers = append(numbers, parts[2])
		}
		if len(numbers) > 1 {
			items = append(items, first[1]+"["+numberRanges(numbers)+"]")
		} else {
			items = append(items, names[start])
		}
		start += max(len(numbers), 1)
	}
	return strings.Join(items, ",")
}

// numberRanges pads each range as its first number is padded, as Slurm does.
func numberRanges(numbers []string) string {
	var ranges []string
	for len(numbers) > 0 {
		first, _ := strconv.Atoi(numbers[0]) // they are digits
		length := 1
		for length < len(numbers) && numbers[length] == fmt.Sprintf("%0*d", len(numbers[0]), first+length) {
			length++
		}
		if length == 1 {
			ranges = append(ranges, numbers[0])
		} else {
			ranges = append(ranges, numbers[0]+"-"+numbers[length-1])
		}
		numbers = numbers[length:]
	}
	return strings.Join(ranges, ",")
}
