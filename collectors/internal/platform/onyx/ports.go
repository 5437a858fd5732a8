package onyx

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readPortsTree(r *cli.Reader) {
	for _, entry := range records(r.Root) {
		addPort(r, entry)
	}
}

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "", portHeading) {
		entry := record{b.Head[0], screen.FieldsOf(b.Body)}
		addCounts(entry.Fields, b.Body)
		if !entry.Has("operational state") && !r.MayStopIn(b) {
			r.BadRow = b.Head[0]
		}
		addPort(r, entry)
	}
}

// addCounts reads the lines under "Rx:" and "Tx:", in which the number comes before the name.
func addCounts(f screen.Fields, body string) {
	direction := ""
	for line := range strings.Lines(body) {
		first, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch word := strings.ToLower(strings.TrimSuffix(first, ":")); {
		case word == "rx" || word == "tx":
			direction = word
		case screen.IsNumber(first):
			// "show interfaces" goes on with the blocks of LAGs, whose counts are not this port's.
			if key := direction + " " + strings.TrimSpace(name); !f.Has(key) {
				f[key] = first
			}
		}
	}
}

// addPort adds to what is known of a port, since JSON may spread that over several objects.
func addPort(r *cli.Reader, entry record) {
	name, lag := entry.port()
	if name == "" {
		if portHeading().MatchString(entry.heading) {
			r.BadRow = entry.heading
		}
		return
	}
	count := func(key string) snapshot.Counter { return fact.Count(entry.Get(key)) }
	change := entry.Get("last change in operational status") // "4:42:27 ago (1 oper change)"
	port := snapshot.Port{
		Admin: fact.Status(entry.Get("admin state", "admin")), Oper: fact.Status(entry.Get("operational state")),
		Description: known(entry.Get("description")), MAC: fact.MAC(entry.Get("mac address")), MTU: fact.Int(entry.Get("mtu")),
		Detail: &snapshot.PortDetail{LAG: lag, LastChangeSeconds: fact.Seconds(screen.UpTo(change, "("))},
		Counters: &snapshot.Counters{
			RxBytes: count("rx bytes"), TxBytes: count("tx bytes"),
			RxErrors: count("rx error packets"), TxErrors: count("tx error packets"),
			RxDiscards: count("rx discard packets"), TxDiscards: count("tx discard packets"),
			CRCErrors: count("rx fcs errors"), SymbolErrors: count("rx symbol errors"),
			Transitions: cli.CountOf(strings.ReplaceAll(change, "(", " "), "oper change"),
			Epoch:       cli.Epoch(entry.Get(`last clearing of "show interface" counters`)),
		},
	}
	if change == "Never" {
		port.Counters.Transitions = fact.Count("0")
	}
	// Old releases give a speed on a port that is down.
	if port.Oper == snapshot.Up {
		port.SpeedMbps = speed(entry.Get("actual speed", "speed"))
		port.FEC = fact.FEC(known(entry.Get("operational fec", "fec")))
	}
	own := r.Port(name)
	*own = own.Overlay(port)
}

// speed reads "100G", "40 Gbps" and "100Gx4", whose second number counts lanes. In "4x25G" the number comes first.
func speed(text string) int {
	if lanes, each, ok := strings.Cut(text, "x"); ok && screen.IsNumber(lanes) {
		return fact.Int(lanes) * fact.Speed(each)
	}
	return fact.Speed(text)
}

var (
	statusHeader = screen.Pattern(`(?m)^ *Port +Operational state +(?:Admin +)?Speed`)
	statusRow    = screen.Pattern(`^(\S+(?: ?\(\w+\))?) +(Up|Down)\b\S*(?: +(Enabled|Disabled))? +(\S+(?: Gbps)?)`)
)

func readStatus(r *cli.Reader) {
	for line := range strings.Lines(r.Text) {
		line = strings.TrimSpace(line)
		if cells := statusRow().FindStringSubmatch(line); cells != nil {
			addPort(r, record{cells[1], screen.Fields{"operational state": cells[2], "admin": cells[3], "speed": cells[4]}})
		} else if strings.HasPrefix(line, "Eth") {
			r.BadRow = line
		}
	}
}

var (
	diagnosisHeader = screen.Pattern(`(?m)^ *Interface +Code +Status`)
	diagnosisRow    = screen.Pattern(`(?m)^ *(Eth[\d/]+)(?: ?\(\w+\))? +(\d+) +(\S.*)`)
)

// readDiagnoses reads the firmware's verdict on each link. Its code 0 is a link with no fault.
func readDiagnoses(r *cli.Reader) {
	for _, cells := range diagnosisRow().FindAllStringSubmatch(r.Text, -1) {
		verdict := ""
		if cells[2] != "0" {
			verdict = fact.Text(cells[3])
		}
		r.Detail(cells[1]).Diagnosis = &verdict
	}
}

var priorityHeading = screen.Pattern(`^PFC ([0-7]):?$`)

func readPauses(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, "Eth", portLabel) {
		name, _ := record{heading: port.Head[0]}.port()
		for _, b := range screen.Blocks(port.Body, "PFC ", priorityHeading) {
			counts := screen.Fields{}
			addCounts(counts, b.Body)
			fact.AddPauses(r.Counters(name), fact.Int(b.Head[1]), counts["rx pause packets"], counts["tx pause packets"])
		}
	}
}
