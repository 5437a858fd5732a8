package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// Prometheus writes the report in the text exposition format, with no sample timestamps, as the textfile
// collector requires. Help texts are for machines' catalogues and stay in English.
func Prometheus(w io.Writer, r *report.Report, opts Options) error {
	m := &metrics{out: bufio.NewWriter(w)}
	m.family("verdict", "gauge", "1 for the verdict of the run.")
	for _, verdict := range []report.Verdict{report.Pass, report.Fail, report.Incomplete} {
		m.sample(oneIf(r.Verdict == verdict), "verdict", string(verdict))
	}
	if !r.Time.IsZero() {
		m.family("last_run_timestamp_seconds", "gauge", "When the run was judged.")
		m.sample(float64(r.Time.Unix()))
	}
	s := r.Summary
	m.family("planned_cables", "gauge", "Cables of the plan that are in scope.")
	m.sample(float64(s.Planned))
	m.family("cables", "gauge", "Cables by status.")
	m.counts("status", map[string]int{
		"ok": s.OK, "miswired": s.Miswired, "down": s.Down, "degraded": s.Degraded,
		"unverified": s.Unverified, "pending": s.Pending, "unplanned": s.Unplanned,
	})
	m.family("devices", "gauge", "Devices by whether they were read.")
	states := map[string]int{string(report.Read): 0, string(report.Unreachable): 0, string(report.NotAsked): 0}
	for i := range r.Devices {
		states[string(r.Devices[i].State)]++
	}
	m.counts("state", states)
	m.family("jobs", "gauge", "Jobs on the fix list, by owner.")
	owners := map[string]int{string(report.Crew): 0, string(report.Network): 0}
	for i := range r.Fixes {
		owners[string(r.Fixes[i].Owner)]++
	}
	m.counts("owner", owners)
	m.findings(r)
	m.family("check_coverage_ratio", "gauge", "The share of its subjects on which a check had the facts to run.")
	for _, coverage := range r.Coverage {
		if coverage.Of > 0 {
			m.sample(float64(coverage.Checked)/float64(coverage.Of), "check", coverage.Check)
		}
	}
	if opts.PortCounters {
		m.ports(r.Devices)
	}
	return m.out.Flush()
}

type metrics struct {
	out *bufio.Writer
	// header is written with a family's first sample, so that an empty family leaves no trace.
	name, header string
}

func (m *metrics) family(name, kind, help string) {
	m.name = "railcheck_" + name
	m.header = "# HELP " + m.name + " " + help + "\n# TYPE " + m.name + " " + kind + "\n"
}

func (m *metrics) sample(value float64, labels ...string) {
	m.out.WriteString(m.header + m.name)
	m.header = ""
	for i := 0; i < len(labels); i += 2 {
		opening := ","
		if i == 0 {
			opening = "{"
		}
		escaped := strings.ReplaceAll(strings.ReplaceAll(textfile.Printable(labels[i+1]), `\`, `\\`), `"`, `\"`)
		m.out.WriteString(opening + labels[i] + `="` + escaped + `"`)
	}
	if len(labels) > 0 {
		m.out.WriteByte('}')
	}
	fmt.Fprintln(m.out, "", strconv.FormatFloat(value, 'f', -1, 64))
}

func (m *metrics) counts(label string, counts map[string]int) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		m.sample(float64(counts[key]), label, key)
	}
}

