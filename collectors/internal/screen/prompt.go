package screen

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// prompt is a line that may be a prompt, with what was typed after it.
type prompt struct {
	host, command string
	// sure marks a shape that no output has, or a command that people run. Other lines count as
	// prompts only if a sure one names the same host.
	sure bool
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }

func isNameByte(c byte) bool {
	switch c {
	case '-', '_', '.':
		return true
	}
	return isLower(c) || isUpper(c) || isDigit(c) || c >= utf8.RuneSelf
}

// cutName splits off the host or user name that a text starts with.
func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func readPrompt(line string, shapes []*regexp.Regexp) (prompt, bool) {
	if line == "" {
		return prompt{}, false
	}
	switch line[0] {
	case ' ', '\t':
		return prompt{}, false
	case '<':
		return bracketed(line[1:], '>')
	case '[':
		if p, ok := shell(line[1:]); ok {
			return p, true
		}
		return bracketed(strings.TrimLeft(line[1:], "~*"), ']')
	case '(':
		// A Python environment puts its name before the prompt.
		_, rest, _ := strings.Cut(line, ") ")
		return shell(strings.TrimPrefix(rest, "["))
	case '$', '#', '+', '=', '-', '*', '>':
		return heading(line)
	}
	if rest, ok := strings.CutPrefix(line, "HRP_"); ok && len(rest) > 2 && rest[1] == '<' {
		return bracketed(rest[2:], '>')
	}
	if strings.HasPrefix(line, "A:") || strings.HasPrefix(line, "B:") {
		line = line[2:] // SR Linux names the active control card
	}
	if p, ok := shell(line); ok {
		return p, true
	}
	if p, ok := network(line); ok {
		return p, true
	}
	return declared(line, shapes)
}

// declared reads a prompt of a shape that a platform has given.
func declared(line string, shapes []*regexp.Regexp) (prompt, bool) {
	if !strings.ContainsAny(line, "#$>") {
		return prompt{}, false
	}
	for _, shape := range shapes {
		if found := shape.FindStringSubmatch(line); found != nil {
			command := strings.TrimSpace(line[len(found[0]):])
			return prompt{host: found[1], command: command, sure: isCommand(command)}, true
		}
	}
	return prompt{}, false
}

// bracketed reads the "<host>" and "[host-view]" of Huawei and H3C.
func bracketed(text string, closing byte) (prompt, bool) {
	end := strings.IndexByte(text[:min(len(text), 128)], closing)
	if end < 1 || !isNameByte(text[0]) || strings.ContainsAny(text[:end], `"=,`) {
		return prompt{}, false
	}
	command := strings.TrimSpace(text[end+1:])
	if command != "" && !isLower(command[0]) || strings.Contains(command, "</") {
		return prompt{}, false
	}
	return prompt{host: text[:end], command: command, sure: isCommand(command)}, true
}

// shell reads "user@host:path$", "[user@host path]#" and Junos's "user@host>".
func shell(text string) (prompt, bool) {
	user, rest := cutName(text)
	rest, found := strings.CutPrefix(rest, "@")
	if user == "" || !found {
		return prompt{}, false
	}
	host, rest := cutName(rest)
	end := strings.IndexAny(rest[:min(len(rest), 256)], "$#>%")
	if host == "" || end < 0 {
		return prompt{}, false
	}
	place, command := rest[:end], strings.TrimSpace(rest[end+1:])
	hasPath := strings.ContainsAny(place, "~/") || strings.HasSuffix(place, "]")
	setApart := place == "" || place[0] == ':' || place[0] == ' '
	isSentence := !hasPath && strings.Contains(strings.TrimSpace(place), " ")
	if !setApart || isSentence {
		return prompt{}, false
	}
	return prompt{host: host, command: command, sure: hasPath && rest[end] != '>' || isCommand(command)}, true
}

// network reads "host#", "host(config-if)#", "host>" and SUSE's "host:~ #".
func network(text string) (prompt, bool) {
	host, rest := cutName(text)
	for _, pair := range [][2]string{{"(", ")"}, {"(", ")"}, {" [", "] "}, {":~", " "}, {":/", " "}} {
		if strings.HasPrefix(rest, pair[0]) {
			_, rest, _ = strings.Cut(rest[len(pair[0]):], pair[1])
		}
	}
	hasSign := strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, ">")
	if host == "" || !hasSign {
		return prompt{}, false
	}
	command := strings.TrimSpace(rest[1:])
	return prompt{host: host, command: command, sure: isCommand(command)}, true
}

// heading reads a command with no host before it: "$ lldpctl", or a script's "----- show version -----".
func heading(line string) (prompt, bool) {
	command := strings.Trim(line, "$#+=-*> ")
	if len(command) > 200 || !isCommand(command) || strings.HasSuffix(command, ".") {
		return prompt{}, false
	}
	return prompt{command: command, sure: true}, true
}

var (
	tools = []string{
		"lldpctl", "lldpcli", "ethtool", "mlxlink", "hostname", "lspci", "lstopo", "lstopo-no-graphics",
		"nvidia-smi", "rocm-smi", "npu-smi", "hccn_tool",
		"ibnetdiscover", "iblinkinfo", "ibqueryerrors", "perfquery", "ibstat", "ibstatus", "ibdev2netdev", "ibv_devinfo",
		"portstat", "exit", "quit", "logout", "enable", "system-view",
	}
	// These are everyday words too, so they count only with an argument.
	verbs = []string{
		"show", "sho", "sh", "display", "disp", "dis", "info", "nv", "net", "ip", "bridge", "rdma",
		"sudo", "ssh", "stelnet", "telnet", "cat", "grep",
		"terminal", "screen-length", "environment", "snmpwalk", "snmpbulkwalk", "gnmic", "docker", "run", "do",
	}
)

func isCommand(command string) bool {
	first, rest, _ := strings.Cut(command, " ")
	first = first[strings.LastIndexByte(first, '/')+1:]
	return slices.Contains(tools, first) || rest != "" && slices.Contains(verbs, first)
}

// dialled is the host that a command logs in to, or runs a command on, and that command.
func dialled(command string) (host, remote string) {
	words := strings.Fields(strings.TrimPrefix(command, "sudo "))
	if len(words) < 2 || !slices.Contains([]string{"ssh", "stelnet", "telnet"}, words[0]) {
		return "", ""
	}
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case word[0] == '-':
			const optionsWithValue = "bcDEeFIiJLlmOopQRSWw"
			if len(word) == 2 && strings.IndexByte(optionsWithValue, word[1]) >= 0 {
				i++
			}
		case host == "":
			host = word[strings.LastIndexByte(word, '@')+1:]
		case words[0] == "ssh" && word != "vrf":
			return host, strings.Trim(strings.Join(words[i:], " "), `"'`)
		default:
			return host, ""
		}
	}
	return host, ""
}

// filters reports whether a command pipes its output through something that drops lines.
func filters(command string) bool {
	stages := strings.Split(command, "|")
	return slices.ContainsFunc(stages[1:], func(stage string) bool {
		name, _, _ := strings.Cut(strings.TrimSpace(stage), " ")
		return name != "" && !strings.HasPrefix(name, "json") && !slices.Contains([]string{
			"xml", "display", "display-xml",
			"no-more", "nomore", "more", "less", "cat", "tee", "as", "sudo",
		}, name)
	})
}
