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
	// A driver may have several names for one count. The highest is the port's own: mlx5's "rx_bytes_phy"
	// includes the RDMA traffic that bypasses "rx_bytes", and other drivers leave the kernel's names at zero.
	counter := driverCounter(c, driverName(key))
	if counter != nil && count.Value >= counter.Value {
		*counter = count
	}
	readQueueStatistic(c, key, count)
	for _, spelling := range pauseSpellings {
		if priority, ok := spelling.priorityIn(key); ok {
			AddPauses(c, priority, spelling.received, count)
		}
	}
}

// driverName drops the marks that mlx5 and Intel's drivers put on the counters of the physical port.
func driverName(key string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(key, "port."), ".nic"), "_phy")
}

// driverCounter finds a counter by the names that NIC drivers and Cumulus's switchd give it.
func driverCounter(c *snapshot.Counters, name string) *snapshot.Counter {
	switch name {
	case "rx_bytes", "octets_rx_ok", "HwIfInOctets":
		return &c.RxBytes
	case "tx_bytes", "octets_tx_ok", "HwIfOutOctets":
		return &c.TxBytes
	case "rx_errors", "frames_rx_bad_all", "HwIfInErrors":
		return &c.RxErrors
	case "tx_errors", "frames_tx_bad", "HwIfOutErrors":
		return &c.TxErrors
	case "rx_dropped", "rx_discards", "rx_total_discard_pkts", "hw_rx_dropped", "frames_rx_dropped", "HwIfInDiscards":
		return &c.RxDiscards
	case "tx_dropped", "tx_discards", "tx_total_discard_pkts", "hw_tx_dropped", "HwIfOutDiscards":
		return &c.TxDiscards
	case "rx_symbol_err", "rx_pcs_symbol_err":
		return &c.SymbolErrors
	case "rx_fec_corrected_blocks":
		return &c.FECCorrected
	case "rx_fec_uncorrectable_blocks":
		return &c.FECUncorrectable
	case "link_down_events":
		return &c.LinkDowns
	}
	if name == "HwIfInDot3FrameErrors" || countsBadChecksums(strings.ToLower(name)) {
		return &c.CRCErrors
	}
	return nil
}

// countsBadChecksums knows the many names for CRC errors: "rx_crc_errors", "rx_fcs_err_frames", "frames_rx_bad_fcs".
// It leaves out frames that were damaged before this cable, and checksums other than the frame's.
func countsBadChecksums(name string) bool {
	return fact.HasAny(name, "crc", "fcs") && fact.HasAny(name, "err", "bad") &&
		!fact.HasAny(name, "tx", "stomp", "icrc", "fcoe", "fc_crc", "pci", "mem")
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
