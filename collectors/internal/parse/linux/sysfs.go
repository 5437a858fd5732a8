package linux

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isSysfs(in fact.Input) bool {
	text := head(in.Text, 100)
	if port, ok := strings.CutPrefix(text, "/sys/class/net/"); ok {
		return strings.Contains(port, "/speed:") || strings.Contains(port, "/carrier_down_count:")
	}
	return strings.HasPrefix(text, "/proc/sys/kernel/hostname:")
}

// ParseSysfs reads the "file:line" pairs that grep prints. One grep gives what would take a process per port.
func ParseSysfs(in fact.Input) ([]*snapshot.Reading, error) {
	if !isSysfs(in) {
		return nil, message.Error("linux.not-understood", "tool", "grep")
	}
	var b fact.Builder
	text, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "/sys/class/net/"); ok {
			port, rest, _ := strings.Cut(rest, "/")
			file, value, _ := field(rest)
			readNetFile(&b, port, file, value)
			continue
		}
		file, value, _ := field(line)
		value = strings.Clone(value)
		switch file {
		case "/proc/sys/kernel/hostname":
			b.Name, b.FactoryName = value, fact.FactoryName(value)
		case "/proc/uptime":
			seconds, _, _ := strings.Cut(value, ".")
			b.System.UptimeSeconds = int64(integer(seconds))
		case "/sys/class/dmi/id/product_name":
			b.System.Model = filledIn(value)
		case "/sys/class/dmi/id/product_serial":
			b.System.Serial = filledIn(value)
		case "/etc/os-release":
			if name, ok := strings.CutPrefix(value, "PRETTY_NAME="); ok {
				b.System.OSVersion = strings.Trim(name, `"'`)
			}
		}
	}
	return b.Done(), nil
}

func readNetFile(b *fact.Builder, port, file, value string) {
	switch {
	case file == "speed" && integer(value) > 0 && integer(value) < 1<<24:
		b.Port(port).SpeedMbps = integer(value)
		b.Tables.Ports.State = snapshot.Partial
	case file == "carrier_down_count":
		b.Counters(port).LinkDowns = fact.Count(value)
		b.Tables.Counters.State = snapshot.Partial
	}
}

// filledIn drops the words that a board's maker leaves in place of a value.
func filledIn(value string) string {
	switch strings.ToLower(value) {
	case "to be filled by o.e.m.", "not specified", "default string",
		"system serial number", "system product name", "0123456789", "n/a":
		return ""
	}
	return value
}

// isHostname goes by the command or the file's name, since a lone word could be anything.
func isHostname(in fact.Input) bool {
	asked := in.Command == "hostname" || in.Command == "hostname -f" || in.Command == "hostname -s"
	if in.Command == "" {
		asked = in.File == "hostname" || strings.HasSuffix(in.File, "hostname.txt")
	}
	if !asked {
		return false
	}
	name, whole := strings.CutSuffix(strings.TrimLeft(in.Text, "\n"), "\n")
	name = strings.TrimSpace(name)
	isOneWord := name != "" && !strings.ContainsAny(name, " \t\n:{")
	return whole && isOneWord && len(name) < 254
}

func parseHostname(in fact.Input) ([]*snapshot.Reading, error) {
	name := strings.Clone(strings.TrimSpace(in.Text))
	return []*snapshot.Reading{{Name: name, FactoryName: fact.FactoryName(name)}}, nil
}
