// Package cell undoes what keyboards and spreadsheets do to the name of a device or a port.
package cell

import (
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/sheet"
)

var placeholders = []string{"n/a", "n.a.", "tbd", "tbc", "none", "null", "nan", "spare", "unused", "空", "无", "待定", "预留", "未使用"}

// Empty reports whether a cell holds nothing, or a word or a rule that stands for nothing.
func Empty(s string) bool {
	if s != "" && s[len(s)-1] >= '0' && s[len(s)-1] <= '9' {
		return false
	}
	isRule := strings.Trim(s, "-—_=?？/:*") == ""
	return isRule || slices.ContainsFunc(placeholders, func(p string) bool { return strings.EqualFold(p, s) })
}

// Broken reports whether a cell is what a failed formula shows, such as #REF!.
func Broken(s string) bool {
	if len(s) <= 3 || s[0] != '#' {
		return false
	}
	return s == "#N/A" || strings.HasSuffix(s, "!") || strings.HasSuffix(s, "?") || strings.HasPrefix(s, "##")
}

// HasDigit reports whether a cell holds a digit, as nearly every port does and nearly no header.
func HasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

// JoinPort puts together a port that is spread over columns: Ethernet and 1/1, or slot 2 and port 7.
func JoinPort(head, tail string) string {
	if head == "" || tail == "" {
		return head + tail
	}
	isWordThenNumber := !HasDigit(head[len(head)-1:]) && HasDigit(tail[:1])
	if isWordThenNumber {
		return head + tail
	}
	return head + "/" + tail
}

// SplitEnd parts a device from its port where one cell holds both, at the first colon or space.
func SplitEnd(s string) (device, port string) {
	s = sheet.Narrow(s)
	device, port, _ = strings.Cut(s, " ")
	before, after, hasColon := strings.Cut(s, ":")
	if hasColon && len(strings.TrimSpace(before)) <= len(device) {
		device, port = before, after
	}
	return strings.TrimSpace(device), strings.TrimSpace(port)
}
