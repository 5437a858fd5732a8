package cell

import (
	"regexp"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
)

var (
	// spanMark is what people put between the first name of a run and the last, apart from a plain dash.
	spanMark = regexp.MustCompile(`\d( *(?:~|～|〜|\.\.\.?|…|至|到|—) *| +(?i:to|thru|through|-) +)\S`)
	listMark = regexp.MustCompile(` *(?:[,，、;；&+]| and ) *`)
)

// Span rewrites a run of names that was typed without brackets as a range: "swp1~4" and "swp1,swp2" give "swp[1-4]"
// and "swp[1,2]". It returns "" for any other text. Sure is false where a plain dash may as well be part of one name.
func Span(s string) (ranged string, sure bool) {
	if s == "" || !HasDigit(s[len(s)-1:]) || !hasTwoNumbers(s) {
		return "", false
	}
	var prefix string
	var runs []string
	items := listMark.Split(s, -1)
	sure = len(items) > 1
	for i, item := range items {
		first, last, marked := cutSpan(item)
		head, from := cutLastNumber(first)
		if i == 0 {
			prefix = head
		}
		lastHead, to := cutLastNumber(last)
		repeatsPrefix := func(head string) bool { return head == "" || head == prefix }
		switch {
		case from == "" || !repeatsPrefix(head):
			return "", false
		case last == "":
			runs = append(runs, from)
		case to == "" || !repeatsPrefix(lastHead) || portname.Compare(to, from) <= 0:
			return "", false
		default:
			runs = append(runs, from+"-"+to)
			sure = sure || marked
		}
	}
	if len(runs) == 1 && !strings.Contains(runs[0], "-") {
		return "", false
	}
	return prefix + "[" + strings.Join(runs, ",") + "]", sure
}

// hasTwoNumbers spares most names the search for a run. A slash joins the numbers of one port.
func hasTwoNumbers(s string) bool {
	start := strings.IndexAny(s, digits)
	return strings.ContainsFunc(s[start:], func(r rune) bool { return r != '/' && !isASCIIAlphanumeric(r) })
}

func isASCIIAlphanumeric(r rune) bool {
	return r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z'
}

const digits = "0123456789"

// cutSpan parts the first name of a run from the last. Marked is set where the text can be nothing but a run.
func cutSpan(s string) (first, last string, marked bool) {
	if at := spanMark.FindStringSubmatchIndex(s); at != nil {
		return s[:at[2]], s[at[3]:], true
	}
	// The dash may stand between two whole names, as in et-0/0/1-et-0/0/4.
	head, _ := cutLastNumber(s)
	for at := len(head) / 2; at < len(head); at++ {
		if s[at] == '-' && at+1 < len(head) && strings.HasPrefix(s, head[at+1:]) {
			if prefix, from := cutLastNumber(s[:at]); from != "" && prefix == head[at+1:] {
				return s[:at], s[at+1:], true
			}
		}
	}
	if before, ok := strings.CutSuffix(head, "-"); ok && before != "" && HasDigit(before[len(before)-1:]) {
		return before, s[len(head):], false
	}
	return s, "", false
}

func cutLastNumber(s string) (head, number string) {
	head = strings.TrimRight(s, digits)
	return head, s[len(head):]
}
