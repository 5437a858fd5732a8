package check

// Load is what passed through a port between two readings. A rate is per second, and nil where it is not known.
type Load struct {
	SentBytes, ReceivedBytes *float64
	Retransmits              *float64
	// HasPauses says that the port's PFC pauses were counted.
	HasPauses bool
}
