package screen

import "strings"

// fannedOut splits the output of pdsh or clush, in which every line starts with its host: "gpu01: ...".
func fannedOut(text string) []Session {
	var hosts []string
	var outputs map[string]*strings.Builder
	cut := false
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "pdsh@") || strings.HasPrefix(line, "clush:") {
			continue // the tool's own message
		}
		if !strings.HasSuffix(line, "\n") && outputs != nil {
			cut = strings.TrimSpace(line) != ""
			break
		}
		host, rest, ok := cutHost(line)
		if !ok {
			return nil
		}
		if outputs == nil {
			outputs = map[string]*strings.Builder{}
		}
		if outputs[host] == nil {
			hosts = append(hosts, host)
			outputs[host] = new(strings.Builder)
		}
		outputs[host].WriteString(strings.TrimPrefix(rest, " "))
	}
	var sessions []Session
	for _, host := range hosts {
		// The hosts' lines are mixed, so a cut may have cost any of them its end.
		piece := Piece{Output: outputs[host].String(), Line: 1, Cut: cut}
		sessions = append(sessions, Session{Dialled: host, Pieces: []Piece{piece}})
	}
	return sessions
}

// cutHost splits "gpu01: text". To be told from a label such as "Speed:", the host must have a digit.
// To be told from a row's number, one that starts with a digit must be an IPv4 address.
func cutHost(line string) (host, rest string, ok bool) {
	host, rest = cutName(line)
	rest, ok = strings.CutPrefix(rest, ":")
	if !ok || rest == "" || rest[0] > ' ' {
		return "", "", false
	}
	isHost := strings.ContainsAny(host, "0123456789") && (host[0] > '9' || strings.Count(host, ".") == 3)
	return host, rest, isHost
}
