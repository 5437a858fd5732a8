package sim

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// listener accepts one device's TCP connections.
type listener struct {
	net.Listener
	device *device
	fabric *Fabric
}

func (f *Fabric) listen(d *device, via string) (net.Listener, error) {
	socket, err := net.Listen("tcp", loopback)
	if err != nil {
		return nil, err
	}
	f.closers = append(f.closers, socket)
	f.Endpoints = append(f.Endpoints, Endpoint{Device: d.name, Via: via, Address: socket.Addr().String()})
	return &listener{socket, d, f}, nil
}

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: accepted, device: l.device, fabric: l.fabric, queue: make(chan delayed, 256), closed: make(chan struct{})}
	go c.deliver()
	return c, nil
}

// hungPoll is how soon a device that has hung goes on sending once it may.
const hungPoll = 50 * time.Millisecond

// conn delays what a device sends by the latency, and holds it back while the device hangs. It does not limit the rate.
type conn struct {
	net.Conn
	device  *device
	fabric  *Fabric
	queue   chan delayed
	closed  chan struct{}
	closing sync.Once
	// asked is set when the client has sent something since the device last did.
	asked atomic.Bool
}

type delayed struct {
	data []byte
	due  time.Time
}

// deviceAddr lets a server tell from a connection's local address which device was dialled.
type deviceAddr struct {
	net.Addr
	device *device
}

func (c *conn) LocalAddr() net.Addr { return deviceAddr{c.Conn.LocalAddr(), c.device} }

func dialled(local net.Addr) *device {
	addr, _ := local.(deviceAddr)
	return addr.device
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.asked.Store(true)
	return n, err
}

func (c *conn) Write(p []byte) (int, error) {
	select {
	case c.queue <- delayed{bytes.Clone(p), time.Now().Add(c.fabric.latency)}:
		return len(p), nil
	case <-c.closed:
		return 0, io.ErrClosedPipe
	}
}

func (c *conn) deliver() {
	defer c.Conn.Close()
	var lastTrip time.Time
	send := func(next delayed) {
		// Writes within one latency of each other travel together, and count as one round trip.
		if c.asked.Swap(false) && next.due.Sub(lastTrip) >= c.fabric.latency {
			c.fabric.roundTrips.Add(1)
			lastTrip = next.due
		}
		time.Sleep(time.Until(next.due))
		for c.device.hung.Load() {
			select {
			case <-c.closed:
				return
			case <-time.After(hungPoll):
			}
		}
		_, _ = c.Conn.Write(next.data) // a client that has left shows in the next Read
	}
	for {
		select {
		case next := <-c.queue:
			send(next)
		case <-c.closed:
			for len(c.queue) > 0 {
				send(<-c.queue)
			}
			return
		}
	}
}

func (c *conn) Close() error {
	c.closing.Do(func() { close(c.closed) })
	// The socket stays open until the queue has drained. The deadline frees a blocked reader or writer.
	return c.SetDeadline(time.Now().Add(c.fabric.latency + 100*time.Millisecond))
}
