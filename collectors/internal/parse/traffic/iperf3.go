package traffic

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var (
	iperf3Start = regexp.MustCompile(`(Connecting to host|Accepted connection from) (\S+), port \d+`)
	iperf3Ends  = regexp.MustCompile(`\] local (\S+) port \d+ connected to (\S+) port`)
	iperf3Sum   = regexp.MustCompile(`(\[[RT]X-[CS]\])? +[\d.]+-[\d.]+ +sec .* ([\d.]+) ([KMGT]?)(bits|Bytes)/sec.* receiver`)
)

func isIperf3(head string) bool {
	hasStart := fact.HasAny(head, "Connecting to host ", "Accepted connection from ") && iperf3Start.MatchString(head)
	return hasStart || strings.HasPrefix(head, "iperf3: error") || isIperf3JSON(head)
}

func isIperf3JSON(head string) bool {
	return strings.Contains(head, `"start":`) && strings.Contains(head, `"connected":`) && fact.HasAny(head, `"iperf 3`, `"local_host"`)
}

func parseIperf3(text string) []snapshot.Test {
	if isIperf3JSON(text) {
		return parseIperf3JSON(text[max(strings.IndexByte(text, '{'), 0):])
	}
	var runs []*iperf3Run
	run := &iperf3Run{}
	for line := range strings.Lines(text) {
		start := iperf3Start.FindStringSubmatch(line)
		isError := strings.HasPrefix(line, "iperf3: ")
		// A client that cannot connect prints nothing but its error.
		if start != nil || strings.Contains(line, "unable to connect") && (len(runs) == 0 || run.local != "" || run.problem != "") {
			run = &iperf3Run{}
			runs = append(runs, run)
		}
		if start != nil {
			run.remote, run.isServer = start[2], start[1] != "Connecting to host"
		}
		if isError {
			run.problem = cmp.Or(run.problem, line)
		}
		run.read(line)
	}
	var tests []snapshot.Test
	for _, run := range runs {
		tests = append(tests, run.test())
	}
	return tests
}

// iperf3Run is one run, as one side saw it.
type iperf3Run struct {
	local, remote, problem string
	isServer, isReverse    bool
	// received is in bit/s, and receivedBack is that of the other direction with --bidir.
	received, receivedBack *float64
}

// read keeps the receiver's last summary, which is the sum if there are several streams.
func (r *iperf3Run) read(line string) {
	r.isReverse = r.isReverse || strings.HasPrefix(line, "Reverse mode")
	if ends := iperf3Ends.FindStringSubmatch(line); ends != nil {
		r.local, r.remote = ends[1], ends[2]
	}
	sum := iperf3Sum.FindStringSubmatch(line)
	if sum == nil {
		return
	}
	rate, step := number(sum[2]), 1000.0
	if sum[4] == "Bytes" {
		rate, step = 8*rate, 1024
	}
	if sum[3] != "" {
		for range 1 + strings.Index("KMGT", sum[3]) {
			rate *= step
		}
	}
	if sum[1] == "[RX-C]" {
		r.receivedBack = &rate
	} else {
		r.received = &rate
	}
}

func (r *iperf3Run) test() snapshot.Test {
	end := func(address string) snapshot.TestEnd {
		return snapshot.TestEnd{Address: strings.Clone(strings.TrimPrefix(address, "::ffff:"))}
	}
	test := snapshot.Test{A: end(r.local), Z: end(r.remote), BothWays: r.receivedBack != nil}
	if r.isServer != r.isReverse {
		test.A, test.Z = test.Z, test.A
	}
	// A run that somebody stopped, or that found no free server, says nothing about the network.
	isStopped := fact.HasAny(r.problem, "interrupt", "has terminated", "server is busy", "Connection refused")
	test.Failed = r.problem != "" && !isStopped
	test.CutShort = !test.Failed && (isStopped || r.received == nil)
	if r.received != nil && min(*r.received, fact.Or0(r.receivedBack)) >= 0 {
		test.Gbps = fact.Rounded(min(*r.received, *cmp.Or(r.receivedBack, r.received)) / 1e9)
	}
	return test
}

func parseIperf3JSON(text string) []snapshot.Test {
	type sum struct {
		BitsPerSecond *float64 `json:"bits_per_second"`
	}
	var tests []snapshot.Test
	documents, rest := fact.JSONDocuments(text)
	for _, document := range documents {
		var printed struct {
			Start struct {
				Connected []struct {
					Local  string `json:"local_host"`
					Remote string `json:"remote_host"`
				}
				Accepted  *struct{}             `json:"accepted_connection"`
				TestStart struct{ Reverse int } `json:"test_start"`
			}
			End struct {
				Received     sum `json:"sum_received"`
				ReceivedBack sum `json:"sum_received_bidir_reverse"`
			}
			Error string
		}
		if json.Unmarshal([]byte(document), &printed) != nil {
			tests = append(tests, snapshot.Test{CutShort: true})
			continue
		}
		run := iperf3Run{
			problem: printed.Error, isServer: printed.Start.Accepted != nil, isReverse: printed.Start.TestStart.Reverse != 0,
			received: printed.End.Received.BitsPerSecond, receivedBack: printed.End.ReceivedBack.BitsPerSecond,
		}
		// A server does not learn what its client received.
		if run.isServer {
			run.receivedBack = nil
		}
		if run.isServer && run.isReverse {
			run.received = nil
		}
		if streams := printed.Start.Connected; len(streams) > 0 {
			run.local, run.remote = streams[0].Local, streams[0].Remote
		}
		tests = append(tests, run.test())
	}
	if rest && strings.Count(text, `"connected":`) > len(documents) {
		tests = append(tests, snapshot.Test{CutShort: true})
	}
	return tests
}
