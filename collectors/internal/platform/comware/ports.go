package comware

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	stateLine   = screen.Pattern(`(?m)^ ?(\S+) *\n ?Current state:`)
	portHeading = screen.Pattern(`^(\S+\d) current state *: *(.*)`)
)

func readPorts(r *cli.Reader) {
	// Platform 7 puts the name on a line of its own, and Comware 5 before the state.
	for _, b := range screen.Blocks(stateLine().ReplaceAllString(r.Text, "$1 current state:"), " current state", portHeading) {
		name := b.Head[1]
		cli.DisplayState(r, name, b.Head[2])
		port := r.Port(name)
		var body string
		port.Description, body = cli.TakeDescription(b.Body)
		body = strings.ToLower(body)
		port.MAC = fact.MAC(screen.Item(body, "hardware address"))
		port.FEC = fact.FEC(strings.TrimPrefix(screen.Item(body, "fec mode"), "is "))
		if before, _, ok := strings.Cut(body, "-speed mode"); ok {
			port.SpeedMbps = fact.Speed(before[strings.LastIndexAny(before, " \n")+1:])
		}
		cli.DisplayMTU(port, screen.Item(body, "maximum transmission unit", "maximum transmit unit is", "maximum transmit unit"),
			screen.Item(body, "maximum frame length is", "maximum frame length"))
		r.SetModuleType(name, strings.ToUpper(screen.Item(body, "port hardware type is")))
		if strings.Contains(body, "hardware type is no connector") {
			r.Optic(name).Present = new(false)
		}
		detail := r.Detail(name)
		detail.LastChangeSeconds = fact.Seconds(screen.Item(body, "last link flapping"))
		if screen.Item(body, "port link-type") == "access" {
			detail.AccessVLAN = fact.Int(screen.Item(body, "pvid"))
		}
		r.AddAddress(name, screen.Word(screen.Item(body, "internet address is", "internet address"), 0))
		*r.Counters(name) = snapshot.Counters{
			RxBytes:  cli.CountOf(screen.After(body, "input (total)"), "bytes"),
			TxBytes:  cli.CountOf(screen.After(body, "output (total)"), "bytes"),
			RxErrors: cli.CountOf(body, "input errors"),
			TxErrors: cli.CountOf(body, "output errors"), CRCErrors: cli.CountOf(body, "crc"),
			RxDiscards: cli.CountOf(body, "overruns"), TxDiscards: queueDiscards(body),
			Epoch: cli.Epoch(screen.After(body, "last clearing of counters:")),
		}
	}
}

var outputQueue = screen.Pattern(`size/length/discards\)? +\d+/\d+/(\d+)`)

// queueDiscards adds up the discards of a port's output queues, which only some models list.
func queueDiscards(body string) (sum snapshot.Counter) {
	for _, queue := range outputQueue().FindAllStringSubmatch(body, -1) {
		sum = snapshot.Counter{Value: sum.Value + fact.Count(queue[1]).Value, Bits: 64}
	}
	return sum
}

// readBrief reads a table of routed ports and one of switched ports.
func readBrief(r *cli.Reader) {
	switched := false
	for words := range r.Rows() {
		if words[0] == "Interface" {
			switched = slices.Contains(words, "PVID")
		}
		if len(words) < 2 || !cli.IsPort(words[0]) {
			continue
		}
		name := names.Long(words[0])
		cli.DisplayState(r, name, strings.NewReplacer("ADM", "Administratively DOWN", "Stby", "DOWN (standby)").Replace(words[1]))
		if switched && len(words) > 5 {
			r.Port(name).SpeedMbps = fact.Speed(words[2])
			if words[4] == "A" {
				r.Detail(name).AccessVLAN = fact.Int(words[5])
			}
		}
	}
}

// readPFC reads a row for each port, and under it a shorter row for each further priority that has paused.
// The columns are the mode as set and as negotiated, the priorities that are on, and then one priority's counts.
func readPFC(r *cli.Reader) {
	name := ""
	for line := range strings.Lines(r.Text) {
		words := strings.Fields(line)
		if len(words) >= 3 && cli.IsPort(words[0]) {
			name = names.Long(words[0])
			pfc := &snapshot.Feature{On: words[2] == "Enabled" || words[2] == "On"}
			// The counts are three or five words, so the list is there only if a word is left over.
			words = words[3:]
			hasList := len(words) == 1 || len(words) > 0 && len(words)%2 == 0
			if hasList {
				if pfc.On {
					pfc.Priorities = cli.PriorityList(words[0])
				}
				words = words[1:]
			}
			r.Detail(name).PFC = pfc
		}
		if name != "" && len(words) >= 3 && cli.IsPriority(words[0]) {
			fact.AddPauses(r.Counters(name), fact.Int(words[0]), words[1], words[2])
		}
	}
	r.Empty = true
}

func readFlaps(r *cli.Reader) {
	for words := range r.Rows() {
		if len(words) > 1 && cli.IsPort(words[0]) {
			r.Counters(names.Long(words[0])).Transitions = fact.Count(words[1])
		}
	}
}

func readAggregates(r *cli.Reader) {
	lag := ""
	for words := range r.Rows() {
		if len(words) < 2 {
			continue
		}
		name := screen.UpTo(words[0], "(")
		switch words[1] {
		case "Interface:":
			if len(words) > 2 {
				lag = words[2]
			}
		case "S", "U", "I": // selected, unselected, individual
			if cli.IsPort(name) {
				r.SetMember(names.Long(name), lag, words[1] == "S")
			}
		}
	}
	r.Empty = true
}
