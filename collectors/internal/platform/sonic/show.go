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

func head(text string) string { return text[:min(len(text), 1000)] }

func notUnderstood() error { return message.Error("linux.not-understood", "tool", "SONiC") }

func done(b *fact.Builder) []*snapshot.Reading {
	b.System.Platform = "sonic"
	return b.Done()
}

func isVersion(in fact.Input) bool {
	return strings.HasPrefix(strings.TrimSpace(head(in.Text)), "SONiC Software Version: ")
}

// parseVersion reads "show version".
func parseVersion(in fact.Input) ([]*snapshot.Reading, error) {
	if !isVersion(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	whole, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(whole) {
		switch key, value, _ := strings.Cut(line, ":"); key {
		case "SONiC Software Version":
			b.System.OSVersion = fact.Text(value)
		case "HwSKU":
			b.System.Model = fact.Text(value)
		case "Serial Number":
			b.System.Serial = fact.Text(value)
		case "Uptime":
			// The line is that of uptime(1): "14:40:15 up 3 days, 2:01,  1 user, ...".
			_, span, _ := strings.Cut(value, " up ")
			span, _, _ = strings.Cut(span, " user")
			b.System.UptimeSeconds = fact.Or0(fact.Seconds(span))
		}
	}
	return done(&b), nil
}

func isLLDPTable(in fact.Input) bool {
	return strings.HasPrefix(screen.Titles(in.Text), "|localport|remotedevice|remoteportid|")
}

func parseLLDPTable(in fact.Input) ([]*snapshot.Reading, error) {
	var b fact.Builder
	for row := range screen.Rows(in.Text) {
		fact.AddNeighbor(&b, snapshot.Neighbor{
			LocalPort: row.Get("localport"), SystemName: row.Get("remotedevice"),
			PortID: row.Get("remoteportid"), PortDescription: row.Get("remoteportdescr"),
		})
	}
	_, total, _ := strings.Cut(in.Text, "Total entries displayed:")
	total, _, _ = strings.Cut(total, "\n")
	if count, err := strconv.Atoi(strings.TrimSpace(total)); err == nil && count == len(b.Neighbors) {
		b.Tables.Neighbors.State = snapshot.Complete
	} else {
		b.Tables.Neighbors, b.Neighbors = fact.CutShort(), linux.WithoutLastPort(b.Neighbors)
	}
	return done(&b), nil
}

func isHistogram(in fact.Input) bool {
	return strings.HasPrefix(screen.Titles(in.Text), "|symbol errors per codeword|codewords|")
}

// parseHistogram reads "show interfaces counters fec-histogram PORT", for any number of ports.
func parseHistogram(in fact.Input) ([]*snapshot.Reading, error) {
	if !isHistogram(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	for port, text := range linux.Sections(in) {
		if port == "" {
			return nil, message.Error("linux.no-port", "tool", "SONiC")
		}
		var bins []uint64
		for row := range screen.Rows(text) {
			_, bin := row.First()
			count := fact.Count(row.Get("codewords"))
			if count.Known() && strings.TrimSuffix(bin, ":") == "BIN"+strconv.Itoa(len(bins)) {
				bins = append(bins, count.Value)
			}
		}
		b.Counters(port).FECHistogram = bins
	}
	b.Mark(fact.Counters, snapshot.Partial)
	return done(&b), nil
}
