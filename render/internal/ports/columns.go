// Package ports describes a device's ports for the outputs that list them: their facts as columns, and which are free.
package ports

import (
	"cmp"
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
			return lanesCell(o, func(l snapshot.Lane) string { return dBmText(l.RxMW) })
		}),
		opticColumn("tx_dbm", false, func(o optic) string {
			return lanesCell(o, func(l snapshot.Lane) string { return dBmText(l.TxMW) })
		}),
		table.Text("admin", func(p port) string { return p.Admin.String() }),
		table.Text("mac", func(p port) string { return p.MAC }),
		table.Text("description", func(p port) string { return p.Description }),
		opticColumn("optic_media", false, func(o optic) string { return string(o.Media) }),
		opticColumn("rx_limits_dbm", false, func(o optic) string { return limitsCell(o.RxLimitsMW, dBmText) }),
		opticColumn("tx_limits_dbm", false, func(o optic) string { return limitsCell(o.TxLimitsMW, dBmText) }),
		opticColumn("temperature_limits_c", false, func(o optic) string { return limitsCell(o.TemperatureLimitsC, measureCell) }),
		opticColumn("lane_pre_fec_ber", false, func(o optic) string {
			return lanesCell(o, func(l snapshot.Lane) string { return measureCell(l.PreFECBER) })
		}),
		counterColumn("integrity_errors", func(c counters) counter { return c.IntegrityErrors }),
		table.Text("logical", func(p port) string { return p.Logical.String() }),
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

func dBmText(mw *float64) string {
	if mw == nil {
		return ""
	}
	return strconv.FormatFloat(10*math.Log10(max(*mw, darkMW)), 'f', 2, 64)
}

func lanesCell(optic *snapshot.Optic, text func(snapshot.Lane) string) string {
	values := make([]string, len(optic.Lanes))
	for i, lane := range optic.Lanes {
		values[i] = text(lane)
	}
	return listCell(values...)
}

func limitsCell(t snapshot.Thresholds, text func(*float64) string) string {
	return listCell(text(t.LowAlarm), text(t.LowWarning), text(t.HighWarning), text(t.HighAlarm))
}

// listCell writes "?" for a value that is missing, and nothing if all are.
func listCell(values ...string) string {
	if cmp.Or(values...) == "" {
		return ""
	}
	for i := range values {
		values[i] = cmp.Or(values[i], "?")
	}
	return strings.Join(values, " ")
}
