package snapshot

// Host is the inside of a server.
type Host struct{}
