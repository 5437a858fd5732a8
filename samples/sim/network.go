package sim

import (
	"bytes"
	"io"
	"net"
	"sync"
	"time"
)

// listener accepts one device's TCP connections.
type listener struct {
	net.Listener
	device  *device
	latency time.Duration
}

func (f *Fabric) listen(d *device, via string) (net.Listener, error) {
	socket, err := net.Listen("tcp", loopback)
	if err != nil {
		return nil, err
	}
	f.closers = append(f.closers, socket)
	f.Endpoints = append(f.Endpoints, Endpoint{Device: d.name, Via: via, Address: socket.Addr().String()})
	return &listener{socket, d, f.latency}, nil
}

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &conn{Conn: accepted, device: l.device, latency: l.latency, queue: make(chan delayed, 256), closed: make(chan struct{})}
	go c.deliver()
	return c, nil
}

// hungPoll is how soon a device that has hung goes on sending once it may.
const hungPoll = 50 * time.Millisecond

// conn delays what a device sends by the latency, and holds it back while the device hangs. It does not limit the rate.
type conn struct {
	net.Conn
	device  *device
	latency time.Duration
	queue   chan delayed
	closed  chan struct{}
	closing sync.Once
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

func (c *conn) Write(p []byte) (int, error) {
	select {
	case c.queue <- delayed{bytes.Clone(p), time.Now().Add(c.latency)}:
		return len(p), nil
	case <-c.closed:
		return 0, io.ErrClosedPipe
	}
}

func (c *conn) deliver() {
	defer c.Conn.Close()
	send := func(next delayed) {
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
	return c.SetDeadline(time.Now().Add(c.latency + 100*time.Millisecond))
}
