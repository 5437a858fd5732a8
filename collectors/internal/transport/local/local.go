// Package local reads the Linux host that railcheck runs on. It takes what it can from sysfs, and
// asks whichever of the tools that are used over SSH are installed.
package local

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Machine is the host, and what this process may do on it.
type Machine struct {
	// Top is the folder that holds sys and proc.
	Top   string
	Shell commands.Shell
	// Root says that the process is root, and Sudo that it may run tools as root.
	Root, Sudo bool
	// Listen is how long to listen for LLDP frames where lldpd does not answer. Zero is not at all.
	Listen time.Duration
	// Note is told what is being waited for, and what more could be read.
	Note func(message.Text)
}

// Read gives the host's reading, and the tools' replies as a terminal log.
func (m Machine) Read(ctx context.Context) (*snapshot.Reading, []byte) {
	visit := commands.Visit{Platform: platform.Named("linux"), Tables: fact.AllTables, Sudo: m.Sudo && !m.Root}
	visit.Replies = commands.Replies{gpu.SysfsCommand().Run: {Output: m.listing()}}
	asked, _, err := visit.Reading(visit.RunShell(m.Shell))

	var b fact.Builder
	if err == nil {
		b.Add(asked)
	}
	if b.Tables.Ports.State != snapshot.Complete {
		m.addPorts(&b)
	}
	if b.Name == "" {
		b.Name = m.value("/proc/sys/kernel/hostname")
	}
	b.System.Platform = visit.Platform.Name
	// The counters were read now, however long the listening takes.
	b.Time, b.Clock = time.Now().UTC().Truncate(time.Millisecond), snapshot.CollectorClock
	listenDenied := false
	if !lldpdAnswered(&visit) && m.Listen > 0 {
		listenDenied = errors.Is(m.addNeighbors(ctx, &b), fs.ErrPermission)
	}
	reading := b.Done()[0]
	fact.Finish(reading, visit.Platform)
	if more := m.rootWouldAdd(reading, listenDenied); len(more) > 0 {
		m.Note(message.New("local.root-would-add", "facts", more))
	}
	return reading, visit.Log(reading.Name)
}

func lldpdAnswered(visit *commands.Visit) bool {
	return slices.ContainsFunc(visit.Platform.Commands, func(c fact.Command) bool {
		reply, ran := visit.Replies[c.Line(visit.Sudo)]
		return strings.HasPrefix(c.Run, "lldpctl") && ran && reply.Status == 0
	})
}

// rootWouldAdd lists only what this host has and the reading lacks.
func (m Machine) rootWouldAdd(r *snapshot.Reading, listenDenied bool) []message.Text {
	if m.Root {
		return nil
	}
	host := cmp.Or(r.Host, &snapshot.Host{})
	var hasGPU, hasNIC, acsUnknown bool
	for _, device := range host.Devices {
		hasGPU = hasGPU || device.Kind == snapshot.PCIGPU
		hasNIC = hasNIC || device.Kind == snapshot.PCINIC
		acsUnknown = acsUnknown || device.Kind == snapshot.PCIBridge && device.ACSRedirect == nil
	}
	var more []message.Text
	for _, item := range []struct {
		name   string
		lacked bool
	}{
		{"lldp", listenDenied},
		{"acs", hasGPU && acsUnknown},
		{"optics", hasNIC && r.Tables.Optics.State < snapshot.Partial},
		{"npu", m.exists("/dev/davinci_manager") && !m.Sudo},
		{"serial", m.exists("/sys/class/dmi/id/product_serial") && r.System.Serial == ""},
	} {
		if item.lacked {
			more = append(more, message.New("local.fact-"+item.name))
		}
	}
	return more
}
