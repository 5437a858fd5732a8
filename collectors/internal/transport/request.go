// Package transport is the contract between the scheduler and the packages below this one, which fetch from devices.
package transport

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"sync"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// ReadFunc reads one device. It sets the facts, the tables and the name that the device gives, and returns soon
// after ctx ends. Its error, best made by fact.Fail, is for a device that gave nothing.
type ReadFunc func(ctx context.Context, request Request) (*snapshot.Reading, error)

// Request says what to read from one device. pace.Left tells from the context how much time it has.
type Request struct {
	Host string
	// Port is zero where the inventory gives none.
	Port int
	// Platform is a hint from the inventory or the plan. If it names no platform, the platform is detected.
	Platform string
	Tables   fact.TableSet
	Login    *access.Login
	// Guard decides whether the login's password may be sent. It may be nil.
	Guard *access.Guard
	// Class is the same for devices that are likely to ask the same login server.
	Class string

	// Answered is called at the device's first reply. A device that stays silent soon stops counting
	// against the number that are read in parallel. It may be nil.
	Answered func()
	// Awaited undoes Answered, where the reply was a jump host's. It may be nil.
	Awaited func()
	// Keep takes a raw reply, under a file name whose content ReadFiles can read. It is nil unless asked for.
	Keep func(name string, data []byte)
	// Saw takes a reading of another device, which this one told of.
	Saw func(other *snapshot.Reading)
}

// Address joins the host and the port, or the transport's usual port.
func (r Request) Address(usualPort int) string {
	return net.JoinHostPort(r.Host, strconv.Itoa(cmp.Or(r.Port, usualPort)))
}

// Alive reports that the device has replied. It may be called many times.
func (r Request) Alive() {
	if r.Answered != nil {
		r.Answered()
	}
}

// TryPassword waits until the guard allows the password to be sent to an address. See access.Guard.Try.
func (r Request) TryPassword(ctx context.Context, address string) (done func(access.Outcome), err error) {
	done, err = r.Guard.Try(ctx, address, r.Class)
	if err != nil && ctx.Err() == nil {
		err = fact.Fail(snapshot.CauseLogin, message.Of(err))
	}
	return done, err
}

// Watch makes a connection report the device's first byte. An open port alone proves nothing: a hung daemon has one too.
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
