package linux

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isEthtool(in fact.Input) bool {
	text := head(in.Text, 600)
	for line := range strings.Lines(text) {
		if section, _ := ethtoolSection(line); section != noSection {
			return true
		}
	}
	return false
}

type section int

const (
	noSection section = iota
	settings
	fecParameters
	statistics
	module
)

// ethtoolSection knows the first line of each kind of output. Only the first two name their port.
func ethtoolSection(line string) (section, string) {
	line = strings.TrimSpace(line)
	if port, ok := strings.CutPrefix(line, "Settings for "); ok && strings.HasSuffix(port, ":") {
		return settings, port[:len(port)-1]
	}
	if port, ok := strings.CutPrefix(line, "FEC parameters for "); ok && strings.HasSuffix(port, ":") {
		return fecParameters, port[:len(port)-1]
	}
	if line == "NIC statistics:" {
		return statistics, ""
	}
	if strings.HasPrefix(line, "Identifier ") && strings.Contains(line, ": 0x") {
		return module, ""
	}
	return noSection, ""
}

// ParseEthtool reads settings, FEC, statistics and module dumps, for any number of ports.
func ParseEthtool(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	text, cut := fact.WholeLines(in.Text)
	port, current, unnamed := PortAskedAbout(in), noSection, false
	var seen [module + 1]bool
	for line := range strings.Lines(text) {
		if next, named := ethtoolSection(line); next != noSection {
			namesAnother := named != "" && named != port
			// A second dump with no heading of its own is some other port's.
			repeats := named == "" && seen[next]
			if namesAnother || repeats {
				port, seen = named, [module + 1]bool{}
			}
			current, seen[next] = next, true
			unnamed = unnamed || port == ""
		} else if named := headingPort(line); named != "" {
			port, current, seen = named, noSection, [module + 1]bool{}
		}
		key, value, ok := field(line)
		if !ok || port == "" {
			continue
		}
		switch current {
		case settings:
			readSetting(&b, port, key, value)
		case fecParameters:
			readFEC(&b, port, key, value)
		case statistics:
			readStatistic(&b, port, key, value)
		case module:
			readModule(b.Optic(port), key, value)
			b.Tables.Optics.State = snapshot.Partial
		}
	}
	switch {
	case unnamed:
		return nil, message.Error("linux.no-port", "tool", "ethtool")
	case len(b.Ports) == 0:
		return nil, message.Error("linux.no-facts", "tool", "ethtool")
	}
	for _, table := range fact.AllTables.Of(&b.Tables) {
		if cut && table.State == snapshot.Partial {
			*table = fact.CutShort()
		}
	}
	return b.Done(), nil
}

func readSetting(b *fact.Builder, port, key, value string) {
	switch key {
	case "Speed":
		b.Port(port).SpeedMbps = integer(strings.TrimSuffix(value, "Mb/s"))
	case "Lanes":
		b.Detail(port).Lanes = integer(value)
	case "Link detected":
		b.Port(port).Oper = status(strings.HasPrefix(value, "yes"))
		if _, reason, ok := strings.Cut(value, "no ("); ok {
			detail := b.Detail(port)
			detail.DownDetail = strings.Clone(strings.TrimSuffix(reason, ")"))
			detail.DownReason = fact.DownReason(reason)
		}
	default:
		return
	}
	b.Tables.Ports.State = snapshot.Partial
}

func readFEC(b *fact.Builder, port, key, value string) {
	switch key {
	case "Active FEC encoding", "Active FEC encodings":
		b.Port(port).FEC = fact.FEC(value)
		b.Tables.Ports.State = snapshot.Partial
	case "corrected_blocks":
		b.Counters(port).FECCorrected = fact.Count(value)
		b.Tables.Counters.State = snapshot.Partial
	case "uncorrectable_blocks":
		b.Counters(port).FECUncorrectable = fact.Count(value)
		b.Tables.Counters.State = snapshot.Partial
	}
}

func readStatistic(b *fact.Builder, port, key, value string) {
	count := fact.Count(value)
	if !count.Known() {
		return
	}
	c := b.Counters(port)
	b.Tables.Counters.State = snapshot.Partial
	// The "_phy" counters of mlx5 include RDMA traffic, which bypasses the others.
	name, physical := strings.CutSuffix(key, "_phy")
	if counter := driverCounter(c, name); counter != nil && (physical || !counter.Known()) {
		*counter = count
	}
	for _, spelling := range pauseSpellings {
		if priority, ok := spelling.priorityIn(key); ok {
			AddPauses(c, priority, spelling.received, count)
		}
	}
}

// driverCounter finds a counter by the names that mlx5, bnxt, Intel's drivers and Cumulus's switchd give it.
func driverCounter(c *snapshot.Counters, name string) *snapshot.Counter {
	switch name {
	case "rx_bytes", "HwIfInOctets":
		return &c.RxBytes
	case "tx_bytes", "HwIfOutOctets":
		return &c.TxBytes
	case "rx_errors", "HwIfInErrors":
		return &c.RxErrors
	case "tx_errors", "HwIfOutErrors":
		return &c.TxErrors
	case "rx_dropped", "rx_discards", "HwIfInDiscards":
		return &c.RxDiscards
	case "tx_dropped", "tx_discards", "HwIfOutDiscards":
		return &c.TxDiscards
	case "rx_crc_errors", "rx_fcs_err_frames", "port.rx_crc_errors", "rx_crc_errors.nic", "HwIfInDot3FrameErrors":
		return &c.CRCErrors
	case "rx_symbol_err":
		return &c.SymbolErrors
	case "rx_fec_corrected_blocks":
		return &c.FECCorrected
	case "rx_fec_uncorrectable_blocks":
		return &c.FECUncorrectable
	case "link_down_events":
		return &c.LinkDowns
	}
	return nil
}

// pauseSpelling is a driver's name for a PFC counter: the words before and after the priority.
type pauseSpelling struct {
	before, after string
	received      bool
}

func (s pauseSpelling) priorityIn(name string) (int, bool) {
	rest, starts := strings.CutPrefix(name, s.before)
	digit, ends := strings.CutSuffix(rest, s.after)
	if !starts || !ends || len(digit) != 1 {
		return 0, false
	}
	priority := strings.Index("01234567", digit)
	return priority, priority >= 0
}

var pauseSpellings = []pauseSpelling{
	{"rx_prio", "_pause", true}, {"tx_prio", "_pause", false},
	{"rx_pfc_ena_frames_pri", "", true}, {"tx_pfc_ena_frames_pri", "", false},
	{"HwIfInPfc", "Pkt", true}, {"HwIfOutPfc", "Pkt", false},
}

// AddPauses records one direction of one priority's PFC frames.
func AddPauses(c *snapshot.Counters, priority int, received bool, count snapshot.Counter) {
	i := slices.IndexFunc(c.PFC, func(p snapshot.Pauses) bool { return p.Priority != nil && *p.Priority == priority })
	if i < 0 {
		i = len(c.PFC)
		c.PFC = append(c.PFC, snapshot.Pauses{Priority: &priority})
	}
	if received {
		c.PFC[i].Received = count
	} else {
		c.PFC[i].Sent = count
	}
}
