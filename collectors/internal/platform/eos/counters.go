package eos

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readErrorsTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfaceErrorCounters").Members() {
		*r.Counters(entry.Name) = snapshot.Counters{
			RxErrors: entry.Count("inErrors"), TxErrors: entry.Count("outErrors"),
			CRCErrors: entry.Count("fcsErrors"), SymbolErrors: entry.Count("symbolErrors"),
		}
	}
}

func readFECTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfaceErrCorrStatuses").Members() {
		r.Port(entry.Name).FEC = fact.FEC(entry.Text("errCorrEncodingStatus"))
	}
	r.Empty = true
}

// readPhyTree takes the last PHY that faces the line: behind a gearbox, the switch chip's own only counts the board's errors.
func readPhyTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfacePhyStatuses").Members() {
		for _, phy := range entry.Each("phyStatuses") {
			if phy.Text("description/location") == "system" || phy.At("fec") == nil && phy.At("preFecBer") == nil {
				continue
			}
			uncorrected := phy.At("fec/uncorrectedCodewords")
			*r.Counters(entry.Name) = snapshot.Counters{
				FECCorrected:     phy.Count("fec/correctedCodewords/value"),
				FECUncorrectable: lostCodewords(uncorrected.Count("value"), uncorrected.Count("changes")),
				PreFECBER:        fact.Ratio(phy.Text("preFecBer/value")),
			}
		}
	}
	r.Empty = true
}

// lostCodewords gives a count that grows whenever the link loses codewords. EOS's "value" does not: it is the count
// at the last poll that saw any. "changes" is how many such polls there were, so at least that many were lost.
func lostCodewords(value, changes snapshot.Counter) snapshot.Counter {
	if changes.Value == 0 {
		return value
	}
	return changes
}

// readHistogramTree counts a group of bins, such as "0-7", in its lowest, so that a link never looks worse than it is.
func readHistogramTree(r *cli.Reader) {
	const mostBins = 32
	for _, entry := range r.Root.Find("interfaces").Members() {
		var histogram []uint64
		for _, bin := range entry.At("phys/correctedCodewords").Members() {
			lowest, count := screen.UpTo(bin.Name, "-"), bin.Count("value")
			i, err := strconv.Atoi(lowest)
			if err == nil && i < mostBins && count.Known() {
				histogram = append(histogram, make([]uint64, max(0, i+1-len(histogram)))...)
				histogram[i] = count.Value
			}
		}
		r.Counters(entry.Name).FECHistogram = histogram
	}
	r.Empty = true
}

var portLine = screen.Pattern(`^(Ethernet[\d/]+):?$`)

func readPhy(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Ethernet", portLine) {
		body := b.Body
		if i := strings.LastIndex(body, " line\n"); i >= 0 {
			body = screen.UpTo(body[i:], " system\n")
		}
		r.Port(b.Head[1]).FEC = fact.FEC(screen.UpTo(screen.After(body, "Forward Error Correction"), "  "))
		uncorrected := screen.After(body, "FEC uncorrected codewords")
		*r.Counters(b.Head[1]) = snapshot.Counters{
			FECCorrected:     fact.Count(screen.Word(screen.After(body, "FEC corrected codewords"), 0)),
			FECUncorrectable: lostCodewords(fact.Count(screen.Word(uncorrected, 0)), fact.Count(screen.Word(uncorrected, 1))),
			PreFECBER:        fact.Ratio(screen.After(body, "Pre-FEC bit error rate")),
		}
	}
}

func readPausesTree(r *cli.Reader) {
	for _, entry := range r.Root.Find("interfaceCounters").Members() {
		r.SetTotalPauses(entry.Name, entry.Text("rxFrames"), entry.Text("txFrames"))
	}
}

// readPauses reads one total for each direction, or a row of eight priorities for each.
func readPauses(r *cli.Reader) {
	received, direction := map[string][]string{}, ""
	for words := range r.Rows() {
		if !cli.IsPort(words[0]) {
			if i := slices.IndexFunc(words, func(w string) bool { return w == "RxPfc" || w == "TxPfc" }); i >= 0 {
				direction = words[i]
			}
			continue
		}
		switch name := names.Long(words[0]); {
		case len(words) == 3 && strings.Contains(r.Text[:min(len(r.Text), 200)], "TxPfc"):
			r.SetTotalPauses(name, words[1], words[2])
		case len(words) == 1+cli.Priorities && direction == "RxPfc":
			received[name] = words[1:]
		case len(words) == 1+cli.Priorities && received[name] != nil:
			for p, sent := range words[1:] {
				fact.AddPauses(r.Counters(name), p, received[name][p], sent)
			}
			delete(received, name)
		}
	}
}

// Older releases say Yes or No, and newer ones E or D with more flags.
var pfcRow = screen.Pattern(`^(Et\S+) +(Yes|No|E|D)\b(?: +[AW]\b| +-)* *((?:[0-7]+[ ,]?)*)(?: |$)`)

func readPFC(r *cli.Reader) {
	for line := range strings.Lines(r.Text) {
		if cells := pfcRow().FindStringSubmatch(strings.TrimSpace(line)); cells != nil {
			pfc := &snapshot.Feature{On: cells[2] == "Yes" || cells[2] == "E"}
			if pfc.On {
				pfc.Priorities = cli.PriorityList(cells[3])
			}
			r.Detail(names.Long(cells[1])).PFC = pfc
		}
	}
	r.Empty = true
}

var queueRow = screen.Pattern(`(?m)^\s*(?:UC)?([0-7]) .* ([DLTW]+)\s*$`)

// readECN reads each transmit queue's last column: D is off, W drops early, and L and T mark by length and by delay.
func readECN(r *cli.Reader) {
	for _, b := range screen.Blocks(r.Text, "Ethernet", portLine) {
		if mode := strings.Fields(screen.After(b.Body, "Trust Mode:")); len(mode) > 0 {
			r.QoS(b.Head[1]).Trust = fact.Trust(mode[0])
		}
		queues := queueRow().FindAllStringSubmatch(b.Body, -1)
		if len(queues) == 0 {
			continue
		}
		// The queues count down, so a list that reaches 0 is whole.
		if r.MayStopIn(b) && queues[len(queues)-1][1] != "0" {
			continue
		}
		ecn := &snapshot.Feature{}
		for _, queue := range queues {
			if strings.ContainsAny(queue[2], "LT") {
				ecn.On, ecn.Priorities = true, append(ecn.Priorities, fact.Int(queue[1]))
			}
		}
		slices.Sort(ecn.Priorities)
		r.Detail(b.Head[1]).ECN = ecn
	}
}
