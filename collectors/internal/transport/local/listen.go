package local

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"net"
	"slices"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/lldp"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// mostNeighbors bounds what a flood of frames can make one port hold.
const mostNeighbors = 32

// heard holds each port's neighbours.
type heard map[string][]snapshot.Neighbor

func (h heard) add(port string, frame []byte) {
	n, ok := lldp.ParseFrame(frame)
	if !ok {
		return
	}
	n.LocalPort = port
	sameSender := func(was snapshot.Neighbor) bool { return was.ChassisID == n.ChassisID && was.PortID == n.PortID }
	h[port] = slices.DeleteFunc(h[port], sameSender)
	if n.TTLSeconds > 0 && len(h[port]) < mostNeighbors {
		h[port] = append(h[port], n)
	}
}

// addNeighbors listens on the Ethernet ports that are up. It waits the whole time even if each has been
// heard, since a second neighbour would show that the first is not at the end of the cable.
func (m Machine) addNeighbors(ctx context.Context, b *fact.Builder) error {
	ports := cabledPorts(b.Ports)
	if len(ports) == 0 {
		return nil
	}
	found := heard{}
	tap, err := openTap(slices.Collect(maps.Keys(ports)))
	if err == nil {
		defer tap.Close()
		m.Note(message.New("local.listening", "count", len(ports), "time", m.Listen.String()))
		err = tap.listen(ctx, m.Listen, func(index int, frame []byte) {
			if port, wanted := ports[index]; wanted {
				found.add(port, frame)
			}
		})
	}
	var silent []string
	for _, port := range slices.SortedFunc(maps.Values(ports), portname.Compare) {
		b.Neighbors = append(b.Neighbors, found[port]...)
		if len(found[port]) == 0 {
			silent = append(silent, port)
		}
	}
	// Silence proves nothing: the switch may have a longer interval, or the NIC may keep the frames.
	table := snapshot.Table{State: snapshot.Partial}
	switch {
	case errors.Is(err, fs.ErrPermission):
		table.Failure = &snapshot.Failure{Cause: snapshot.CausePermission, Message: message.New("local.listen-needs-root")}
	case err != nil:
		table.Failure = &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("local.cannot-listen", "cause", err)}
	case ctx.Err() != nil:
		table.Failure = &snapshot.Failure{Cause: snapshot.CauseInterrupted, Message: message.New("live.interrupted")}
	case len(silent) > 0:
		why := message.New("local.silent", "ports", silent, "time", m.Listen.String())
		table.Failure = &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: why}
	default:
		table.State = snapshot.Complete
	}
	if len(b.Neighbors) == 0 {
		table.State = snapshot.Failed
	}
	b.Tables.Neighbors = table
	return err
}

// cabledPorts names, by interface index, the Ethernet ports that have a link.
func cabledPorts(all []snapshot.Port) map[int]string {
	up := map[string]bool{}
	for _, port := range all {
		up[port.Name] = port.Oper == snapshot.Up && !port.NoCable
	}
	ports := map[int]string{}
	interfaces, _ := net.Interfaces() // without the list there is no port to listen on
	for _, i := range interfaces {
		if up[i.Name] && len(i.HardwareAddr) == 6 {
			ports[i.Index] = i.Name
		}
	}
	return ports
}
