package huawei

import (
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var portHeading = screen.Pattern(`^(\S+\d) current state *: *(.*)`)

func readPorts(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, " current state", portHeading) {
		name := b.Head[1]
		cli.DisplayState(r, name, b.Head[2])
		port := r.Port(name)
		var body string
		port.Description, body = cli.TakeDescription(b.Body)
		port.Index = fact.Int(screen.After(b.Head[2], "ifindex:"))
		port.MAC = fact.MAC(screen.Word(screen.After(body, "Hardware address is"), 0))
		port.SpeedMbps = fact.Speed(screen.Item(body, "\nSpeed", "Port BW", "Current BW"))
		port.FEC = fact.FEC(screen.Item(body, "Fec:", "Fec :", "FEC:", "FEC :"))
		cli.DisplayMTU(port, screen.After(body, "Maximum Transmit Unit is"), screen.After(body, "Maximum Frame Length is"))
		r.SetModuleType(name, screen.Item(body, "Transceiver:"))
		detail := r.Detail(name)
		detail.LastChangeSeconds = sinceLatest(
			screen.Item(body, "Current system time"), screen.Item(body, "Last physical up time"),
			screen.Item(body, "Last physical down time"),
		)
		if strings.HasPrefix(screen.Item(body, "Link-type"), "access") {
			detail.AccessVLAN = fact.Int(screen.Item(body, " PVID", "\nPVID"))
		}
		r.AddAddress(name, screen.Word(screen.After(body, "Internet Address is"), 0))
		readCounters(r.Counters(name), body)
		if strings.HasPrefix(name, "Eth-Trunk") {
			for line := range strings.Lines(screen.From(body, "PortName")) {
				if member := screen.Word(line, 0); cli.IsPort(member) {
					r.Detail(member).LAG = strings.Clone(name)
				}
			}
		}
	}
}

// readCounters allows for CloudEngine, which gives both totals first and then a section for each direction.
func readCounters(c *snapshot.Counters, body string) {
	in, out := screen.From(body, "Input:"), ""
	if i := strings.Index(in, "Output:"); i >= 0 {
		in, out = in[:i], in[i:]
	}
	count := func(text, label string) snapshot.Counter { return fact.Count(screen.Item(text, label)) }
	*c = snapshot.Counters{
		RxBytes:  cli.CountOf(" "+screen.After(body, "Input :", "Input:"), "bytes"),
		TxBytes:  cli.CountOf(" "+screen.After(body, "Output:"), "bytes"),
		RxErrors: count(in, "Total Error:"), TxErrors: count(out, "Total Error:"),
		RxDiscards: count(in, "Discard:"), TxDiscards: count(out, "Discard:"),
		CRCErrors: count(in, "CRC:"), SymbolErrors: count(in, "Symbols:"),
		Epoch: cli.Epoch(screen.After(body, "Statistics last cleared:")),
	}
}

// readBrief reads a table in which a trunk's members are indented under it.
func readBrief(r *cli.Reader) {
	trunk, margin := "", -1
	for line := range strings.Lines(screen.From(r.WithTail(), " InUti ")) {
		words := strings.Fields(line)
		if len(words) < 3 || !cli.IsPort(screen.UpTo(words[0], "(")) {
			continue
		}
		name, indent := screen.UpTo(words[0], "("), strings.Index(line, words[0])
		if margin < 0 || indent <= margin {
			trunk, margin = name, indent
		} else if strings.HasPrefix(trunk, "Eth-Trunk") {
			r.Detail(name).LAG = strings.Clone(trunk)
		}
		cli.DisplayState(r, name, strings.Replace(words[1], "*down", "Administratively down", 1))
		if len(words) == 7 {
			c := r.Counters(name)
			c.RxErrors, c.TxErrors = fact.Count(words[5]), fact.Count(words[6])
		}
	}
}

// readECN takes a queue to mark if it has a probability, or the star that says that the switch tunes it.
func readECN(r *cli.Reader) {
	for _, port := range screen.Blocks(r.Text, "", queueRow) {
		if r.MayStopIn(port) && !strings.HasSuffix(port.Body, "\n\n") {
			continue
		}
		ecn := &snapshot.Feature{}
		for line := range strings.Lines(port.Head[2] + "\n" + port.Body) {
			queue := strings.Fields(strings.ReplaceAll(line, "*", ""))
			if len(queue) != 5 || !screen.IsNumber(queue[0]) {
				continue
			}
			if strings.Contains(line, "*") || fact.Int(queue[3]) > 0 {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(queue[0]))
			}
		}
		r.Detail(port.Head[1]).ECN = ecn
	}
	r.Empty = true
}

var queueRow = screen.Pattern(`^(\d*[A-Z]\S*\d) +(\*? *\d.*)`)

// readPFC reads two lines for each queue that has PFC on: frames received, and under them frames sent.
func readPFC(r *cli.Reader) {
	name, received := "", []string(nil)
	for line := range strings.Lines(r.Text) {
		words := strings.Fields(line)
		if len(words) > 0 && cli.IsPort(words[0]) {
			name, words = words[0], words[1:]
		}
		switch {
		case name == "" || len(words) == 0 || !screen.IsNumber(words[0]):
		case len(words) == 4 && fact.Int(words[0]) < cli.Priorities:
			received = words
		case len(words) == 3 && received != nil:
			detail := r.Detail(name)
			detail.PFC = &snapshot.Feature{On: true, Priorities: append(fact.Or0(detail.PFC).Priorities, fact.Int(received[0]))}
			fact.AddPauses(r.Counters(name), fact.Int(received[0]), received[1], words[0])
			// Each deadlock that was detected is a storm.
			r.Queues(name).Storms.Set(fact.Int(received[0]), fact.Count(received[3]))
			received = nil
		}
	}
	r.Empty = true
}

func readTrunks(r *cli.Reader) {
	trunk := ""
	for words := range r.Rows() {
		if name, ok := strings.CutSuffix(words[0], "'s"); ok {
			trunk = name
			continue
		}
		member := screen.UpTo(words[0], "(")
		if len(words) < 2 || !cli.IsPort(member) {
			continue
		}
		switch words[1] {
		case "Selected", "Up":
			r.SetMember(member, trunk, true)
		case "Unselect", "Indep", "Down":
			r.SetMember(member, trunk, false)
		}
	}
	r.Empty = true
}

func readVLANs(r *cli.Reader) {
	for words := range r.Rows() {
		if len(words) > 2 && cli.IsPort(words[0]) && words[1] == "access" {
			r.Detail(words[0]).AccessVLAN = fact.Int(words[2])
		}
	}
	r.Empty = true
}

// sinceLatest is how long before now the latest of some dates lies. All are by one clock, so the zone does not matter.
func sinceLatest(now string, dates ...string) *int64 {
	read := func(s string) time.Time {
		at, _ := time.Parse(time.DateTime, s[:min(len(s), len(time.DateTime))])
		return at
	}
	var latest time.Time
	for _, date := range dates {
		if at := read(date); at.After(latest) {
			latest = at
		}
	}
	if latest.IsZero() || read(now).IsZero() {
		return nil
	}
	return fact.Age(read(now).Sub(latest).Seconds())
}
