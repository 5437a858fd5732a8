// Package transport is the contract between the scheduler and the packages below this one, which fetch from devices.
package transport

import (
	"context"
	"net"
	"strconv"
	"sync"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Request is one visit to one device. Its deadline is the context's.
type Request struct {
	Host string
	// Port is zero where the inventory gives none.
	Port int
	// Platform is empty where it is to be detected.
	Platform string
	Tables   fact.TableSet
	// Answered is to be called at the first sign of life. Until then the visit may be moved aside, so that
	// silent devices do not hold up the others. It may be nil.
	Answered func()
	// Awaited undoes Answered, where the sign of life was a jump host's. It may be nil.
	Awaited func()
	// Keep takes a raw reply, under a file name whose content ReadFiles can read. It is nil unless asked for.
	Keep func(name string, data []byte)
	// Saw takes a reading of another device, which this one told of.
	Saw func(other *snapshot.Reading)
}

// Address joins the host and the port, or the transport's usual port.
func (r Request) Address(usualPort int) string {
	if r.Port != 0 {
		usualPort = r.Port
	}
	return net.JoinHostPort(r.Host, strconv.Itoa(usualPort))
}

// Alive reports a sign of life. It may be called many times.
func (r Request) Alive() {
	if r.Answered != nil {
		r.Answered()
	}
}

// Watch makes a connection report the device's first byte. An open port alone is no sign of life: a hung daemon has one too.
func Watch(conn net.Conn, alive func()) net.Conn { return &watched{Conn: conn, alive: alive} }

type watched struct {
	net.Conn
	alive func()
	once  sync.Once
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	if n > 0 {
		w.once.Do(w.alive)
	}
	return n, err
}

// TryPassword waits until the guard allows the password to be sent to a device. See access.Guard.Try.
func TryPassword(ctx context.Context, guard *access.Guard, device string) (done func(access.Outcome), err error) {
	done, err = guard.Try(ctx, device)
	if err != nil && ctx.Err() == nil {
		err = fact.Fail(snapshot.CauseLogin, message.Of(err))
	}
	return done, err
}
