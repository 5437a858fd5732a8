package report

import (
	"time"
)

// Trend says what a finding of Drift is.
type Trend string

// A change is a difference between two snapshots. The others are faults, as Run would find them.
const (
	Change    Trend = "change"
	NewFault  Trend = "new"
	OpenFault Trend = "open"
	Fixed     Trend = "fixed"
)

// Period is the time between the last two snapshots that Drift compared.
type Period struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}
