package sonic

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

type tableReader struct {
	fact.Builder
	macs fact.MACTable
}

// table is one command's layout, known by the titles that it starts with.
type table struct {
	titles string
	gives  fact.TableSet
	read   func(*tableReader, screen.Row)
}

const statusTitles = "|interface|lanes|speed|"

var tables = []table{
	{statusTitles, fact.Ports, (*tableReader).status},
	{"|interface|oper|admin|alias|description|", fact.Ports, (*tableReader).status},
	{"|interface|fec oper|", fact.Ports, (*tableReader).fec},
	{"|interface|flap count|", fact.Ports | fact.Counters, (*tableReader).flaps},
	{"|interface|lossless priorities|", fact.Ports, (*tableReader).lossless},
	{"|iface|state|", fact.Counters, (*tableReader).counters},
	{"|port rx|pfc0|", fact.Counters, (*tableReader).pauses},
	{"|port|txq|", fact.Counters, (*tableReader).queue},
	{"|port|action|detection time|", 0, (*tableReader).watchdog},
	{"|no.|team dev|protocol|ports|", fact.Ports, (*tableReader).aggregate},
	{"|name|vid|member|mode|", fact.Ports, (*tableReader).vlan},
	{"|no.|vlan|macaddress|port|type|", 0, (*tableReader).learned},
}

func tableOf(in fact.Input) *table {
	if titles := screen.Titles(in.Text); titles != "" {
		for i := range tables {
			if strings.HasPrefix(titles, tables[i].titles) {
				return &tables[i]
			}
		}
	}
	return nil
}

func isTable(in fact.Input) bool { return tableOf(in) != nil }

// parseTable reads any of the tables that have a row for each port, aggregate, VLAN member or learned MAC.
func parseTable(in fact.Input) ([]*snapshot.Reading, error) {
	t := tableOf(in)
	if t == nil {
		return nil, notUnderstood()
	}
	var r tableReader
	for row := range screen.Rows(in.Text) {
		// A note under a table is no row of it.
		if _, first := row.First(); first != "" && !strings.ContainsAny(first, " <:") {
			t.read(&r, row)
		}
	}
	r.macs.AddTo(&r.Builder)
	r.Mark(t.gives, snapshot.Partial)
	if t.titles == statusTitles {
		if len(r.Ports) == 0 {
			return nil, message.Error("linux.no-facts", "tool", "SONiC")
		}
		r.Tables.Ports.State = linux.ListState(in)
		if !strings.HasSuffix(in.Text, "\n") {
			r.Tables.Ports = fact.CutShort()
		}
	}
	// Counts are since this user last cleared them.
	if _, rest, cleared := strings.Cut(head(in.Text), "Last cached time was "); cleared {
		epoch, _, _ := strings.Cut(rest, "\n")
		for _, p := range r.Ports {
			if p.Counters != nil {
				p.Counters.Epoch = fact.Text(epoch)
			}
		}
	}
	return done(&r.Builder), nil
}

func (r *tableReader) status(row screen.Row) {
	_, port := row.First()
	p := r.Port(port)
	p.Oper, p.Admin = fact.Status(row.Get("oper")), fact.Status(row.Get("admin"))
	p.MTU, p.Description = fact.Int(row.Get("mtu")), fact.Text(row.Get("description"))
	// Speed and FEC are as configured, which a link that is up must be running.
	if p.Oper == snapshot.Up {
		p.SpeedMbps, p.FEC = fact.Speed(row.Get("speed")), fact.FEC(row.Get("fec"))
	}
	// These join the chips inside one box.
	p.NoCable = fact.StartsWithAny(port, "Ethernet-BP", "Ethernet-IB", "Ethernet-Rec") || strings.HasPrefix(
		row.Get("type"), "DPU-NPU",
	)
	detail := r.Detail(port)
	if alias := fact.Text(row.Get("alias")); alias != "" && alias != port {
		detail.Aliases = []string{alias}
	}
	if lanes := fact.Text(row.Get("lanes")); lanes != "" {
		detail.Lanes = strings.Count(lanes, ",") + 1
	}
	if member := row.Get("vlan"); strings.HasPrefix(member, "PortChannel") {
		detail.LAG = strings.Clone(member)
	}
}

func (r *tableReader) fec(row screen.Row) {
	r.Port(row.Get("interface")).FEC = fact.FEC(row.Get("fec oper"))
}

func (r *tableReader) flaps(row screen.Row) {
	port := row.Get("interface")
	r.Port(port).Oper, r.Port(port).Admin = fact.Status(row.Get("oper")), fact.Status(row.Get("admin"))
	if count := row.Get("flap count"); count == "Never" {
		r.Counters(port).Transitions = fact.Count("0")
	} else {
		r.Counters(port).Transitions = fact.Count(count)
	}
}

func (r *tableReader) lossless(row screen.Row) {
	r.Detail(row.Get("interface")).PFC = fact.FeatureOn(linux.Priorities(row.Get("lossless priorities")))
}

func (r *tableReader) counters(row screen.Row) {
	port := row.Get("iface")
	switch p := r.Port(port); row.Get("state") {
	case "U":
		p.Oper = snapshot.Up
	case "D":
		p.Oper = snapshot.Down
	case "X":
		p.Admin, p.Oper = snapshot.Down, snapshot.Down
	}
	count := func(title string) snapshot.Counter { return fact.Count(row.Get(title)) }
	// FEC_SYMBOL_ERR counts the symbols that FEC repaired, which is no fault, so it is not read as symbol errors.
	*r.Counters(port) = snapshot.Counters{
		RxErrors: count("rx_err"), TxErrors: count("tx_err"), RxDiscards: count("rx_drp"), TxDiscards: count("tx_drp"),
		FECCorrected: count("fec_corr"), FECUncorrectable: count("fec_uncorr"), PreFECBER: fact.Ratio(row.Get("fec_pre_ber")),
	}
}

func (r *tableReader) pauses(row screen.Row) {
	title, port := row.First()
	for priority := range 8 {
		if count := fact.Count(row.Get("pfc" + strconv.Itoa(priority))); count.Known() {
			linux.AddPauses(r.Counters(port), priority, title == "port rx", count)
		}
	}
}

// aggregate reads members such as "Ethernet112(S)": selected, or (D) deselected.
func (r *tableReader) aggregate(row screen.Row) {
	for member := range strings.FieldsSeq(row.Get("ports")) {
		if port, state, ok := strings.Cut(member, "("); ok {
			detail := r.Detail(port)
			detail.LAG, detail.LAGActive = strings.Clone(row.Get("team dev")), new(strings.HasPrefix(state, "S"))
		}
	}
}

func (r *tableReader) vlan(row screen.Row) {
	if port := row.Get("member"); port != "" && row.Get("mode") == "untagged" {
		r.Detail(port).AccessVLAN = fact.Int(row.Get("vid"))
	}
}

func (r *tableReader) learned(row screen.Row) {
	if row.Get("type") == "Dynamic" {
		r.macs.Learn(row.Get("port"), row.Get("macaddress"))
	}
}
