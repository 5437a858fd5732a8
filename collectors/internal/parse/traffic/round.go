package traffic

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// The script of "export pairs" writes a file for each round. docs/traffic.md describes it.
const roundFormat = "railcheck-round/1\t"

func isRound(in fact.Input) bool { return strings.HasPrefix(in.Text, roundFormat) }

func parseRound(in fact.Input) ([]*snapshot.Reading, error) {
	var tests []snapshot.Test
	// Round files may have been joined into one.
	for _, file := range strings.Split("\n"+in.Text, "\n"+roundFormat)[1:] {
		records := strings.Split(file, "\n@test\t")
		header := fieldsOf(records[0], 3)
		toolName, run, count := header[0], header[1], fact.Int(header[2])
		for _, record := range records[1:] {
			test := parseRecord(record, toolName)
			test.Tool, test.Run = toolName, run
			tests = append(tests, test)
			// A good rate must not hide a test of latency that gave nothing.
			if test.Gbps != nil && test.LatencyUS == nil && strings.Contains(record, "\n@latency\n") {
				tests = append(tests, snapshot.Test{Tool: toolName, Run: run, Round: test.Round, A: test.A, Z: test.Z, CutShort: true})
			}
		}
		if len(records)-1 < count {
			tests = append(tests, snapshot.Test{Tool: toolName, Run: run, CutShort: true})
		}
	}
	return readingsOf(tests)
}

// fieldsOf splits a text's first line at its tabs. Fields that are missing are empty.
func fieldsOf(text string, count int) []string {
	line, _, _ := strings.Cut(text, "\n")
	return append(strings.Split(strings.Clone(line), "\t"), make([]string, count)...)
}

var severalFlows = regexp.MustCompile(`("num_streams":|Number of qps\s*:)\s*([2-9]|\d\d)`)

// parseRecord reads one test: a line that names it, the tools' output in sections, and the exit status.
func parseRecord(record, toolName string) snapshot.Test {
	sections := map[string]string{}
	for _, section := range strings.Split(record, "\n@")[1:] {
		end := strings.IndexAny(section+"\n", "\t\n")
		sections[section[:end]] = section[end:] + "\n"
	}
	test := lastRun(toolName, sections["output"])
	if test.Collective != nil {
		test.Gbps, test.Collective = broadcastGbps(test.Collective, sections["output"]), nil
	}
	if latency := lastRun(toolName, sections["latency"]); !latency.CutShort && !latency.Failed {
		test.LatencyUS = latency.LatencyUS
	}
	names := fieldsOf(record, 6)
	test.Round = names[1]
	test.A, test.Z = snapshot.TestEnd{Device: names[2], Port: names[3]}, snapshot.TestEnd{Device: names[4], Port: names[5]}
	switch strings.TrimSpace(sections["exit"]) {
	case "":
		return snapshot.Test{Round: test.Round, A: test.A, Z: test.Z, CutShort: true}
	case "0":
	default:
		test.Failed, test.CutShort = true, false
	}
	// The trace follows one flow, and others may have taken other paths.
	if !severalFlows.MatchString(sections["output"]) {
		test.Path = hopsOf(sections["trace"])
	}
	return test
}

func lastRun(toolName, output string) snapshot.Test {
	i := slices.IndexFunc(tools, func(t tool) bool { return t.name == toolName })
	if i >= 0 {
		if runs := tools[i].parse(output); len(runs) > 0 {
			return runs[len(runs)-1]
		}
	}
	return snapshot.Test{CutShort: true}
}

// broadcastGbps is the rate at which one rank sent to the other.
func broadcastGbps(c *snapshot.Collective, output string) *float64 {
	// Releases of hccl_test differ in what a GB is, so its rate is taken from the size and the microseconds.
	if rows := hcclRow.FindAllStringSubmatch(output, -1); rows != nil {
		last := rows[len(rows)-1]
		return fact.Rounded(8 * number(last[1]) / number(last[2]) / 1000)
	}
	if c.AlgorithmGBytesPerS == nil {
		return nil
	}
	return fact.Rounded(8 * *c.AlgorithmGBytesPerS)
}

// hopsOf lists the addresses that answered traceroute -n.
func hopsOf(trace string) []string {
	var hops []string
	for line := range strings.Lines(trace) {
		fields := strings.Fields(line)
		if len(fields) < 2 || fact.Int(fields[0]) == 0 {
			continue
		}
		if address, err := netip.ParseAddr(fields[1]); err == nil {
			hops = append(hops, address.String())
		}
	}
	return hops
}
