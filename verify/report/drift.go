package report

import (
	"time"
)

// Trend says what a finding or a job of Drift is.
type Trend string

// A change is a difference between two snapshots. The others are faults, as Run would find them.
const (
	Change    Trend = "change"
	NewFault  Trend = "new"
	OpenFault Trend = "open"
	Fixed     Trend = "fixed"
)

// Period is the time between the last two snapshots that Drift compared, and what only Drift knows of it.
type Period struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
	// Forecasts are the ports that are heading for a limit, the soonest first.
	Forecasts []Forecast `json:"forecasts,omitempty"`
	// Reminded is set when an earlier snapshot of the same calendar week was the occasion to list the open faults.
	Reminded bool `json:"-"`
	// Fabric judges the last snapshot as Run does, with each device's last answer as the baseline. It is made on request.
	Fabric *Report `json:"-"`
	// Histories are for the page to draw. Drift leaves them to its caller, since they take a second look at each snapshot.
	Histories []PortHistory `json:"-"`
}

// The measures that have a forecast.
const (
	MeasureLight = "rx_dbm"
	MeasureBER   = "pre_fec_ber"
)

// Forecast says when a measure will reach its next limit, if it goes on as it has.
type Forecast struct {
	Endpoint
	Measure string    `json:"measure"`
	Value   float64   `json:"value"`
	Limit   float64   `json:"limit"`
	Date    time.Time `json:"date"`
}

// PortHistory is one port in each snapshot that has it, oldest first.
type PortHistory struct {
	Endpoint
	Samples []PortSample
}

// PortSample is a port in one snapshot. What was not read is nil or empty.
type PortSample struct {
	Time time.Time
	// State is "up" or "down".
	State  string
	Peer   Endpoint
	Serial string
	// RxDBm is the light of the weakest lane, and BER the highest ratio before FEC.
	RxDBm, BER *float64
	// Errors and Flaps are as the device counts them. NewErrors and NewFlaps are their rise since the sample before.
	Errors, NewErrors, Flaps, NewFlaps *float64
}
