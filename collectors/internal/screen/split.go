package screen

import (
	"regexp"
	"strings"
	"time"
)

// knownHosts lists the hosts of the sure prompts. It is nil if there is none.
func knownHosts(text string, shapes []*regexp.Regexp) map[string]bool {
	var hosts map[string]bool
	for line := range strings.Lines(text) {
		if p, ok := readPrompt(strings.TrimSuffix(line, "\n"), shapes); ok && p.sure {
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

// split cuts a log at its prompts. It is nil if there is no sure one.
func split(text string, shapes []*regexp.Regexp) []Session {
	hosts := knownHosts(text, shapes)
	if hosts == nil {
		return nil
	}
	s := splitter{fresh: true}
	open := prompt{}
	start, startLine, at, number := 0, 1, 0, 0
	for whole := range strings.Lines(text) {
		line := strings.TrimSuffix(whole, "\n")
		number++
		p, ok := readPrompt(line, shapes)
		if ok && isViewOf(open.host, line, p.host) {
			p.host = open.host
		}
		ok = ok && (p.sure || hosts[p.host])
		if banner := isBanner(line); ok || banner {
			s.add(open, text[start:at], startLine, banner)
			if banner {
				p = prompt{}
				s.time, s.fresh, s.pending = bannerTime(line), true, ""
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

// isViewOf knows "[leaf01-100GE1/0/1]" as the prompt of leaf01 while it is being configured.
func isViewOf(host, line, name string) bool {
	bracketed := line[0] == '[' && !strings.Contains(line, "@")
	return bracketed && host != "" && strings.HasPrefix(name, host+"-")
}

// add files the output that followed a prompt under the right session.
func (s *splitter) add(p prompt, output string, line int, unfinished bool) {
	if p == (prompt{}) && strings.TrimSpace(output) == "" {
		return
	}
	piece := Piece{Command: p.command, Line: line, Filtered: filters(p.command), Unfinished: unfinished}
	piece.Output = trimOutput(output, &piece)
	last := len(s.sessions) - 1
	switch {
	case !s.fresh && s.sessions[last].Host == "" && s.sessions[last].Dialled == "":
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
	case p.command == "exit", p.command == "logout", connectionClosed(output):
		s.fresh = true
	case p.command != "" || strings.TrimSpace(piece.Output) != "":
		current := &s.sessions[len(s.sessions)-1]
		current.Pieces = append(current.Pieces, piece)
	}
}

func connectionClosed(output string) bool {
	return strings.Contains(output, "Connection to ") && strings.Contains(output, " closed")
}

// trimOutput drops what belongs to the prompts around an output, and a last line that may be cut short.
func trimOutput(output string, piece *Piece) string {
	end := strings.LastIndexByte(output, '\n') + 1
	if piece.Unfinished && strings.Trim(output[end:], "]} ") != "" && !EndsItself(output) {
		output, piece.Cut = output[:end], true
	}
	if before, _, broken := strings.Cut(output, "^C"); broken {
		output, piece.Cut = before[:strings.LastIndexByte(before, '\n')+1], true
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

// EndsItself reports whether output is JSON or XML, whose parser can see that it is whole.
func EndsItself(output string) bool {
	output = strings.TrimSpace(output)
	return output != "" && strings.IndexByte("{[<", output[0]) >= 0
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
