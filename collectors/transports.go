package collectors

import (
	"context"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// transport is one way of reading a device. Each has a file of its own, via_NAME.go.
type protocol struct {
	kind snapshot.SourceKind
	// offered reports whether a login holds what the transport needs, so that it is tried without being named.
	offered func(access.Login) bool
	// open prepares, once a run for each group, what the group's devices share. Its error is bad usage.
	open func(run *run, login access.Login) (reader, error)
}

// reader reads one device. It sets the facts, the tables and the name that the device gives, and returns soon
// after ctx ends. Its error, best made by fact.Fail, is for a device that gave nothing.
type reader func(ctx context.Context, request transport.Request) (*snapshot.Reading, error)

var transports = []protocol{
	{snapshot.FromSNMP, offersSNMP, openSNMP},
	{snapshot.FromGNMI, offersGNMI, openGNMI},
	{snapshot.FromSSH, offersSSH, openSSH},
}

func isOn(setting *bool) bool { return setting != nil && *setting }
