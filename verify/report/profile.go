package report

import "time"

// Profile says how strictly links are judged. The zero Profile uses DefaultLimits.
type Profile struct {
	// Acceptance makes a run incomplete unless it had the facts that a signature needs: speed, FEC,
	// optic power, two readings with traffic between them, host dumps, and evidence that is not too old.
	Acceptance bool `json:"acceptance,omitempty"`
	// Limits replaces DefaultLimits.
	Limits *Limits `json:"limits,omitempty"`
	// Sprayed says that the switches spread one flow over many paths, by adaptive routing or packet spraying.
	Sprayed bool `json:"sprayed,omitempty"`
}

// Limits are the thresholds of link health.
type Limits struct {
	// NewErrors is how many new CRC, symbol or uncorrectable FEC errors a port may have between two readings.
	NewErrors     uint64  `json:"new_errors"`
	PreFECBERWarn float64 `json:"pre_fec_ber_warn"`
	PreFECBERFail float64 `json:"pre_fec_ber_fail"`
	// FECHistogramBin is the first bin of the FEC histogram whose growth warns.
	FECHistogramBin int `json:"fec_histogram_bin"`
	// RxMarginDB is how far above the module's low alarm the received power must be.
	RxMarginDB   float64 `json:"rx_margin_db"`
	LaneSpreadDB float64 `json:"lane_spread_db"`
	// RxFadeDB is the loss of received power between two snapshots that Drift reports.
	RxFadeDB float64 `json:"rx_fade_db"`
	// TemperatureWarnC applies to a module that states no threshold of its own.
	TemperatureWarnC float64 `json:"temperature_warn_c"`
	// FlapsPerDay is the rate that fails a link against a baseline. In a soak any flap does.
	FlapsPerDay float64 `json:"flaps_per_day"`
	// TrafficBytes is what a link must carry between two readings for its lack of errors to count towards acceptance.
	TrafficBytes uint64  `json:"traffic_bytes"`
	MaxAgeHours  float64 `json:"max_age_hours"`

	// The rest are a contract's limits for traffic tests. Where one is 0, a test is held against its link and against like tests.
	// ThroughputPercent is of the rate of the slowest link on the path. BusGBytesPerS is for collectives among whole hosts.
	ThroughputGbps    float64 `json:"throughput_gbps,omitempty"`
	ThroughputPercent float64 `json:"throughput_percent,omitempty"`
	LatencyUS         float64 `json:"latency_us,omitempty"`
	BusGBytesPerS     float64 `json:"bus_gbytes_per_s,omitempty"`
}

// DefaultLimits returns the limits that apply where a Profile has none.
func DefaultLimits() Limits {
	return Limits{
		PreFECBERWarn: 1e-6, PreFECBERFail: 1e-5, FECHistogramBin: 7,
		RxMarginDB: 2, LaneSpreadDB: 2, RxFadeDB: 2, TemperatureWarnC: 70,
		FlapsPerDay: 5, TrafficBytes: 1e9, MaxAgeHours: 24,
	}
}

// Effective gives the limits that apply.
func (p Profile) Effective() Limits {
	if p.Limits == nil {
		return DefaultLimits()
	}
	return *p.Limits
}

// MaxAge is MaxAgeHours as a duration.
func (l Limits) MaxAge() time.Duration { return time.Duration(l.MaxAgeHours * float64(time.Hour)) }

// Alias gives the other names of a port that the plan names in its own way, once for all hosts of a model.
type Alias struct {
	// Model and Devices, a pattern such as "gpu*", choose the devices. With neither, the alias is for every host.
	Model   string `json:"model,omitempty"`
	Devices string `json:"devices,omitempty"`
	// Port is the plan's name, Interface the device's own, and Label the one printed on the metal.
	Port      string `json:"port"`
	Interface string `json:"interface,omitempty"`
	Label     string `json:"label,omitempty"`
}
