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
		// A copy from a terminal may have blanks at the end of each line.
		_, after, _ := strings.Cut(text, title)
		underlined := strings.HasPrefix(strings.TrimLeft(after, " \t"), "\n---")
		inJSON := strings.Contains(text, `"`+title+`"`) && strings.Contains(text, `"result"`)
		if underlined || inJSON {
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
	if failed != nil {
		b.Tables.Ports.Failure = fact.Explain(failed)
	}
	return b.Done(), nil
}

func readMlxlink(b *fact.Builder, port, text string) error {
	documents, _ := fact.JSONDocuments(text)
	if port == "" || len(documents) > 1 || strings.Count(text, "Operational Info") > 1 {
		return message.Error("linux.no-port", "tool", "mlxlink")
	}
	var facts map[string]string
	switch {
	case len(documents) == 1:
		facts = mlxlinkJSON(documents[0])
	case head(text, 1) == "{":
		return message.Error("linux.bad-json", "tool", "mlxlink")
	default:
		facts = mlxlinkText(text)
	}
	nameMlxlinkPort(b, port)
	mlxlinkState(b, port, facts)
	mlxlinkCounters(b, port, facts)
	mlxlinkModule(b, port, facts)
	return nil
}

func mlxlinkText(text string) map[string]string {
	facts := map[string]string{}
	lines, _ := fact.WholeLines(text)
	for line := range strings.Lines(lines) {
		if key, value, ok := field(line); ok {
			facts[key] = value
		}
	}
	return facts
}

// mlxlinkJSON gives the values as the text form has them, with commas between those of the lanes.
func mlxlinkJSON(document string) map[string]string {
	facts := map[string]string{}
	isPunctuation := func(r rune) bool { return strings.ContainsRune("[]\", \t\n", r) }
	for _, group := range gjson.Get(document, "result.output").ForEach {
		for key, value := range group.ForEach {
			facts[key.Str] = value.Str
			if value.IsObject() {
				facts[key.Str] = strings.Join(strings.FieldsFunc(value.Get("values").Raw, isPunctuation), ",")
			}
		}
	}
	return facts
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
		detail.DownReason = fact.DownReason(detail.DownDetail)
		return
	}
	// Opcode 0 is "No issue was observed", and 1023 "Information not available".
	if opcode := Known(facts["Status Opcode"]); opcode == "0" {
		b.Detail(port).Diagnosis = new("")
	} else if opcode != "" && opcode != "1023" {
		b.Detail(port).Diagnosis = new(cmp.Or(Known(facts["Recommendation"]), "Status Opcode "+opcode))
	}
	lanes := integer(strings.TrimSuffix(facts["Width"], "x"))
	b.Detail(port).Lanes = lanes
	if rate, ok := strings.CutPrefix(facts["Speed"], "IB-"); ok {
		b.Port(port).SpeedMbps = lanes * fact.InfiniBandLaneMbps(rate)
	} else if strings.Contains(facts["Speed"], "G") {
		b.Port(port).SpeedMbps = fact.Speed(facts["Speed"])
	}
	b.Port(port).FEC = fact.FEC(facts["FEC"])
}

func mlxlinkCounters(b *fact.Builder, port string, facts map[string]string) {
	ber := fact.Ratio(facts["Raw Physical BER"])
	if ber == nil && !fact.Count(facts["Effective Physical Errors"]).Known() && !fact.Count(facts["Link Down Counter"]).Known() {
		return
	}
	c := b.Counters(port)
	c.PreFECBER = ber
	c.FECUncorrectable = fact.Count(facts["Effective Physical Errors"])
	c.SymbolErrors = fact.Count(facts["Symbol Errors"])
	c.LinkDowns = fact.Count(facts["Link Down Counter"])
	c.Recoveries = fact.Count(facts["Link Error Recovery Counter"])
	for i, value := range strings.Split(facts["Raw Physical BER Per Lane"], ",") {
		if ber := fact.Ratio(value); ber != nil {
			fact.Lane(b.Optic(port), i).PreFECBER = ber
		}
	}
}

func mlxlinkModule(b *fact.Builder, port string, facts map[string]string) {
	if Known(facts["Identifier"]) == "" {
		if fact.DownReason(facts["Recommendation"]) == snapshot.NoModule {
			b.Optic(port).Present = new(false)
		}
		return
	}
	optic := b.Optic(port)
	optic.Present = new(true)
	optic.Vendor, optic.Part = Known(facts["Vendor Name"]), Known(facts["Vendor Part Number"])
	optic.Serial = Known(facts["Vendor Serial Number"])
	optic.Type = cmp.Or(Known(facts["Active Set Media Compliance Code"]), Known(facts["Compliance"]))
	optic.Media = cmp.Or(fact.Media(facts["Cable Type"]), fact.Media(optic.Type))
	for _, key := range []string{"Transfer Distance [m]", "SMF Length"} {
		if n := fact.Float(facts[key]); n != nil && optic.LengthM == 0 {
			optic.LengthM = *n
			if strings.HasSuffix(facts[key], "km") {
				optic.LengthM *= 1000
			}
		}
	}
	if n := fact.Float(facts["Wavelength [nm]"]); n != nil {
		optic.WavelengthNM = *n
	}
	var values []*float64
	values, optic.TemperatureLimitsC = measures(facts["Temperature [C]"], fact.Float)
	if len(values) > 0 {
		optic.TemperatureC = values[0]
	}
	values, optic.RxLimitsMW = measures(facts["Rx Power Current [dBm]"], fact.DBm)
	for i, value := range values {
		fact.Lane(optic, i).RxMW = value
	}
	values, optic.TxLimitsMW = measures(facts["Tx Power Current [dBm]"], fact.DBm)
	for i, value := range values {
		fact.Lane(optic, i).TxMW = value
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
