package collectors

import (
	"context"
	"slices"

	"github.com/railcheck/railcheck/collectors/internal/session"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// transport is one way of reading a device. Each has a file of its own, via_NAME.go.
type transport struct {
	kind snapshot.SourceKind
	// offered reports whether a login holds what the transport needs, so that it is tried without being named.
	offered func(Login) bool
	// open prepares, once a run for each group, what the group's devices share. Its error is bad usage.
	open func(run *run, login Login) (reader, error)
}

// reader reads one device. It sets the facts, the tables and the name that the device gives, and returns soon
// after ctx ends. Its error, best made by session.Fail, is for a device that gave nothing.
type reader func(ctx context.Context, request session.Request) (*snapshot.Reading, error)

var transports = []transport{
	{snapshot.FromSNMP, offersSNMP, openSNMP},
	{snapshot.FromGNMI, offersGNMI, openGNMI},
	{snapshot.FromSSH, offersSSH, openSSH},
}

func checkTransports(names []string) error {
	var known []string
	for _, t := range transports {
		known = append(known, string(t.kind))
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return message.Error("live.unknown-transport", "name", textfile.Printable(name), "known", known)
		}
	}
	return nil
}
