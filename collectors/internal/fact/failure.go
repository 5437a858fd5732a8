package fact

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"syscall"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

type failure struct{ snapshot.Failure }

func (f *failure) Error() string { return f.Message.String() }

func (f *failure) Unwrap() error { return f.Message.Err() }

// Fail is an error that names its cause. The text gives the remedy, and does not name the device.
func Fail(cause snapshot.Cause, text message.Text) error {
	return &failure{snapshot.Failure{Cause: cause, Message: text}}
}

// Explain names the cause of an error from Fail, from the network or from a context.
func Explain(err error) *snapshot.Failure {
	if named, ok := errors.AsType[*failure](err); ok {
		return new(named.Failure)
	}
	cause, text := explain(err)
	return &snapshot.Failure{Cause: cause, Message: text}
}

// Windows numbers its socket errors apart from the POSIX names.
const (
	wsaNetUnreachable  = syscall.Errno(10051)
	wsaConnReset       = syscall.Errno(10054)
	wsaConnRefused     = syscall.Errno(10061)
	wsaHostUnreachable = syscall.Errno(10065)
)

func explain(err error) (snapshot.Cause, message.Text) {
	is := func(targets ...error) bool {
		for _, target := range targets {
			if errors.Is(err, target) {
				return true
			}
		}
		return false
	}
	lookUp, unresolved := errors.AsType[*net.DNSError](err)
	switch {
	case is(context.Canceled):
		return snapshot.CauseInterrupted, message.New("live.interrupted")
	case unresolved:
		return snapshot.CauseNoRoute, message.New("live.unresolved", "host", lookUp.Name)
	case is(syscall.ECONNREFUSED, wsaConnRefused):
		return snapshot.CauseRefused, message.New("live.refused")
	case is(syscall.EHOSTUNREACH, syscall.ENETUNREACH, syscall.EHOSTDOWN, wsaNetUnreachable, wsaHostUnreachable):
		return snapshot.CauseNoRoute, message.New("live.no-route")
	case is(context.DeadlineExceeded, os.ErrDeadlineExceeded, syscall.ETIMEDOUT):
		return snapshot.CauseTimeout, message.New("live.timeout")
	case is(io.EOF, io.ErrUnexpectedEOF, syscall.ECONNRESET, syscall.EPIPE, net.ErrClosed, wsaConnReset):
		return snapshot.CauseCutShort, message.New("live.hung-up")
	}
	return snapshot.CauseNotUnderstood, message.Of(err)
}
