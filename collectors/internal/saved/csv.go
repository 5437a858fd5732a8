package saved

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
)

// suppliedCSV is the CSV of "show neighbors" and "show ports", which any other system can be made to export.
// Nothing says that such a table lists every row, so it never proves that something is absent.
var suppliedCSV = fact.Format{Name: "csv", Recognise: isSuppliedCSV, Parse: parseSuppliedCSV, Subject: fact.Fabric}

// columnName reads "Local Port" as "local_port".
func columnName(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(words, "_")
}

func columnAt(header sheet.Row, index int) string { return columnName(header.Cell(index)) }

// measuredColumns are those of a table of ports in which a value that has lost its end is still a value, and a wrong one.
var measuredColumns = []string{"port", "speed_mbps", "mtu", "oper", "admin", "fec"}

// endsInDoubt reports whether the last cell of a table of ports could be the start of a value that stands above it.
func (r *csvRow) endsInDoubt(above map[string]bool) bool {
	last := r.Cells[len(r.Cells)-1]
	for value := range above {
		if last != "" && len(value) > len(last) && strings.HasPrefix(value, last) {
			return true
		}
	}
	return false
}

func isSuppliedHeader(row sheet.Row) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(row.Cells, func(title string) bool { return columnName(title) == name })
	}
	switch {
	case len(row.Cells) < 3 || !has("device"):
		return false
	case has("local_port") && has("remote_port"):
		return true
	}
	return has("port") && (has("oper") || has("speed_mbps"))
}

func isSuppliedCSV(in fact.Input) bool {
	head := in.Text[:min(len(in.Text), 4096)]
	if !mayHaveHeader(head) {
		return false
	}
	_, _, found := sheet.UnderHeader([]byte(head), isSuppliedHeader)
	return found
}

// mayHaveHeader spares most files the search for a separator.
func mayHaveHeader(head string) bool {
	if !fact.HasAny(head, "device", "Device", "DEVICE") {
		return false
	}
	for line := range strings.Lines(strings.ToLower(head)) {
		if strings.Contains(line, "device") && strings.Contains(line, "port") {
			return true
		}
	}
	return false
}

func parseSuppliedCSV(in fact.Input) ([]*snapshot.Reading, error) {
	header, rows, found := sheet.UnderHeader([]byte(in.Text), isSuppliedHeader)
	if !found {
		return nil, message.Error("saved.csv-no-rows")
	}
	row := csvRow{columns: map[string]int{}}
	for i, title := range header.Cells {
		row.columns[columnName(title)] = i
	}
	table, read := fact.Ports, row.port
	if _, ofNeighbors := row.columns["local_port"]; ofNeighbors {
		table, read = fact.Neighbors, row.neighbor
	}
	devices := map[string]*fact.Builder{}
	var readings []*snapshot.Reading
	cut := false
	above := map[string]map[string]bool{}
	for next, err := range rows {
		if err != nil {
			return nil, err
		}
		row.Row = next
		isUnits := len(readings) == 0 && row.text("device") == "" && !slices.ContainsFunc(next.Cells, sheet.IsValue)
		if next.IsNote() || isUnits {
			continue
		}
		if next.CutShort || next.Unfinished && row.endsInDoubt(above[columnAt(header, len(next.Cells)-1)]) {
			cut = true
			break
		}
		for _, title := range measuredColumns {
			if above[title] == nil {
				above[title] = map[string]bool{}
			}
			above[title][row.text(title)] = true
		}
		if next.BadQuote {
			return nil, message.Error("saved.csv-row", "row", next.Number, "cause", message.New("saved.csv-quote"))
		}
		name := row.need("device")
		if devices[name] == nil {
			b := new(fact.Builder)
			b.FiledAs, b.Source.Kind = name, snapshot.FromUser
			devices[name] = b
			readings = append(readings, &b.Reading)
		}
		read(devices[name])
		if row.fault != nil {
			return nil, message.Error("saved.csv-row", "row", row.Number, "cause", row.fault)
		}
	}
	if len(readings) == 0 {
		return nil, message.Error("saved.csv-no-rows")
	}
	if cut {
		last := table.Of(&readings[len(readings)-1].Tables)[0]
		last.Failure = &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("saved.csv-last-row")}
	}
	return readings, nil
}

// csvRow reads cells by their titles, and keeps the first fault.
type csvRow struct {
	sheet.Row
	columns map[string]int
	fault   error
}

func (r *csvRow) text(title string) string {
	if i, ok := r.columns[title]; ok {
		return strings.Clone(r.Cell(i))
	}
	return ""
}

func (r *csvRow) need(title string) string {
	value := r.text(title)
	if value == "" && r.fault == nil {
		r.fault = message.Error("saved.csv-empty-cell", "column", title)
	}
	return value
}

func (r *csvRow) reject(title string) {
	if r.fault == nil {
		r.fault = message.Error("saved.csv-bad-cell", "column", title, "value", fact.Quote(r.text(title)))
	}
}

// number is the digits of a whole number, or "" where the cell says that it has none.
func (r *csvRow) number(title string) string {
	text := r.text(title)
	if slices.Contains([]string{"n/a", "na", "nan", "null", "none", "-"}, strings.ToLower(text)) {
		return ""
	}
	return sheet.Digits(text)
}

