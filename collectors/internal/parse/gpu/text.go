package gpu

import (
	"iter"
	"strconv"
	"strings"
)

// lines yields each line without its surrounding blanks, and whether it ended: the last may have been cut short.
func lines(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for line := range strings.Lines(text) {
			if !yield(strings.TrimSpace(line), strings.HasSuffix(line, "\n")) {
				return
			}
		}
	}
}

// anyLine reports whether one of the first 50 lines that hold mark passes the test.
func anyLine(text, mark string, test func(line string) bool) bool {
	for range 50 {
		at := strings.Index(text, mark)
		if at < 0 {
			return false
		}
		line, rest, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
		if test(strings.TrimSpace(line)) {
			return true
		}
		text = rest
	}
	return false
}

func keyValue(line string) (key, value string) {
	key, value, _ = strings.Cut(line, ":")
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

// gpuIndex reads the number of a GPU.
func gpuIndex(s string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSpace(s), 10, 16)
	return int(n), err == nil && n < maxGPUs
}

// numaNode reads the number of a NUMA node or a socket. Linux says -1 for none.
func numaNode(s string) *int {
	n, err := strconv.ParseUint(strings.TrimSpace(s), 10, 16)
	if err != nil {
		return nil
	}
	return new(int(n))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isHex(s string) bool {
	return s != "" && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}
