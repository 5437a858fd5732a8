// Package screen takes a terminal log apart: what was typed on which device, and what that printed.
package screen

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// Log is a text as it stood on the screen.
type Log struct {
	Text string
	// Time is when the log says that it began, if it does.
	Time time.Time
	// Sessions is empty for a text with no prompts.
	Sessions []Session
}

// Session is one stay on one device.
type Session struct {
	// Host is the name in the prompt, and Dialled the name or address that the user logged in to. Either may be empty.
	Host, Dialled string
	Time          time.Time
	Pieces        []Piece
}

// Piece is a command and its output.
type Piece struct {
	Command, Output string
	Line            int
	// Filtered marks output that went through grep or its like, or that the user broke off.
	Filtered bool
	// Unfinished marks output that no prompt follows.
	Unfinished bool
}

// Read cleans a text and splits it at its prompts.
func Read(text string) Log {
	log := Log{Text: withoutTimeStamps(clean(text))}
	if log.Sessions = fannedOut(log.Text); log.Sessions == nil && mayHavePrompts(log.Text) {
		log.Sessions = split(log.Text)
	}
	if line, rest, _ := strings.Cut(log.Text, "\n"); isBanner(line) {
		log.Text, log.Time = rest, bannerTime(line)
	}
	return log
}

// mayHavePrompts spares most files of a large fabric a look at each line.
func mayHavePrompts(text string) bool {
	for _, c := range []byte("#$>") {
		if strings.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "lldp.") && !strings.HasPrefix(text, "[{")
}

func isBanner(line string) bool {
	return strings.HasPrefix(line, "=~=~=~") || strings.HasPrefix(line, "Script started on ") ||
		strings.HasPrefix(line, "Script done on ") || strings.HasPrefix(line, "[BEGIN] ") || strings.HasPrefix(line, "[END] ")
}

var bannerStamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\d{4})[-./](\d\d?)[-./](\d\d?) (\d\d?:\d\d:\d\d)([-+]\d\d:\d\d)?`)
})

// bannerTime reads the first line that PuTTY, Xshell or script writes. A time with no zone is taken as local.
func bannerTime(line string) time.Time {
	parts := bannerStamp().FindStringSubmatch(line)
	if parts == nil {
		return time.Time{}
	}
	layout := "2006 1 2 15:04:05"
	if parts[5] != "" {
		layout += "-07:00"
	}
	at, _ := time.ParseInLocation(layout, strings.Join(parts[1:5], " ")+parts[5], time.Local)
	return at
}

var lineStamp = sync.OnceValue(func() *regexp.Regexp {
	const stamp = `(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T_])?\d\d:\d\d:\d\d(?:[.:]\d{1,6})?`
	return regexp.MustCompile(`(?m)^(?:\[` + stamp + `\]:? ?|` + stamp + `(?:: ?| |$))`)
})

// withoutTimeStamps removes the time that SecureCRT and others can put before every line.
func withoutTimeStamps(text string) string {
	looked, stamped := 0, 0
	for line := range strings.Lines(text[:min(len(text), 2000)]) {
		if start := strings.TrimPrefix(line, "["); len(start) > 8 && start[0] >= '0' && start[0] <= '9' {
			// A MAC address can start like a time.
			if isMAC := len(line) > 14 && line[2] == ':' && line[11] == ':' && line[14] == ':'; !isMAC && lineStamp().MatchString(line) {
				stamped++
			}
		}
		if looked++; looked == 8 {
			break
		}
	}
	if stamped < 2 || stamped*4 < looked*3 {
		return text
	}
	return lineStamp().ReplaceAllString(text, "")
}

// knownHosts lists the hosts of the sure prompts. It is nil if there is none.
func knownHosts(text string) map[string]bool {
	var hosts map[string]bool
	for line := range strings.Lines(text) {
		if p, ok := readPrompt(strings.TrimSuffix(line, "\n")); ok && p.sure {
			if hosts == nil {
				hosts = map[string]bool{}
			}
			hosts[p.host] = true
		}
	}
	return hosts
}

type splitter struct {
	sessions []Session
	time     time.Time
	// pending is the host that the last command dialled.
	pending string
	// fresh is set where the next prompt may be another device's although its name is the same.
	fresh bool
}

func split(text string) []Session {
	hosts := knownHosts(text)
	if hosts == nil {
		return nil
	}
	s := splitter{fresh: true}
	open := prompt{}
	start, startLine, at, number := 0, 1, 0, 0
	for whole := range strings.Lines(text) {
		line := strings.TrimSuffix(whole, "\n")
		number++
		p, ok := readPrompt(line)
		// "[leaf01-100GE1/0/1]" is the prompt of leaf01 while it is being configured.
		if ok && line[0] == '[' && open.host != "" && strings.HasPrefix(p.host, open.host+"-") && !strings.Contains(line, "@") {
			p.host = open.host
		}
		ok = ok && (p.sure || hosts[p.host])
		if banner := isBanner(line); ok || banner {
			s.add(open, text[start:at], startLine, banner)
			if banner {
				p, s.time, s.fresh, s.pending = prompt{}, bannerTime(line), true, ""
			} else if p.host == "" {
				p.host = open.host
			}
			open, start, startLine = p, at+len(whole), number
		}
		at += len(whole)
	}
	s.add(open, text[start:], startLine, true)
	return s.sessions
}

func (s *splitter) add(p prompt, output string, line int, unfinished bool) {
	if p == (prompt{}) && strings.TrimSpace(output) == "" {
		return
	}
	piece := Piece{Command: p.command, Line: line, Filtered: filters(p.command), Unfinished: unfinished}
	piece.Output = trimOutput(output, &piece)
	last := len(s.sessions) - 1
	switch {
	case last >= 0 && !s.fresh && s.sessions[last].Host == "" && s.sessions[last].Dialled == "":
		// Output that comes before the first prompt is that prompt's device's.
		s.sessions[last].Host = p.host
	case s.fresh || s.sessions[last].Host != p.host:
		s.sessions = append(s.sessions, Session{Host: p.host, Dialled: s.pending, Time: s.time})
	}
	s.fresh, s.pending = false, ""
	host, remote := dialled(p.command)
	switch {
	case remote != "":
		piece.Command = remote
		s.sessions = append(s.sessions, Session{Dialled: host, Time: s.time, Pieces: []Piece{piece}})
		s.fresh = true
	case host != "":
		// After a login that failed, the next prompt is still this device's.
		if !strings.Contains(output, "ssh: ") && !strings.Contains(output, "Permission denied (") {
			s.pending, s.fresh = host, true
		}
	case strings.Contains(output, "Connection to ") && strings.Contains(output, " closed"), p.command == "exit", p.command == "logout":
		s.fresh = true
	case p.command != "" || strings.TrimSpace(piece.Output) != "":
		current := &s.sessions[len(s.sessions)-1]
		current.Pieces = append(current.Pieces, piece)
	}
}

// trimOutput drops what belongs to the prompts around an output, and a last line that may be cut short.
func trimOutput(output string, piece *Piece) string {
	if end := strings.LastIndexByte(output, '\n') + 1; piece.Unfinished && strings.Trim(output[end:], "]} ") != "" {
		if start := strings.TrimSpace(output); start[0] != '{' && start[0] != '[' && start[0] != '<' {
			output = output[:end]
		}
	}
	if before, _, broken := strings.Cut(output, "^C"); broken {
		output, piece.Filtered = before[:strings.LastIndexByte(before, '\n')+1], true
	}
	for strings.HasPrefix(output, "[sudo] password") {
		_, output, _ = strings.Cut(output, "\n")
	}
	for {
		body := strings.TrimRight(output, "\n ")
		start := strings.LastIndexByte(body, '\n') + 1
		if !opensPrompt(body[start:]) {
			return output
		}
		output = output[:start]
	}
}

// opensPrompt knows the line that Junos and SR Linux put above each prompt.
func opensPrompt(line string) bool {
	for _, start := range []string{"{master", "{backup", "{primary", "{linecard", "[edit", "--{ "} {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	return false
}

// fannedOut splits the output of pdsh or clush, in which every line starts with its host: "gpu01: ...".
func fannedOut(text string) []Session {
	var hosts []string
	var outputs map[string]*strings.Builder
	for line := range strings.Lines(text) {
		host, rest := cutName(line)
		rest, ok := strings.CutPrefix(rest, ":")
		switch {
		case !strings.HasSuffix(line, "\n") && outputs != nil:
			continue
		case strings.HasPrefix(line, "pdsh@"), host == "clush" && ok:
			continue
		case !ok || !strings.ContainsAny(host, "0123456789") || host[0] <= '9' && strings.Count(host, ".") != 3 || rest == "" || rest[0] > ' ':
			return nil
		case outputs == nil:
			outputs = map[string]*strings.Builder{}
		}
		if outputs[host] == nil {
			hosts, outputs[host] = append(hosts, host), new(strings.Builder)
		}
		outputs[host].WriteString(strings.TrimPrefix(rest, " "))
	}
	var sessions []Session
	for _, host := range hosts {
		sessions = append(sessions, Session{Dialled: host, Pieces: []Piece{{Output: outputs[host].String(), Line: 1}}})
	}
	return sessions
}
