package render

import (
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// Neighbors writes a row per neighbour, as its device gave it. The format is "text", "csv" or "json".
func Neighbors(w io.Writer, devices []report.Device, format string, _ Options) error {
	return table{
		name: "neighbors",
		header: []string{
			"device", "local_port", "remote_system", "remote_port", "remote_chassis",
			"remote_description", "remote_address", "learned", "age_seconds", "cut_off",
		},
		numeric: map[string]bool{"age_seconds": true},
		rows: func(yield func([]string) bool) {
			for i := range devices {
				for _, n := range devices[i].Neighbors {
					age, cut := "", ""
					if n.AgeSeconds != nil {
						age = strconv.FormatInt(*n.AgeSeconds, 10)
					}
					if n.CutOff {
						cut = "true"
					}
					if !yield([]string{devices[i].Name, n.LocalPort, n.SystemName, n.PortID, n.ChassisID, n.PortDescription, n.Address, n.Learned.String(), age, cut}) {
						return
					}
				}
			}
		},
	}.write(w, format)
}

// Ports writes a row per port, with its counters and optic. The format is "text", "csv" or "json".
func Ports(w io.Writer, devices []report.Device, format string, _ Options) error {
	t := table{name: "ports", header: []string{"device"}, numeric: map[string]bool{}}
	cells := portColumns()
	for _, column := range cells {
		t.header = append(t.header, column.name)
		t.numeric[column.name] = column.numeric
	}
	t.rows = func(yield func([]string) bool) {
		row := make([]string, len(t.header))
		for i := range devices {
			for p := range devices[i].Ports {
				row[0] = devices[i].Name
				for c, column := range cells {
					row[c+1] = column.cell(&devices[i].Ports[p])
				}
				if !yield(row) {
					return
				}
			}
		}
	}
	return t.write(w, format)
}

type portColumn struct {
	name    string
	numeric bool
	cell    func(*snapshot.Port) string
}

func portColumns() []portColumn {
	type (
		port     = *snapshot.Port
		counters = *snapshot.Counters
		counter  = snapshot.Counter
		optic    = *snapshot.Optic
	)
	return []portColumn{
		{"port", false, func(p port) string { return p.Name }},
		{"oper", false, func(p port) string { return p.Oper.String() }},
		{"speed_mbps", true, func(p port) string { return countCell(p.SpeedMbps) }},
		{"mtu", true, func(p port) string { return countCell(p.MTU) }},
		{"fec", false, func(p port) string { return string(p.FEC) }},
		counterColumn("rx_bytes", func(c counters) counter { return c.RxBytes }),
		counterColumn("tx_bytes", func(c counters) counter { return c.TxBytes }),
		counterColumn("rx_errors", func(c counters) counter { return c.RxErrors }),
		counterColumn("tx_errors", func(c counters) counter { return c.TxErrors }),
		counterColumn("rx_discards", func(c counters) counter { return c.RxDiscards }),
		counterColumn("tx_discards", func(c counters) counter { return c.TxDiscards }),
		counterColumn("crc_errors", func(c counters) counter { return c.CRCErrors }),
		counterColumn("symbol_errors", func(c counters) counter { return c.SymbolErrors }),
		counterColumn("fec_corrected", func(c counters) counter { return c.FECCorrected }),
		counterColumn("fec_uncorrectable", func(c counters) counter { return c.FECUncorrectable }),
		counterColumn("transitions", func(c counters) counter { return c.Transitions }),
		counterColumn("link_downs", func(c counters) counter { return c.LinkDowns }),
		counterColumn("recoveries", func(c counters) counter { return c.Recoveries }),
		{"pre_fec_ber", true, func(p port) string {
			if p.Counters == nil {
				return ""
			}
			return measureCell(p.Counters.PreFECBER)
		}},
		opticColumn("optic_present", false, func(o optic) string {
			if o.Present == nil {
				return ""
			}
			return strconv.FormatBool(*o.Present)
		}),
		opticColumn("optic_vendor", false, func(o optic) string { return o.Vendor }),
		opticColumn("optic_part", false, func(o optic) string { return o.Part }),
		opticColumn("optic_serial", false, func(o optic) string { return o.Serial }),
		opticColumn("optic_type", false, func(o optic) string { return o.Type }),
		opticColumn("temperature_c", true, func(o optic) string { return measureCell(o.TemperatureC) }),
		opticColumn("rx_dbm", false, func(o optic) string { return lanesCell(o, func(l snapshot.Lane) *float64 { return l.RxMW }) }),
		opticColumn("tx_dbm", false, func(o optic) string { return lanesCell(o, func(l snapshot.Lane) *float64 { return l.TxMW }) }),
		{"admin", false, func(p port) string { return p.Admin.String() }},
		{"mac", false, func(p port) string { return p.MAC }},
		{"description", false, func(p port) string { return p.Description }},
	}
}

func counterColumn(name string, pick func(*snapshot.Counters) snapshot.Counter) portColumn {
	return portColumn{name, true, func(p *snapshot.Port) string {
		if p.Counters == nil || !pick(p.Counters).Known() {
			return ""
		}
		return strconv.FormatUint(pick(p.Counters).Value, 10)
	}}
}

func opticColumn(name string, numeric bool, cell func(*snapshot.Optic) string) portColumn {
	return portColumn{name, numeric, func(p *snapshot.Port) string {
		if p.Optic == nil {
			return ""
		}
		return cell(p.Optic)
	}}
}

func measureCell(value *float64) string {
	if value == nil || math.IsNaN(*value) || math.IsInf(*value, 0) {
		return ""
	}
	return strconv.FormatFloat(*value, 'g', -1, 64)
}

// darkMW is -40 dBm, which is what modules report for no light.
const darkMW = 0.0001

// lanesCell lists each lane's power in dBm, with "?" for a lane that gave none.
func lanesCell(optic *snapshot.Optic, pick func(snapshot.Lane) *float64) string {
	lanes, known := make([]string, len(optic.Lanes)), false
	for i, lane := range optic.Lanes {
		lanes[i] = "?"
		if mw := pick(lane); mw != nil {
			lanes[i], known = strconv.FormatFloat(10*math.Log10(max(*mw, darkMW)), 'f', 2, 64), true
		}
	}
	if !known {
		return ""
	}
	return strings.Join(lanes, " ")
}
