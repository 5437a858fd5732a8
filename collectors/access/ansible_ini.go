package access

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/message"
)

var iniSection = regexp.MustCompile(`^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:[#;].*)?$`)

// readINI never quotes a line in an error, because any line may hold a password.
func (inv *ansibleInventory) readINI(text string) error {
	group, kind, number := inv.group("ungrouped"), "", 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		var err error
		switch section := iniSection.FindStringSubmatch(line); {
		case line == "" || line[0] == '#' || line[0] == ';':
		case section != nil && (section[2] == "" || section[2] == "hosts"):
			group, kind = inv.group(section[1]), ""
		case section != nil && (section[2] == "vars" || section[2] == "children"):
			group, kind = inv.group(section[1]), section[2]
		case line[0] == '[' && strings.HasSuffix(line, "]") && !hostRange.MatchString(line):
			err = message.Error("ansible.bad-section")
		case kind == "vars":
			err = readINIVariable(line, group)
		case kind == "children":
			name, _, _ := strings.Cut(line, "#")
			inv.group(strings.TrimSpace(name)).parents[group] = true
		default:
			err = inv.readINIHost(line, group)
		}
		if err != nil {
			return atRow(number, err)
		}
	}
	return nil
}

func readINIVariable(line string, group *member) error {
	key, value, found := strings.Cut(line, "=")
	if !found {
		return message.Error("ansible.bad-variable")
	}
	if words, closed := shellWords(value); closed && len(words) == 1 {
		value = words[0]
	}
	group.own.set(strings.TrimSpace(key), value)
	return nil
}

func (inv *ansibleInventory) readINIHost(line string, group *member) error {
	words, closed := shellWords(line)
	if !closed || len(words) == 0 {
		return message.Error("live.inventory-quote")
	}
	given := variables{}
	for _, word := range words[1:] {
		key, value, found := strings.Cut(word, "=")
		if !found {
			return message.Error("ansible.bad-variable")
		}
		given.set(key, strings.Trim(value, `"'`))
	}
	return inv.addHosts(words[0], group, given)
}

// shellWords splits a line at the blanks outside quotes, up to a comment. It expands nothing.
func shellWords(line string) (words []string, closed bool) {
	var (
		word    []rune
		quote   rune
		escaped bool
	)
	for _, r := range line + " " {
		switch {
		case escaped:
			word, escaped = append(word, r), false
		case r == '\\' && quote != '\'':
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
		case r == '"' || r == '\'':
			quote = r
		case r == '#' || unicode.IsSpace(r):
			if len(word) > 0 {
				words, word = append(words, string(word)), nil
			}
			if r == '#' {
				return words, true
			}
		default:
			word = append(word, r)
		}
	}
	return words, quote == 0 && !escaped
}

var (
	// hostAndPort does not match a bare IPv6 address, whose colons are outside brackets.
	hostAndPort = regexp.MustCompile(`^((?:[^:\[\]]|\[[^\]]*\])+):(\d+)$`)
	bracketed   = regexp.MustCompile(`^\[([0-9A-Fa-f:.]*::[0-9A-Fa-f:.]*|(?:[0-9A-Fa-f]+:){7}[0-9A-Fa-f]+)\]$`)
	hostRange   = regexp.MustCompile(`\[(?:(\d{0,9}):(\d{1,9})|([a-zA-Z]):([a-zA-Z]))(?::(\d{1,9}))?\]`)
)

func cutPort(pattern string) (host, port string) {
	if parts := hostAndPort.FindStringSubmatch(pattern); parts != nil {
		return bracketed.ReplaceAllString(parts[1], "$1"), parts[2]
	}
	return pattern, ""
}

// expandHosts reads Ansible's ranges: leaf[08:10], rack[a:b] and, with a step, gpu[1:5:2]. The last range changes fastest.
func expandHosts(pattern string, limit int) ([]string, error) {
	const longestName = 255
	plain := hostRange.ReplaceAllString(pattern, "")
	switch {
	case strings.ContainsAny(plain, "[]"):
		return nil, message.Error("ansible.bad-range")
	case strings.ContainsAny(plain, "=@") || strings.HasSuffix(plain, ":") || len(pattern) > longestName:
		return nil, message.Error("ansible.bad-host")
	}
	names, done := []string{""}, 0
	for _, at := range hostRange.FindAllStringIndex(pattern, -1) {
		values, err := rangeValues(hostRange.FindStringSubmatch(pattern[at[0]:at[1]]), limit/len(names))
		if err != nil {
			return nil, err
		}
		var longer []string
		for _, name := range names {
			for _, value := range values {
				longer = append(longer, name+pattern[done:at[0]]+value)
			}
		}
		names, done = longer, at[1]
	}
	for i := range names {
		names[i] += pattern[done:]
	}
	return names, nil
}

// rangeValues takes a match of hostRange.
func rangeValues(parts []string, limit int) ([]string, error) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	first, _ := strconv.Atoi(parts[1]) // left out, it is 0
	last, _ := strconv.Atoi(parts[2])
	format := func(n int) string { return fmt.Sprintf("%0*d", len(parts[1]), n) }
	if parts[3] != "" {
		first, last = strings.Index(letters, parts[3]), strings.Index(letters, parts[4])
		format = func(n int) string { return letters[n : n+1] }
	}
	step := 1
	if parts[5] != "" {
		step, _ = strconv.Atoi(parts[5])
	}
	switch {
	case step == 0 || first > last:
		return nil, message.Error("ansible.bad-range")
	case (last-first)/step >= limit:
		return nil, message.Error("live.inventory-long", "limit", maxTargets)
	}
	var values []string
	for n := first; n <= last; n += step {
		values = append(values, format(n))
	}
	return values, nil
}
