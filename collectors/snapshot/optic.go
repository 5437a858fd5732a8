package snapshot

// Optic is the module or cable end in a port's cage.
// Power is in mW, because a dark lane is minus infinity in dBm and JSON cannot hold that.
type Optic struct {
	Present *bool  `json:"present,omitempty"`
	Vendor  string `json:"vendor,omitempty"`
	Part    string `json:"part,omitempty"`
	Serial  string `json:"serial,omitempty"`
	// Type is the standard as the device names it, such as "400GBASE-DR4".
	Type  string `json:"type,omitempty"`
	Media Media  `json:"media,omitempty"`
	// LengthM is the length of a fixed cable, or a module's reach.
	LengthM      float64  `json:"length_m,omitempty"`
	WavelengthNM float64  `json:"wavelength_nm,omitempty"`
	TemperatureC *float64 `json:"temperature_c,omitempty"`
	Lanes        []Lane   `json:"lanes,omitempty"`

	RxLimitsMW         Thresholds `json:"rx_limits_mw,omitzero"`
	TxLimitsMW         Thresholds `json:"tx_limits_mw,omitzero"`
	TemperatureLimitsC Thresholds `json:"temperature_limits_c,omitzero"`
}

// Media is what carries the signal.
type Media string

// The kinds of media. Both ends of a DAC or an AOC report one serial number.
const (
	DAC        Media = "dac"
	AOC        Media = "aoc"
	Multimode  Media = "mmf"
	SingleMode Media = "smf"
	Twisted    Media = "twisted-pair"
)

// Lane is one optical lane. Lanes are listed in order.
type Lane struct {
	RxMW      *float64 `json:"rx_mw,omitempty"`
	TxMW      *float64 `json:"tx_mw,omitempty"`
	PreFECBER *float64 `json:"pre_fec_ber,omitempty"`
}

// Thresholds are a module's own limits for one measure.
type Thresholds struct {
	LowAlarm    *float64 `json:"low_alarm,omitempty"`
	LowWarning  *float64 `json:"low_warning,omitempty"`
	HighWarning *float64 `json:"high_warning,omitempty"`
	HighAlarm   *float64 `json:"high_alarm,omitempty"`
}