// portName restores a port that a spreadsheet turned into a date, as 1/1 into 1-Jan.
func (r *csvRow) portName(typed string) string {
	if _, err := strconv.Atoi(typed); err == nil || typed == "" {
		return typed // a neighbour may give its port as a long index
	}
	port, _ := sheet.RestorePort(typed, "")
	if port == "" && r.fault == nil {
		r.fault = message.Error("plan.date", "value", fact.Quote(typed))
	}
	return port
}

func (r *csvRow) integer(title string) int {
	n, err := strconv.Atoi(r.number(title))
	if r.number(title) != "" && (err != nil || n < 0) {
		r.reject(title)
	}
	return n
}

func (r *csvRow) status(title string) (status snapshot.Status) {
	if status.UnmarshalText([]byte(strings.ToLower(r.text(title)))) != nil {
		r.reject(title)
	}
	return status
}

func (r *csvRow) neighbor(b *fact.Builder) {
	n := snapshot.Neighbor{
		LocalPort: r.portName(r.need("local_port")), SystemName: r.text("remote_system"),
		PortDescription: r.text("remote_description"), Address: r.text("remote_address"), Learned: snapshot.ByLLDP,
	}
	n.FactoryName = fact.FactoryName(n.SystemName)
	n.ChassisKind, n.ChassisID = suppliedID(r.text("remote_chassis"))
	n.PortKind, n.PortID = suppliedID(r.portName(r.text("remote_port")))
	if way := r.text("learned"); way != "" && n.Learned.UnmarshalText([]byte(strings.ToLower(way))) != nil {
		r.reject("learned")
	}
	if r.number("age_seconds") != "" {
		n.AgeSeconds = new(int64(r.integer("age_seconds")))
	}
	if cut := r.text("cut_off"); cut != "" {
		cutOff, err := strconv.ParseBool(cut)
		if err != nil {
			r.reject("cut_off")
		}
		n.CutOff = cutOff
	}
	for _, part := range []snapshot.NeighborPart{snapshot.OwnDevice, snapshot.OwnPort, snapshot.FarDevice, snapshot.FarPort} {
		if index, ok := r.columns[part.String()]; ok && r.Unfinished && index == len(r.Cells)-1 {
			n.LastCell = part
		}
	}
	b.Tables.Neighbors.State = snapshot.Partial
	if n.SystemName != "" || n.ChassisID != "" || n.PortID != "" {
		b.Neighbors = append(b.Neighbors, n)
	}
}

func suppliedID(id string) (snapshot.IDKind, string) {
	if address, ok := fact.ParseMAC(id); ok {
		return snapshot.MAC, address
	}
	if _, err := strconv.ParseUint(id, 0, 64); err == nil && len(id) == 18 && strings.HasPrefix(id, "0x") {
		return snapshot.GUID, strings.ToLower(id)
	}
	return 0, id
}

func (r *csvRow) port(b *fact.Builder) {
	name := r.portName(r.need("port"))
	p := b.Port(name)
	p.Oper, p.Admin = r.status("oper"), r.status("admin")
	p.SpeedMbps, p.MTU, p.FEC = r.integer("speed_mbps"), r.integer("mtu"), fact.FEC(r.text("fec"))
	p.Description = r.text("description")
	p.MAC, _ = fact.ParseMAC(r.text("mac"))
	b.Tables.Ports.State = snapshot.Partial
	if counters, given := r.counters(); given {
		p.Counters = new(counters)
		b.Tables.Counters.State = snapshot.Partial
	}
	if p.Logical.UnmarshalText([]byte(strings.ToLower(r.text("logical")))) != nil {
		r.reject("logical")
	}
	if optic := r.optic(); !reflect.ValueOf(*optic).IsZero() {
		p.Optic = optic
		b.Tables.Optics.State = snapshot.Partial
	}
}

func (r *csvRow) counters() (c snapshot.Counters, given bool) {
	for _, column := range []struct {
		title string
		into  *snapshot.Counter
	}{
		{"rx_bytes", &c.RxBytes}, {"tx_bytes", &c.TxBytes}, {"rx_errors", &c.RxErrors}, {"tx_errors", &c.TxErrors},
		{"rx_discards", &c.RxDiscards}, {"tx_discards", &c.TxDiscards}, {"crc_errors", &c.CRCErrors},
		{"symbol_errors", &c.SymbolErrors}, {"fec_corrected", &c.FECCorrected}, {"fec_uncorrectable", &c.FECUncorrectable},
		{"transitions", &c.Transitions}, {"link_downs", &c.LinkDowns}, {"recoveries", &c.Recoveries},
		{"integrity_errors", &c.IntegrityErrors},
	} {
		value := r.number(column.title)
		if value == "" {
			continue
		}
		given = true
		*column.into = fact.Count(value)
		if !column.into.Known() {
			r.reject(column.title)
		}
	}
	markSaturated(&c)
	c.PreFECBER = r.measure("pre_fec_ber", fact.Ratio)
	return c, given || c.PreFECBER != nil
}
