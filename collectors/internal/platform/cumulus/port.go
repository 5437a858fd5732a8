package cumulus

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isTransceivers(in fact.Input) bool {
	return strings.HasPrefix(screen.Titles(in.Text), "|transceiver|identifier|")
}

// parseTransceivers reads "nv show platform transceiver", which lists the cages that hold a module.
func parseTransceivers(in fact.Input) ([]*snapshot.Reading, error) {
	if !isTransceivers(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	for row := range screen.Rows(in.Text) {
		if _, port := row.First(); port != "" && !strings.Contains(port+row.Get("vendor sn"), "…") {
			*b.Optic(port) = snapshot.Optic{
				Present: new(true), Vendor: fact.Text(row.Get("vendor name")),
				Part: fact.Text(row.Get("vendor pn")), Serial: fact.Text(row.Get("vendor sn")),
			}
		}
	}
	b.Mark(fact.Optics, snapshot.Partial)
	return done(&b), nil
}

func isPortFacts(in fact.Input) bool {
	text := head(in.Text)
	ofModule := strings.Contains(text, "cable-type") && strings.Contains(text, "diagnostics-status")
	if ofModule || strings.Contains(text, `"raw-ber"`) {
		return true
	}
	titles := screen.Titles(in.Text)
	if strings.HasPrefix(titles, "||operational|") {
		return fact.HasAny(text, "phy-received-bits", "effective-errors", " mtu ", "\nmtu ", "carrier-transitions")
	}
	return fact.StartsWithAny(titles, "|counter|receive|transmit|", "|switch-priority|rx-pause-frames|")
}

// parsePortFacts reads the views of "nv show interface PORT", for any number of ports: link, link phy-detail,
// link phy health, counters, counters errors, counters qos pfc-stats and transceiver.
func parsePortFacts(in fact.Input) ([]*snapshot.Reading, error) {
	if !isPortFacts(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	for port, text := range linux.Sections(in) {
		if port == "" {
			return nil, message.Error("linux.no-port", "tool", "nv show")
		}
		if json.Valid([]byte(text)) {
			readPortJSON(&b, port, gjson.Parse(text))
		} else if screen.Titles(text) == "" {
			readPortLines(&b, port, text)
		}
		for row := range screen.Rows(text) {
			readRow(&b, port, row)
		}
		dropIdleSettings(&b, port)
	}
	readings := done(&b)
	tables := &readings[0].Tables
	for _, p := range readings[0].Ports {
		if p.Counters != nil {
			tables.Counters.State = snapshot.Partial
		}
		if p.Optic != nil {
			tables.Optics.State = snapshot.Partial
		}
		if p.Oper != 0 || p.Detail != nil {
			tables.Ports.State = snapshot.Partial
		}
	}
	return readings, nil
}

func readPortJSON(b *fact.Builder, port string, body gjson.Result) {
	for key, value := range body.ForEach {
		setFact(b, port, key.Str, value.String())
	}
	for number, lane := range body.Get("lane").ForEach {
		setFact(b, port, "raw-ber-lane"+number.String(), lane.Get("raw-ber").String())
	}
}

// readPortLines reads "key : value". Newer releases nest a module's measures under headings, each with its thresholds.
func readPortLines(b *fact.Builder, port, text string) {
	channel, measure := "", ""
	whole, _ := fact.WholeLines(text)
	for line := range strings.Lines(whole) {
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case value == "" && strings.HasPrefix(key, "channel-"):
			channel = strings.TrimPrefix(key, "channel-")
		case value == "":
			measure = key
		case key == "power":
			setFact(b, port, "ch-"+channel+"-"+measure, value)
		case strings.HasSuffix(key, "-threshold") && measure == "temperature":
			linux.SetThreshold(&b.Optic(port).TemperatureLimitsC, key, fact.Float(value))
		case strings.HasSuffix(key, "-threshold") && measure == "rx-power":
			linux.SetThreshold(&b.Optic(port).RxLimitsMW, key, fact.DBm(value))
		case strings.HasSuffix(key, "-threshold") && measure == "tx-power":
			linux.SetThreshold(&b.Optic(port).TxLimitsMW, key, fact.DBm(value))
		default:
			setFact(b, port, key, value)
		}
	}
}

func readRow(b *fact.Builder, port string, row screen.Row) {
	switch title, key := row.First(); title {
	case "":
		setFact(b, port, key, row.Get("operational"))
	case "switch-priority":
		if priority, err := strconv.Atoi(key); err == nil {
			fact.AddPauses(b.Counters(port), priority, row.Get("rx-pause-frames"), row.Get("tx-pause-frames"))
		}
	case "counter":
		c, received, sent := b.Counters(port), fact.Count(row.Get("receive")), fact.Count(row.Get("transmit"))
		switch key {
		case "FCS Errors":
			c.CRCErrors = received
		case "Symbol Errors":
			c.SymbolErrors = received
		case "Total Errors":
			c.RxErrors, c.TxErrors = received, sent
		}
	}
}

// setFact takes one of NVUE's keys, which are the same in its text and its JSON.
func setFact(b *fact.Builder, port, key, value string) {
	value = linux.Known(value)
	if value == "" {
		return
	}
	switch p := b.Port(port); key {
	case "state", "oper-status":
		// A port's other sections have a state too, which is "enabled" or "disabled".
		if value == "up" || value == "down" || key == "oper-status" {
			p.Oper = fact.Status(value)
		}
	case "admin-status":
		p.Admin = fact.Status(value)
	case "speed":
		p.SpeedMbps = fact.Speed(value)
	case "mtu":
		p.MTU = fact.Int(value)
	case "mac", "mac-address":
		p.MAC = fact.MAC(value)
	case "fec":
		p.FEC = fact.FEC(value)
	case "lanes":
		b.Detail(port).Lanes = fact.Int(value)
	case "troubleshooting-info":
		b.Detail(port).DownDetail = value
		if strings.Contains(strings.ToLower(value), "signal integrity") {
			b.Detail(port).Diagnosis = &value
		} else {
			b.Detail(port).Diagnosis = new("")
		}
	default:
		setCount(b, port, key, value)
		setModule(b, port, key, value)
	}
}

// dropIdleSettings drops the speed and FEC of a link that is down, and the reason to be down of a link that is up.
func dropIdleSettings(b *fact.Builder, port string) {
	p := b.Port(port)
	if p.Oper == snapshot.Down {
		p.SpeedMbps, p.FEC = 0, ""
	}
	if p.Detail != nil {
		if p.Oper != snapshot.Down {
			p.Detail.DownDetail = ""
		}
		p.Detail.DownReason = fact.DownReason(p.Detail.DownDetail)
	}
}

func setCount(b *fact.Builder, port, key, value string) {
	if bin, ok := strings.CutPrefix(key, "rs-num-corr-err-bin"); ok {
		const bins = 32
		if n, err := strconv.ParseUint(bin, 10, 8); err == nil && n < bins {
			c := b.Counters(port)
			c.FECHistogram = append(c.FECHistogram, make([]uint64, max(0, int(n)+1-len(c.FECHistogram)))...)
			c.FECHistogram[n] = fact.Count(value).Value
		}
		return
	}
	if lane, ok := strings.CutPrefix(key, "raw-ber-lane"); ok {
		fact.Lane(b.Optic(port), fact.Int(lane)).PreFECBER = fact.Ratio(value)
		return
	}
	if key == "raw-ber" {
		b.Counters(port).PreFECBER = fact.Ratio(value)
		return
	}
	if counter := counters[key]; counter != nil {
		*counter(b.Counters(port)) = fact.Count(value)
	}
}

// counters finds the counter that each of NVUE's keys gives.
var counters = map[string]func(*snapshot.Counters) *snapshot.Counter{
	"in-bytes":            func(c *snapshot.Counters) *snapshot.Counter { return &c.RxBytes },
	"out-bytes":           func(c *snapshot.Counters) *snapshot.Counter { return &c.TxBytes },
	"in-errors":           func(c *snapshot.Counters) *snapshot.Counter { return &c.RxErrors },
	"out-errors":          func(c *snapshot.Counters) *snapshot.Counter { return &c.TxErrors },
	"in-drops":            func(c *snapshot.Counters) *snapshot.Counter { return &c.RxDiscards },
	"out-drops":           func(c *snapshot.Counters) *snapshot.Counter { return &c.TxDiscards },
	"carrier-transitions": func(c *snapshot.Counters) *snapshot.Counter { return &c.Transitions },
	"carrier-down-count":  func(c *snapshot.Counters) *snapshot.Counter { return &c.LinkDowns },
	"effective-errors":    func(c *snapshot.Counters) *snapshot.Counter { return &c.FECUncorrectable },
	"symbol-errors":       func(c *snapshot.Counters) *snapshot.Counter { return &c.SymbolErrors },
}

func setModule(b *fact.Builder, port, key, value string) {
	switch key {
	case "vendor-name":
		b.Optic(port).Vendor = value
	case "vendor-pn":
		b.Optic(port).Part = value
	case "vendor-sn":
		b.Optic(port).Serial = value
	case "cable-type":
		b.Optic(port).Media = fact.Media(value)
	case "cable-length":
		b.Optic(port).LengthM = fact.Amount(value)
	case "temperature":
		b.Optic(port).TemperatureC = fact.Float(value)
	case "status":
		if strings.Contains(value, "plugged") {
			b.Optic(port).Present = new(strings.HasPrefix(value, "plugged"))
		}
	}
	rest, _ := strings.CutPrefix(key, "ch-")
	switch lane, measure, _ := strings.Cut(rest, "-"); {
	case !strings.Contains(value, "mW"):
	case measure == "rx-power":
		fact.Lane(b.Optic(port), fact.Int(lane)-1).RxMW = fact.Float(value)
	case measure == "tx-power":
		fact.Lane(b.Optic(port), fact.Int(lane)-1).TxMW = fact.Float(value)
	}
}
