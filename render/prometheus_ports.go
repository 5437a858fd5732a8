package render

import (
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

func (m *metrics) ports(devices []report.Device) {
	for _, metric := range portMetrics() {
		m.family("port_"+metric.name, metric.kind, metric.help)
		// Prometheus rejects a whole file for one repeated label set, and devices with factory names can share a name.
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
		counterMetric("fec_uncorrectable", "Codewords that FEC could not correct.",
			func(c counters) counter { return c.FECUncorrectable }),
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
