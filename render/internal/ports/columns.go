// Package ports describes a device's ports for the outputs that list them: their facts as columns, and which are free.
package ports

import (
	"math"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/render/internal/table"
)

// Columns lists a port's state, counters and optic.
func Columns() []table.Column[*snapshot.Port] {
	type (
		port     = *snapshot.Port
		counters = *snapshot.Counters
		counter  = snapshot.Counter
		optic    = *snapshot.Optic
	)
	return []table.Column[port]{
		table.Text("port", func(p port) string { return p.Name }),
		table.Text("oper", func(p port) string { return p.Oper.String() }),
		table.Number("speed_mbps", func(p port) string { return table.NonZero(p.SpeedMbps) }),
		table.Number("mtu", func(p port) string { return table.NonZero(p.MTU) }),
		table.Text("fec", func(p port) string { return string(p.FEC) }),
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
		table.Number("pre_fec_ber", func(p port) string {
			if p.Counters == nil {
				return ""
			}
			return measureCell(p.Counters.PreFECBER)
		}),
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
		opticColumn("rx_dbm", false, func(o optic) string {
			return lanesCell(o, func(l snapshot.Lane) *float64 { return l.RxMW })
		}),
		opticColumn("tx_dbm", false, func(o optic) string {
			return lanesCell(o, func(l snapshot.Lane) *float64 { return l.TxMW })
		}),
		table.Text("admin", func(p port) string { return p.Admin.String() }),
		table.Text("mac", func(p port) string { return p.MAC }),
		table.Text("description", func(p port) string { return p.Description }),
	}
}

func counterColumn(name string, pick func(*snapshot.Counters) snapshot.Counter) table.Column[*snapshot.Port] {
	return table.Number(name, func(p *snapshot.Port) string {
		if p.Counters == nil || !pick(p.Counters).Known() {
			return ""
		}
		return strconv.FormatUint(pick(p.Counters).Value, 10)
	})
}

func opticColumn(name string, numeric bool, cell func(*snapshot.Optic) string) table.Column[*snapshot.Port] {
	return table.Column[*snapshot.Port]{Name: name, Numeric: numeric, Cell: func(p *snapshot.Port) string {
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
			dBm := 10 * math.Log10(max(*mw, darkMW))
			lanes[i] = strconv.FormatFloat(dBm, 'f', 2, 64)
			known = true
		}
	}
	if !known {
		return ""
	}
	return strings.Join(lanes, " ")
}
