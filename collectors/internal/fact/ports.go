package fact

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// Status reads an administrative or operational state. Testing and dormant are neither up nor down.
func Status(s string) snapshot.Status {
	s = strings.ToLower(strings.TrimSpace(s))
	switch {
	case StartsWithAny(s, "up", "enable", "connected", "true"):
		return snapshot.Up
	case HasAny(s, "down", "disable") || StartsWithAny(s, "not", "false", "adm"):
		return snapshot.Down
	}
	return 0
}

// LogicalState reads an InfiniBand link's state, in full or as tools shorten it: "Initializing", "INI", "ACT".
func LogicalState(s string) snapshot.LogicalState {
	switch s = strings.ToLower(strings.TrimLeft(s, "0123456789: ")); {
	case strings.HasPrefix(s, "act"):
		return snapshot.Active
	case strings.HasPrefix(s, "ini"):
		return snapshot.Initialize
	case strings.HasPrefix(s, "arm"):
		return snapshot.Armed
	}
	return 0
}

// downReasons holds each reason's words without blanks or dashes. The first reason that has a word of a text counts.
var downReasons = []struct {
	reason snapshot.DownReason
	words  []string
}{
	{snapshot.ErrorDisabled, []string{"errdis", "errordis", "errordown", "linkflap", "bpdu", "stormcontrol", "protodown"}},
	{snapshot.NoModule, []string{"notinserted", "notpresent", "absen", "notransceiver", "noxcvr", "nocable", "unplugged"}},
	// ethtool's "Autoneg, No partner detected" is a dark fibre, and no fault of negotiation.
	{snapshot.NoSignal, []string{"nosignal", "lossofsignal", "nolight", "rxlos", "nopartner", "signalnotdetected"}},
	{snapshot.BadModule, []string{
		"unsupported", "invalid", "validationfail", "unapproved", "readfail", "checksum", "unknowntransceiver", "typemismatch",
		"cableissue", "eeprom", "overheat", "powerbudget",
	}},
	{snapshot.Negotiation, []string{"negotiat", "autoneg", "mismatch", "training"}},
}

// DownReason sorts a device's own words for why a port is down.
func DownReason(words string) snapshot.DownReason {
	letters := strings.Join(strings.FieldsFunc(strings.ToLower(words), isNotLetter), "")
	for _, known := range downReasons {
		if HasAny(letters, known.words...) {
			return known.reason
		}
	}
	return ""
}

// WhyDown records the device's words on a port that is down.
func WhyDown(b *Builder, port, words string) {
	words = Text(words)
	if words == "" || b.Port(port).Oper != snapshot.Down {
		return
	}
	detail := b.Detail(port)
	detail.DownReason, detail.DownDetail = DownReason(words), words
}

// FEC reads a vendor's name for an active FEC mode. A setting such as "auto" says nothing, and is unknown.
func FEC(s string) plan.FEC {
	s = strings.ToLower(strings.TrimSpace(s))
	hasWord := wordsOf(s)
	switch {
	case hasWord("auto"):
		return ""
	case hasWord("off", "none", "no", "nofec", "disabled", "disable"):
		return plan.FECOff
	case HasAny(s, "272", "271", "low_latency") || hasWord("llrs", "ll"):
		return plan.FECRS272
	case HasAny(s, "544", "119", "134", "161", "kp4"):
		return plan.FECRS544
	case HasAny(s, "528"):
		return plan.FECRS528
	case HasAny(s, "baser", "base-r", "fire", "74") || hasWord("fc"):
		return plan.FECBaseR
	case HasAny(s, "reed", "91", "108") || hasWord("rs", "rsfec"):
		return plan.FECRS
	}
	return ""
}

// AddPauses records one priority's PFC frames, if the device counted them in either direction.
func AddPauses(counters *snapshot.Counters, priority int, received, sent string) {
	pauses := snapshot.Pauses{Priority: &priority, Received: Count(received), Sent: Count(sent)}
	if pauses.Received.Known() || pauses.Sent.Known() {
		counters.PFC = append(counters.PFC, pauses)
	}
}