func (m *metrics) findings(r *report.Report) {
	counts := map[[2]string]int{}
	for _, finding := range r.Findings {
		if !finding.Waived {
			counts[[2]string{finding.Kind, string(finding.Severity)}]++
		}
	}
	m.family("findings", "gauge", "Findings that are not waived, by kind and severity.")
	for _, key := range slices.SortedFunc(maps.Keys(counts), func(a, b [2]string) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }) {
		m.sample(float64(counts[key]), "kind", key[0], "severity", key[1])
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// portMetric gives a port's samples to emit, each with any labels beyond the device and the port.
type portMetric struct {
	name, kind, help string
	samples          func(p *snapshot.Port, emit func(float64, ...string))
}

func counterMetric(name, help string, pick func(*snapshot.Counters) snapshot.Counter) portMetric {
	return portMetric{name + "_total", "counter", help, func(p *snapshot.Port, emit func(float64, ...string)) {
		if p.Counters != nil && pick(p.Counters).Known() {
			emit(float64(pick(p.Counters).Value))
		}
	}}
}

func portMetrics() []portMetric {
	type counters = *snapshot.Counters
	type counter = snapshot.Counter
	return []portMetric{
		{"up", "gauge", "1 if the link is up.", func(p *snapshot.Port, emit func(float64, ...string)) {
			if p.Oper != 0 {
				emit(oneIf(p.Oper == snapshot.Up))
			}
		}},
		{"speed_bytes_per_second", "gauge", "The link's speed.", func(p *snapshot.Port, emit func(float64, ...string)) {
			if p.SpeedMbps != 0 {
				emit(float64(p.SpeedMbps) * 1e6 / 8)
			}
		}},
		counterMetric("receive_bytes", "Bytes received.", func(c counters) counter { return c.RxBytes }),
		counterMetric("transmit_bytes", "Bytes sent.", func(c counters) counter { return c.TxBytes }),
		counterMetric("receive_errors", "Errors on receiving.", func(c counters) counter { return c.RxErrors }),
		counterMetric("receive_discards", "Frames discarded on receiving.", func(c counters) counter { return c.RxDiscards }),
		counterMetric("transmit_discards", "Frames discarded on sending.", func(c counters) counter { return c.TxDiscards }),
		counterMetric("crc_errors", "Frames with a bad CRC.", func(c counters) counter { return c.CRCErrors }),
		counterMetric("symbol_errors", "Symbol errors.", func(c counters) counter { return c.SymbolErrors }),
		counterMetric("fec_corrected", "Codewords that FEC corrected.", func(c counters) counter { return c.FECCorrected }),
		counterMetric("fec_uncorrectable", "Codewords that FEC could not correct.", func(c counters) counter { return c.FECUncorrectable }),
		counterMetric("transitions", "Times the link went up or down.", func(c counters) counter { return c.Transitions }),
		counterMetric("link_downs", "Times the link went down.", func(c counters) counter { return c.LinkDowns }),
		{"pre_fec_error_ratio", "gauge", "The bit error ratio before FEC.", func(p *snapshot.Port, emit func(float64, ...string)) {
			if p.Counters != nil && p.Counters.PreFECBER != nil {
				emit(*p.Counters.PreFECBER)
			}
		}},
		{"pfc_pauses_total", "counter", "PFC pause frames.", pauseSamples},
		{"receive_power_watts", "gauge", "Optical power received.", powerSamples},
		{"optic_temperature_celsius", "gauge", "The module's temperature.", func(p *snapshot.Port, emit func(float64, ...string)) {
			if p.Optic != nil && p.Optic.TemperatureC != nil {
				emit(*p.Optic.TemperatureC)
			}
		}},
	}
}

func pauseSamples(p *snapshot.Port, emit func(float64, ...string)) {
	if p.Counters == nil {
		return
	}
	for _, pauses := range p.Counters.PFC {
		priority := "all"
		if pauses.Priority != nil {
			priority = strconv.Itoa(*pauses.Priority)
		}
		if pauses.Received.Known() {
			emit(float64(pauses.Received.Value), "priority", priority, "direction", "received")
		}
		if pauses.Sent.Known() {
			emit(float64(pauses.Sent.Value), "priority", priority, "direction", "sent")
		}
	}
}

func powerSamples(p *snapshot.Port, emit func(float64, ...string)) {
	if p.Optic == nil {
		return
	}
	for i, lane := range p.Optic.Lanes {
		if lane.RxMW != nil {
			emit(*lane.RxMW/1000, "lane", strconv.Itoa(i+1))
		}
	}
}

func (m *metrics) ports(devices []report.Device) {
	for _, metric := range portMetrics() {
		m.family("port_"+metric.name, metric.kind, metric.help)
		// One repeated label set voids the file, and devices with factory names can share a name.
		named := map[string]bool{}
		for d := range devices {
			device := &devices[d]
			if named[device.Name] {
				continue
			}
			named[device.Name] = true
			for p := range device.Ports {
				if port := &device.Ports[p]; !port.NoCable {
					metric.samples(port, func(value float64, more ...string) {
						m.sample(value, append([]string{"device", device.Name, "port", port.Name}, more...)...)
					})
				}
			}
		}
	}
}
