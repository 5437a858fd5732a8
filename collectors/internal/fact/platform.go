package fact

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
)

// Platform is a device's operating system: how to tell it, what to ask it and how to read what it saved.
type Platform struct {
	Name string
	// Host marks a system of servers. A switch's port names say what each port is for, and a host's do not.
	Host bool
	// Driver is scrapligo's name for the platform's CLI. It is empty for Linux-like platforms, which take exec.
	Driver string
	// Setup lists what to send once, such as turning the pager off, where scrapligo has no driver that does.
	Setup []string
	// Probe is a command whose output Detect knows. Detect is also tried on an SNMP sysDescr.
	Probe  string
	Detect func(text string) bool
	// SSHServer is a word, in lower case, in the version of an SSH server that has only this platform's CLI behind it.
	SSHServer string
	// Prompt is a regular expression for a prompt that is not shaped like "host#" or "<host>". Its one group is the host.
	Prompt string
	// FactoryName is a regular expression, in lower case, for the host name that a device has until someone names it.
	FactoryName string
	// NoCable lists the platform's own words for interfaces that take no cable, beside common ones such as "Vlan".
	NoCable []string
	// MTUHeaderBytes is how much of a stated MTU is header, or nil if that is not known.
	MTUHeaderBytes *int
	SNMP           SNMPQuirks
	GNMI           GNMIQuirks
	Commands       []Command
	Formats        []Format
}

// HasCLI reports whether the platform is driven through a terminal, and not through a POSIX shell.
func (p *Platform) HasCLI() bool { return p.Driver != "" || len(p.Setup) > 0 }

// TakesNoCable reports whether an interface of the platform is a logical one. A host's names do not show that.
func (p *Platform) TakesNoCable(port string) bool {
	word := strings.TrimRight(port, " 0123456789/:")
	isOwn := func(own string) bool { return strings.EqualFold(own, word) }
	return !p.Host && (portname.IsLogical(port) || slices.ContainsFunc(p.NoCable, isOwn))
}

// Command is one read-only command of a platform.
type Command struct {
	Run   string
	Parse Parser
	// Gives is the tables that the command adds to. With none it identifies the device, and always runs.
	Gives TableSet
	// Optional commands are missing on some models or releases. Their failure does not fail a table.
	Optional bool
	// Root marks a command that an ordinary user runs through sudo.
	Root bool
	// Privileged is, for a Root command that is a shell loop, the words inside it that sudo goes before.
	Privileged string
}

// Line is what to send, through sudo if that is allowed and needed.
func (c Command) Line(sudo bool) string {
	if !sudo || !c.Root {
		return c.Run
	}
	return strings.Replace(c.Run, c.Privileged, "sudo -n "+c.Privileged, 1)
}

// TableSet is a set of a reading's tables.
type TableSet uint8

// The tables.
const (
	Ports TableSet = 1 << iota
	Neighbors
	Counters
	Optics
	Host

	AllTables = Ports | Neighbors | Counters | Optics | Host
)
