package report

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// Profile says how strictly links are judged. The zero Profile uses DefaultLimits.
type Profile struct {
	// Acceptance makes a network incomplete unless it had the facts that its requirements need, from evidence that is not too old.
	Acceptance bool `json:"acceptance,omitempty"`
	// Require lists the Requirements of an acceptance by network. A management network that is not listed needs cabling and speed.
	// Any other also needs fec, errors and optics, and that of the GPUs needs hosts.
	Require map[string][]string `json:"require,omitempty"`
	// Soak is the least time between the two readings of each cable in an acceptance.
	Soak time.Duration `json:"soak_ns,omitempty"`
	// Limits replaces DefaultLimits.
	Limits *Limits `json:"limits,omitempty"`
	// Sprayed says that the switches spread one flow over many paths, by adaptive routing or packet spraying.
	Sprayed bool `json:"sprayed,omitempty"`
	// RoCE states how each network is to carry RoCE. With none, the ends of a cable are only compared.
	RoCE []RoCE `json:"roce,omitempty"`
}

// Requirements lists what a profile may require of a network.
func Requirements() []string {
	return []string{"cabling", "speed", "fec", "errors", "optics", "ber", "hosts", "lossless", "throughput"}
}

// CheckRequirements refuses a network's list if it is empty, or holds a word that is no requirement.
func CheckRequirements(network string, list []string) error {
	if len(list) == 0 {
		return message.Error("accept.no-requirements", "network", network, "known", Requirements())
	}
	for _, name := range list {
		if !slices.Contains(Requirements(), name) {
			return message.Error("accept.unknown-requirement", "name", name, "network", network, "known", Requirements())
		}
	}
	return nil
}

// Requires reports whether Require has a requirement for a network. The profile that checks read lists every network.
func (p Profile) Requires(network, requirement string) bool {
	return p.Acceptance && slices.Contains(p.Require[network], requirement)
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
