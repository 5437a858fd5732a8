package message

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

func fill(template string, args []any, lang string) string {
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(template, "{")
		field, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return out.String() + template
		}
		value := fillField(field, args, lang)
		if lang == Chinese {
			// A template sets an argument off with spaces, which suits a name or a number but not more Chinese.
			if strings.HasSuffix(before, " ") && bothChinese(out.String()+before[:len(before)-1], value) {
				before = before[:len(before)-1]
			}
			if strings.HasPrefix(after, " ") && bothChinese(value, after[1:]) {
				after = after[1:]
			}
		}
		out.WriteString(before)
		out.WriteString(value)
		template = after
	}
}

// bothChinese reports whether left ends with a Chinese character or bracket, and right starts with a Chinese character.
func bothChinese(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return (unicode.Is(unicode.Han, last) || last == '）') && unicode.Is(unicode.Han, first)
}

func fillField(field string, args []any, lang string) string {
	name, forms, plural := strings.Cut(field, "|")
	name, grouped := strings.CutSuffix(name, ":n")
	for i := 0; i+1 < len(args); i += 2 {
		if args[i] != name {
			continue
		}
		value := word(args[i+1], lang)
		one, many, _ := strings.Cut(forms, "|")
		switch {
		case plural && value == "1":
			return one
		case plural:
			return many
		case grouped:
			return groupDigits(value)
		}
		return value
	}
	return "{" + field + "}"
}

func word(value any, lang string) string {
	switch v := value.(type) {
	case string:
		return v
	case Text:
		return v.In(lang)
	case error:
		return Of(v).In(lang)
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case time.Duration:
		return duration(v).In(lang)
	case time.Time:
		return v.UTC().Format("2006-01-02 15:04:05 UTC")
	case []string:
		return list(v, lang)
	case []int:
		items := make([]string, len(v))
		for i, number := range v {
			items[i] = strconv.Itoa(number)
		}
		return list(items, lang)
	case []Text:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = item.In(lang)
		}
		return list(items, lang)
	}
	return fmt.Sprint(value)
}

func list(items []string, lang string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	head := strings.Join(items[:last], New("unit.comma").In(lang))
	return New("unit.and", "head", head, "last", items[last]).In(lang)
}

func duration(d time.Duration) Text {
	count := func(unit time.Duration) int64 { return int64(d.Round(unit) / unit) }
	switch {
	case d < time.Second:
		return New("unit.milliseconds", "count", count(time.Millisecond))
	case d < 2*time.Minute:
		return New("unit.seconds", "count", count(time.Second))
	case d < 2*time.Hour:
		return New("unit.minutes", "count", count(time.Minute))
	case d < 48*time.Hour:
		return New("unit.hours", "count", count(time.Hour))
	}
	return New("unit.days", "count", count(24*time.Hour))
}

func groupDigits(number string) string {
	end := strings.IndexByte(number+".", '.')
	for i := end - 3; i > 0 && number[i-1] != '-'; i -= 3 {
		number = number[:i] + "," + number[i:]
	}
	return number
}
