package snapshot

// Counter is a cumulative count. It is unknown when Bits is zero.
type Counter struct {
	Value uint64 `json:"value"`
	// Bits is the counter's width on the device.
	Bits uint8 `json:"bits"`
	// Saturated marks a counter that stopped at its maximum, and so means "at least".
	Saturated bool `json:"saturated,omitempty"`
	// AtMost marks a counter that is unknown, but was left out of a report for being no higher than Value.
	AtMost bool `json:"at_most,omitempty"`
}

// Known reports whether the device gave the counter.
func (c Counter) Known() bool { return c.Bits != 0 }

// Counters are a port's cumulative counts.
type Counters struct {
	RxBytes          Counter `json:"rx_bytes,omitzero"`
	TxBytes          Counter `json:"tx_bytes,omitzero"`
	RxErrors         Counter `json:"rx_errors,omitzero"`
	TxErrors         Counter `json:"tx_errors,omitzero"`
	RxDiscards       Counter `json:"rx_discards,omitzero"`
	TxDiscards       Counter `json:"tx_discards,omitzero"`
	CRCErrors        Counter `json:"crc_errors,omitzero"`
	SymbolErrors     Counter `json:"symbol_errors,omitzero"`
	FECCorrected     Counter `json:"fec_corrected,omitzero"`
	FECUncorrectable Counter `json:"fec_uncorrectable,omitzero"`
	// Transitions counts the link going down and coming up alike, and LinkDowns only its going down.
	Transitions Counter `json:"transitions,omitzero"`
	LinkDowns   Counter `json:"link_downs,omitzero"`
	Recoveries  Counter `json:"recoveries,omitzero"`
	// IntegrityErrors counts how often an InfiniBand port's physical errors passed its own threshold.
	IntegrityErrors Counter `json:"integrity_errors,omitzero"`

	// PreFECBER is a ratio, not a count.
	PreFECBER *float64 `json:"pre_fec_ber,omitempty"`
	// FECHistogram counts codewords by how many symbols were corrected, from zero.
	FECHistogram []uint64       `json:"fec_histogram,omitempty"`
	PFC          []Pauses       `json:"pfc,omitempty"`
	RDMA         *RDMA          `json:"rdma,omitempty"`
	Queues       *QueueCounters `json:"queues,omitempty"`
	// Epoch is the device's mark of when the counters were last cleared. Counts of two epochs cannot be compared.
	Epoch string `json:"epoch,omitempty"`
}

// Pauses counts PFC frames. Priority is nil where the device gives one total.
type Pauses struct {
	Priority *int    `json:"priority,omitempty"`
	Received Counter `json:"received,omitzero"`
	Sent     Counter `json:"sent,omitzero"`
}

// RDMA holds a NIC's signs of congestion.
type RDMA struct {
	Retransmits Counter `json:"retransmits,omitzero"`
	ECNMarked   Counter `json:"ecn_marked,omitzero"`
	CNPSent     Counter `json:"cnp_sent,omitzero"`
	CNPReceived Counter `json:"cnp_received,omitzero"`
}
