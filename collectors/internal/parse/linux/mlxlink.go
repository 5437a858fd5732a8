package linux

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

func isMlxlink(in fact.Input) bool {
	text := head(in.Text, 400)
	for _, title := range []string{"Operational Info", "Module Info", "Physical Counters and BER Info"} {
		if strings.Contains(text, title+"\n---") || strings.Contains(text, `"`+title+`"`) && strings.Contains(text, `"result"`) {
			return true
		}
	}
	return false
}

// ParseMlxlink reads mlxlink's text or JSON, for one port or for several under headings.
func ParseMlxlink(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	port, start, at := PortAskedAbout(in), 0, 0
	var failed error
	flush := func() {
		if text := in.Text[start:at]; isMlxlink(fact.Input{Text: text}) {
			failed = cmp.Or(failed, readMlxlink(&b, port, text))
		}
	}
	for line := range strings.Lines(in.Text) {
		if named := headingPort(line); named != "" {
			flush()
			port, start = named, at+len(line)
		}
		at += len(line)
	}
	flush()
	if len(b.Ports) == 0 {
		return nil, cmp.Or(failed, message.Error("linux.no-facts", "tool", "mlxlink"))
	}
	for _, p := range b.Ports {
		b.Tables.Ports.State = snapshot.Partial
		if p.Counters != nil {
			b.Tables.Counters.State = snapshot.Partial
		}
		if p.Optic != nil {
			b.Tables.Optics.State = snapshot.Partial
		}
	}
	return b.Done(), nil
}

func readMlxlink(b *fact.Builder, port, text string) error {
	documents, _ := fact.JSONDocuments(text)
	if port == "" || len(documents) > 1 || strings.Count(text, "Operational Info") > 1 {
		return message.Error("linux.no-port", "tool", "mlxlink")
	}
	facts := map[string]string{}
	switch {
	case len(documents) == 1:
		for _, group := range gjson.Get(documents[0], "result.output").ForEach {
			for key, value := range group.ForEach {
				if value.IsObject() {
					value.Str = strings.Join(strings.FieldsFunc(value.Get("values").Raw, func(r rune) bool {
						return strings.ContainsRune("[]\", \t\n", r)
					}), ",")
				}
				facts[key.Str] = value.Str
			}
		}
	case strings.HasPrefix(head(text, 1), "{"):
		return message.Error("linux.bad-json", "tool", "mlxlink")
	default:
		lines, _ := fact.WholeLines(text)
		for line := range strings.Lines(lines) {
			if key, value, ok := field(line); ok {
				facts[key] = value
			}
		}
	}
	if strings.HasPrefix(port, "mlx") {
		b.Detail(port).RDMAName = strings.Clone(port)
	}
	mlxlinkState(b, port, facts)
	mlxlinkCounters(b, port, facts)
	mlxlinkModule(b, port, facts)
	return nil
}

// What one lane carries at each InfiniBand rate, in nominal Mb/s.
var infiniBandLane = map[string]int{
	"SDR": 2500, "DDR": 5000, "QDR": 10000, "FDR10": 10000, "FDR": 14000, "EDR": 25000, "HDR": 50000, "NDR": 100000, "XDR": 200000,
}

func mlxlinkState(b *fact.Builder, port string, facts map[string]string) {
	state := Known(facts["State"])
	if state == "" {
		return
	}
	up := state == "Active" || state == "Physical LinkUp"
	b.Port(port).Oper = status(up)
	if !up {
		detail := b.Detail(port)
		detail.DownDetail = Known(facts["Recommendation"])
		detail.DownReason = DownReason(detail.DownDetail)
		return
	}
	lanes := integer(strings.TrimSuffix(facts["Width"], "x"))
	b.Detail(port).Lanes = lanes
	if rate, ok := strings.CutPrefix(facts["Speed"], "IB-"); ok {
		b.Port(port).SpeedMbps = lanes * infiniBandLane[rate]
	} else if gigabits := Number(facts["Speed"]); gigabits != nil && strings.Contains(facts["Speed"], "G") {
		b.Port(port).SpeedMbps = int(*gigabits * 1000)
	}
	b.Port(port).FEC = fact.FEC(facts["FEC"])
}

