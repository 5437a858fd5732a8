package saved

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// suppliedCSV is the CSV of "show neighbors" and "show ports", which any other system can be made to export.
// Nothing says that such a table lists every row, so it never proves that something is absent.
var suppliedCSV = fact.Format{Name: "csv", Recognise: isSuppliedCSV, Parse: parseSuppliedCSV, Subject: fact.Fabric}

// A spreadsheet's title, a note or Excel's "sep=;" may stand above the header.
const maxRowsAbove = 10

// csvHeader finds the header, and says where its line starts. There are no titles if there is none.
func csvHeader(text string) (titles []string, delimiter rune, start int) {
	looked := 0
	for line := range strings.Lines(text[:min(len(text), 4096)]) {
		if i := strings.IndexAny(line, ",;\t"); i >= 0 {
			titles = strings.Split(strings.ToLower(line), line[i:i+1])
			for j, title := range titles {
				titles[j] = strings.ReplaceAll(strings.Trim(title, "\" \n"), " ", "_")
			}
			has := func(title string) bool { return slices.Contains(titles, title) }
			if has("device") && (has("local_port") && has("remote_port") || has("port") && (has("oper") || has("speed_mbps"))) {
				return titles, rune(line[i]), start
			}
		}
		if start, looked = start+len(line), looked+1; looked > maxRowsAbove {
			break
		}
	}
	return nil, 0, 0
}

func isSuppliedCSV(in fact.Input) bool {
	titles, _, _ := csvHeader(in.Text)
	return titles != nil
}

func parseSuppliedCSV(in fact.Input) ([]*snapshot.Reading, error) {
	titles, delimiter, start := csvHeader(in.Text)
	// The rows above are left blank, so that the others keep their numbers.
	in.Text = strings.Repeat("\n", strings.Count(in.Text[:start], "\n")) + in.Text[start:]
	// A last row with no line end may have lost the end of its last cell.
	text := in.Text[:strings.LastIndexByte(in.Text, '\n')+1]
	cut := strings.TrimSpace(in.Text[len(text):]) != ""
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord = delimiter, -1, true
	_, _ = rows.Read() // the header, which is known to be there
	ofNeighbors := slices.Contains(titles, "local_port")
	row := csvRow{columns: map[string]int{}}
	for i, title := range titles {
		row.columns[title] = i
	}
	devices := map[string]*fact.Builder{}
	var readings []*snapshot.Reading
	for {
		var err error
		if row.cells, err = rows.Read(); errors.Is(err, io.EOF) {
			break
		} else if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, message.Error("saved.csv-row", "row", broken.StartLine, "cause", message.New("saved.csv-quote"))
		}
		if strings.TrimSpace(strings.Join(row.cells, "")) == "" {
			continue
		}
		name := row.need("device")
		if devices[name] == nil {
			devices[name] = new(fact.Builder)
			devices[name].FiledAs, devices[name].Source.Kind = name, snapshot.FromUser
			readings = append(readings, &devices[name].Reading)
		}
		if ofNeighbors {
			row.neighbor(devices[name])
		} else {
			row.port(devices[name])
		}
		if row.fault != nil {
			number, _ := rows.FieldPos(0)
			return nil, message.Error("saved.csv-row", "row", number, "cause", row.fault)
		}
	}
	if len(readings) == 0 {
		return nil, message.Error("saved.csv-no-rows")
	}
	if cut {
		table := &readings[len(readings)-1].Tables.Ports
		if ofNeighbors {
			table = &readings[len(readings)-1].Tables.Neighbors
		}
		table.Failure = &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: message.New("saved.csv-last-row")}
	}
	return readings, nil
}

// csvRow reads cells by their titles, and keeps the first fault.
type csvRow struct {
	columns map[string]int
	cells   []string
	fault   error
}

func (r *csvRow) text(title string) string {
	if i, ok := r.columns[title]; ok && i < len(r.cells) {
		return textfile.UnguardCell(strings.TrimSpace(r.cells[i]))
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

func (r *csvRow) integer(title string) int {
	n, err := strconv.Atoi(r.text(title))
	if r.text(title) != "" && (err != nil || n < 0) {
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
		LocalPort: r.need("local_port"), SystemName: r.text("remote_system"),
		PortDescription: r.text("remote_description"), Address: r.text("remote_address"), Learned: snapshot.ByLLDP,
	}
	n.FactoryName = fact.FactoryName(n.SystemName)
	n.ChassisKind, n.ChassisID = suppliedID(r.text("remote_chassis"))
	n.PortKind, n.PortID = suppliedID(r.text("remote_port"))
	if way := r.text("learned"); way != "" && n.Learned.UnmarshalText([]byte(way)) != nil {
		r.reject("learned")
	}
	if r.text("age_seconds") != "" {
		n.AgeSeconds = new(int64(r.integer("age_seconds")))
	}
	if cut := r.text("cut_off"); cut != "" {
		var err error
		if n.CutOff, err = strconv.ParseBool(cut); err != nil {
			r.reject("cut_off")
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
	name := r.need("port")
	p := b.Port(name)
	p.Oper, p.Admin = r.status("oper"), r.status("admin")
	p.SpeedMbps, p.MTU, p.FEC = r.integer("speed_mbps"), r.integer("mtu"), fact.FEC(r.text("fec"))
	p.Description = r.text("description")
	p.MAC, _ = fact.ParseMAC(r.text("mac"))
	b.Tables.Ports.State = snapshot.Partial
	var c snapshot.Counters
	counted := false
	for _, column := range []struct {
		title string
		into  *snapshot.Counter
	}{
		{"rx_bytes", &c.RxBytes}, {"tx_bytes", &c.TxBytes}, {"rx_errors", &c.RxErrors}, {"tx_errors", &c.TxErrors},
		{"rx_discards", &c.RxDiscards}, {"tx_discards", &c.TxDiscards}, {"crc_errors", &c.CRCErrors},
		{"symbol_errors", &c.SymbolErrors}, {"fec_corrected", &c.FECCorrected}, {"fec_uncorrectable", &c.FECUncorrectable},
		{"transitions", &c.Transitions}, {"link_downs", &c.LinkDowns}, {"recoveries", &c.Recoveries},
	} {
		if value := r.text(column.title); value != "" {
			if *column.into, counted = fact.Count(value), true; !column.into.Known() {
				r.reject(column.title)
			}
		}
	}
	if c.PreFECBER = fact.Ratio(r.text("pre_fec_ber")); counted || c.PreFECBER != nil {
		p.Counters, b.Tables.Counters.State = new(c), snapshot.Partial
	}
}
