// Package sonic reads the "show" commands of community SONiC. Its "show lldp neighbors" is lldpd's output.
package sonic

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/linux"
	"github.com/railcheck/railcheck/collectors/internal/ruled"
	"github.com/railcheck/railcheck/collectors/internal/vocab"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Formats lists the layouts.
var Formats = []format.Format{
	{Name: "sonic-lldp-table", Recognise: isLLDPTable, Parse: parseLLDPTable},
	{Name: "sonic-table", Recognise: isTable, Parse: ParseTable},
	{Name: "sonic-fec-histogram", Recognise: isHistogram, Parse: ParseHistogram},
	{Name: "sonic-eeprom", Recognise: isEEPROM, Parse: ParseEEPROM},
	{Name: "sonic-version", Recognise: isVersion, Parse: ParseVersion},
}

func head(text string) string { return text[:min(len(text), 1000)] }

func notUnderstood() error { return message.Error("linux.not-understood", "tool", "SONiC") }

func done(b *format.Builder) []*snapshot.Reading {
	b.System.Platform = "sonic"
	vocab.Finish(b, new(0))
	return b.Done()
}

func isVersion(in format.Input) bool {
	return strings.HasPrefix(strings.TrimSpace(head(in.Text)), "SONiC Software Version: ")
}

// ParseVersion reads "show version".
func ParseVersion(in format.Input) ([]*snapshot.Reading, error) {
	if !isVersion(in) {
		return nil, notUnderstood()
	}
	var b format.Builder
	whole, _ := format.WholeLines(in.Text)
	for line := range strings.Lines(whole) {
		switch key, value, _ := strings.Cut(line, ":"); key {
		case "SONiC Software Version":
			b.System.OSVersion = vocab.Text(value)
		case "HwSKU":
			b.System.Model = vocab.Text(value)
		case "Serial Number":
			b.System.Serial = vocab.Text(value)
		case "Uptime":
			// The line is that of uptime(1): "14:40:15 up 3 days, 2:01,  1 user, ...".
			_, span, _ := strings.Cut(value, " up ")
			span, _, _ = strings.Cut(span, " user")
			b.System.UptimeSeconds = vocab.Or0(vocab.Seconds(span))
		}
	}
	return done(&b), nil
}

func isLLDPTable(in format.Input) bool {
	return strings.HasPrefix(ruled.Titles(in.Text), "|localport|remotedevice|remoteportid|")
}

func parseLLDPTable(in format.Input) ([]*snapshot.Reading, error) {
	var b format.Builder
	for row := range ruled.Rows(in.Text) {
		vocab.AddNeighbor(&b, snapshot.Neighbor{
			LocalPort: row.Get("localport"), SystemName: row.Get("remotedevice"), PortID: row.Get("remoteportid"), PortDescription: row.Get("remoteportdescr"),
		})
	}
	_, total, _ := strings.Cut(in.Text, "Total entries displayed:")
	total, _, _ = strings.Cut(total, "\n")
	if count, err := strconv.Atoi(strings.TrimSpace(total)); err == nil && count == len(b.Neighbors) {
		b.Tables.Neighbors.State = snapshot.Complete
	} else {
		b.Tables.Neighbors, b.Neighbors = format.CutShort(), linux.WithoutLastPort(b.Neighbors)
	}
	return done(&b), nil
}

func isHistogram(in format.Input) bool {
	return strings.HasPrefix(ruled.Titles(in.Text), "|symbol errors per codeword|codewords|")
}

// ParseHistogram reads "show interfaces counters fec-histogram PORT", for any number of ports.
func ParseHistogram(in format.Input) ([]*snapshot.Reading, error) {
	if !isHistogram(in) {
		return nil, notUnderstood()
	}
	var b format.Builder
	for port, text := range linux.Sections(in) {
		if port == "" {
			return nil, message.Error("linux.no-port", "tool", "SONiC")
		}
		var bins []uint64
		for row := range ruled.Rows(text) {
			_, bin := row.First()
			if count := format.Count(row.Get("codewords")); count.Known() && strings.TrimSuffix(bin, ":") == "BIN"+strconv.Itoa(len(bins)) {
				bins = append(bins, count.Value)
			}
		}
		b.Counters(port).FECHistogram = bins
	}
	b.Mark(format.Counters, snapshot.Partial)
	return done(&b), nil
}