func mlxlinkCounters(b *fact.Builder, port string, facts map[string]string) {
	ber := BER(facts["Raw Physical BER"])
	if ber == nil {
		return
	}
	c := b.Counters(port)
	c.PreFECBER = ber
	c.FECUncorrectable = fact.Count(facts["Effective Physical Errors"])
	c.SymbolErrors = fact.Count(facts["Symbol Errors"])
	c.LinkDowns = fact.Count(facts["Link Down Counter"])
	c.Recoveries = fact.Count(facts["Link Error Recovery Counter"])
	for i, value := range strings.Split(facts["Raw Physical BER Per Lane"], ",") {
		if ber := BER(value); ber != nil {
			Lane(b.Optic(port), i+1).PreFECBER = ber
		}
	}
}

// BER reads a bit error ratio. NVIDIA's firmware writes zero as 15E-255.
func BER(value string) *float64 {
	n := Number(value)
	if n != nil && *n < 1e-100 {
		*n = 0
	}
	return n
}

func mlxlinkModule(b *fact.Builder, port string, facts map[string]string) {
	if Known(facts["Identifier"]) == "" {
		if DownReason(facts["Recommendation"]) == snapshot.NoModule {
			b.Optic(port).Present = new(false)
		}
		return
	}
	optic := b.Optic(port)
	optic.Present = new(true)
	optic.Vendor, optic.Part = Known(facts["Vendor Name"]), Known(facts["Vendor Part Number"])
	optic.Serial = Known(facts["Vendor Serial Number"])
	optic.Type = cmp.Or(Known(facts["Active Set Media Compliance Code"]), Known(facts["Compliance"]))
	optic.Media = cmp.Or(Media(facts["Cable Type"]), Media(optic.Type))
	for _, key := range []string{"Transfer Distance [m]", "SMF Length"} {
		if n := Number(facts[key]); n != nil && optic.LengthM == 0 {
			if optic.LengthM = *n; strings.HasSuffix(facts[key], "km") {
				optic.LengthM *= 1000
			}
		}
	}
	if n := Number(facts["Wavelength [nm]"]); n != nil {
		optic.WavelengthNM = *n
	}
	var values []*float64
	if values, optic.TemperatureLimitsC = measures(facts["Temperature [C]"], Number); len(values) > 0 {
		optic.TemperatureC = values[0]
	}
	values, optic.RxLimitsMW = measures(facts["Rx Power Current [dBm]"], fromDBm)
	for i, value := range values {
		Lane(optic, i+1).RxMW = value
	}
	values, optic.TxLimitsMW = measures(facts["Tx Power Current [dBm]"], fromDBm)
	for i, value := range values {
		Lane(optic, i+1).TxMW = value
	}
}

// measures reads "1.8,1.9 [-10.41..6]": a value for each lane, then the alarm limits.
func measures(text string, read func(string) *float64) (values []*float64, limits snapshot.Thresholds) {
	if Known(text) == "" {
		return nil, limits
	}
	lanes, bounds, _ := strings.Cut(text, "[")
	for value := range strings.SplitSeq(lanes, ",") {
		values = append(values, read(value))
	}
	if low, high, ok := strings.Cut(bounds, ".."); ok {
		limits.LowAlarm, limits.HighAlarm = read(low), read(high)
	}
	return values, limits
}

// fromDBm reads a power in dBm as mW. A dark lane, minus infinity, is zero.
func fromDBm(value string) *float64 {
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(value)), "-inf") {
		return new(0.0)
	}
	n := Number(value)
	if n == nil || *n > 100 {
		return nil
	}
	return new(fact.Milliwatts(*n))
}
