package logs

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

const (
	pciFunction = `([0-9a-fA-F]{4,8}:[0-9a-fA-F]{2}:[0-9a-fA-F]{2}\.\d)`
	isoTime     = `\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`
	// bootSeconds is how long after a boot links still go up and down as they are configured.
	bootSeconds = 600
)

var (
	// pdsh and clush put "host: " before each line.
	dmesgStart = regexp.MustCompile(`^(?:([\w.-]+): )?(?:<\d+>)?` +
		`(?:\[ *(\d+\.\d{6}|\w{3} \w{3} [ \d]\d [\d:]{8} \d{4})\]|(` + isoTime + `),\d{6}\S*) `)
	syslogStart = regexp.MustCompile(`^(?:[\w.-]+: )?(\w{3} [ \d]\d [\d:]{8}|` + isoTime + `)\S* ([\w.-]+) kernel: `)
	bareStart   = regexp.MustCompile(`^([\w.-]+): \S+.*(?:Xid \(|PCIe Bus Error|: Link down)`)

	xidLine  = regexp.MustCompile(`(S?)Xid \(PCI:([0-9a-fA-F:.]+)\): (\d+)(, Fatal)?`)
	aerLine  = regexp.MustCompile(`([\w-]+) ` + pciFunction + `: (?:AER: +)?PCIe Bus Error: severity=(\w+)`)
	downLine = regexp.MustCompile(`[\w-]+ ` + pciFunction + `:? ([\w.-]+): (?:NIC )?Link (?:is )?[Dd]own`)
)

func isKernel(in fact.Input) bool {
	const firstLines = 5
	count := 0
	for line := range strings.Lines(in.Text) {
		if dmesgStart.MatchString(line) {
			return true
		}
		count++
		if count == firstLines {
			break
		}
	}
	for line := range strings.Lines(in.Text) {
		if strings.Contains(line, " kernel: ") && syslogStart.MatchString(line) {
			return true
		}
		if _, used := eventIn(line); used != "" {
			return true
		}
	}
	return false
}

// kernelHost gathers one host's log. Its times are seconds, since the boot or since any other moment.
type kernelHost struct {
	snapshot.KernelLog
	places    map[snapshot.KernelEvent]int
	lastTimes []float64
	boot, now float64
	// lastStart is the last line up to its message.
	lastStart string
}

type kernelReader struct {
	hosts  []*kernelHost
	byName map[string]*kernelHost
}

func parseKernel(in fact.Input) ([]*snapshot.Reading, error) {
	var r kernelReader
	for line := range strings.Lines(in.Text) {
		r.read(line)
	}
	var logs []snapshot.KernelLog
	for _, h := range r.hosts {
		for i, last := range h.lastTimes {
			h.Events[i].AgeSeconds = int64(max(h.now-last, 0))
		}
		logs = append(logs, h.KernelLog)
	}
	return []*snapshot.Reading{{Fabric: &snapshot.Fabric{Kernel: logs}}}, nil
}

// usedOfKernel keeps the events, and the time of each host's last line.
func usedOfKernel(in fact.Input) string {
	var r kernelReader
	kept := keptOf(in.Text, r.read)
	for _, h := range r.hosts {
		if h.lastStart != "" {
			kept += h.lastStart + "\n"
		}
	}
	return kept
}

// read takes the facts of one line, and returns the part of it that gave them.
func (r *kernelReader) read(line string) string {
	start, name, stamp := startOf(line)
	event, used := eventIn(line)
	if start == "" && used == "" {
		return ""
	}
	h := r.host(name)
	seconds, hasTime := secondsOf(stamp)
	if hasTime {
		h.now, h.lastStart = seconds, start
	}
	const firstLineOfBoot = "Linux version "
	if strings.Contains(line, firstLineOfBoot) {
		h.boot = h.now
		return start + firstLineOfBoot
	}
	isStartingUp := hasTime && h.now >= h.boot && h.now-h.boot < bootSeconds
	if used == "" || event.Kind == snapshot.LinkDown && isStartingUp {
		return ""
	}
	at, known := h.places[event]
	if !known {
		at = len(h.Events)
		h.places[event], h.Events, h.lastTimes = at, append(h.Events, event), append(h.lastTimes, 0)
	}
	h.Events[at].Count++
	h.lastTimes[at] = h.now
	return start + used
}

func (r *kernelReader) host(name string) *kernelHost {
	if r.byName == nil {
		r.byName = map[string]*kernelHost{}
	}
	if r.byName[name] == nil {
		h := &kernelHost{places: map[snapshot.KernelEvent]int{}}
		h.Host = strings.Clone(name)
		r.byName[name], r.hosts = h, append(r.hosts, h)
	}
	return r.byName[name]
}

// startOf gives what stands before a line's message, and the host and the time in it.
func startOf(line string) (start, host, stamp string) {
	if m := dmesgStart.FindStringSubmatch(line); m != nil {
		return m[0], m[1], cmp.Or(m[2], m[3])
	}
	if m := syslogStart.FindStringSubmatch(line); m != nil {
		return m[0], m[2], m[1]
	}
	m := bareStart.FindStringSubmatch(line)
	if m == nil || m[1] == "NVRM" || strings.HasPrefix(m[1], "nvidia-nvswitch") {
		return "", "", ""
	}
	return m[1] + ": ", m[1], ""
}

func secondsOf(stamp string) (float64, bool) {
	if stamp == "" {
		return 0, false
	}
	for _, layout := range [...]string{time.ANSIC, time.Stamp, "2006-01-02T15:04:05"} {
		if at, err := time.Parse(layout, stamp); err == nil {
			return float64(at.Unix()), true
		}
	}
	seconds := fact.Float(stamp)
	return fact.Or0(seconds), seconds != nil
}

// eventIn finds a line's event, and the words that tell of it. Those are empty if there is none.
func eventIn(line string) (event snapshot.KernelEvent, used string) {
	switch {
	case strings.Contains(line, "Xid ("):
		m := xidLine.FindStringSubmatch(line)
		if m == nil {
			break
		}
		event = snapshot.KernelEvent{Kind: snapshot.Xid, Address: pciAddress(m[2]), Code: fact.Int(m[3]), Fatal: m[4] != ""}
		if m[1] == "" {
			return event, "NVRM: " + m[0]
		}
		// One error of an NVSwitch takes several lines, and only the first gives its severity.
		if !fact.HasAny(line, ", Severity ", ", Data {") {
			event.Kind, used = snapshot.SXid, "nvidia-nvswitch: "+m[0]
		}
	case strings.Contains(line, "PCIe Bus Error"):
		if m := aerLine.FindStringSubmatch(line); m != nil {
			event = snapshot.KernelEvent{Kind: snapshot.AER, Name: strings.Clone(m[1]), Address: pciAddress(m[2])}
			event.Fatal, used = strings.HasPrefix(m[3], "Uncorrect"), m[0]
		}
	case strings.Contains(line, "Link "):
		if m := downLine.FindStringSubmatch(line); m != nil {
			event, used = snapshot.KernelEvent{Kind: snapshot.LinkDown, Address: pciAddress(m[1]), Name: strings.Clone(m[2])}, m[0]
		}
	}
	return event, used
}

// pciAddress adds the function that an Xid leaves out.
func pciAddress(text string) string {
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	address, _ := portname.PCIAddress(text)
	return address
}
