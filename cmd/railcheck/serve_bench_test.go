package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/plan/generate"
)

var watchFor = flag.Duration("watch-for", 2*time.Minute, "how long BenchmarkBoard watches the board")

// BenchmarkBoard serves 16,384 GPUs to 50 viewers, each with another rack open. One is Chromium at phone
// size, and the others read the same stream. It swaps two cables in Chromium's rack and back, again and
// again, and times each change from the simulated switch to the page.
func BenchmarkBoard(b *testing.B) {
	const viewers = 50
	h := newSimulatedHall(b, generate.Spec{Hosts: 2048, Rails: 8, Radix: 64}, 0)
	host, links := h.host()
	start := time.Now()
	board := h.serve()
	for board.summary().OK < len(h.plan.Links) && time.Since(start) < 5*longWait {
		time.Sleep(5 * time.Second)
	}
	firstPass := time.Since(start)

	var racks []string
	for _, d := range h.plan.Devices {
		racks = append(racks, d.Rack)
	}
	slices.Sort(racks)
	racks = slices.DeleteFunc(slices.Compact(racks), func(rack string) bool { return rack == host.Rack })
	for i := range viewers - 1 {
		go board.follow(racks[i*len(racks)/viewers])
	}
	page := openTab(b, phoneScreen, board.link+"#rack="+url.QueryEscape(host.Rack))
	board.awaitText("metrics", fmt.Sprintln("railcheck_board_viewers", viewers))

	var delays, resident []float64
	for start, swapped := time.Now(), true; time.Since(start) < *watchFor; swapped = !swapped {
		time.Sleep(time.Second + rand.N(defaultMinInterval)) // so that changes fall anywhere between two reads
		h.swap(links[0], links[1])
		changed := time.Now()
		page.await(fmt.Sprintf("Boolean(%s) === %t", showing(".job"), swapped))
		delays, resident = append(delays, time.Since(changed).Seconds()), append(resident, residentMiB(b, board.cmd.Process.Pid))
	}
	if !strings.Contains(board.get("metrics"), fmt.Sprintln("railcheck_board_viewers", viewers)) {
		b.Error("viewers were dropped")
	}
	board.kill()
	busy := board.cmd.ProcessState.UserTime() + board.cmd.ProcessState.SystemTime()
	b.ReportMetric(busy.Seconds()/time.Since(start).Seconds(), "server-cores")
	b.Logf("seconds for each change: %.1f", delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(firstPass.Seconds(), "s-first-pass")
	b.ReportMetric(float64(len(delays)), "changes")
	b.ReportMetric(quantile(delays, 0.5), "s-median")
	b.ReportMetric(quantile(delays, 0.95), "s-p95")
	b.ReportMetric(slices.Max(delays), "s-worst")
	for i, quarter := range slices.Collect(slices.Chunk(resident, (len(resident)+3)/4)) {
		b.ReportMetric(quantile(quarter, 0.5), fmt.Sprintf("MiB-quarter%d", i+1))
	}
}

// follow reads the stream of a viewer who has a rack open, until the server ends.
func (b *runningBoard) follow(rack string) {
	request, _ := http.NewRequest(http.MethodGet, "http://"+b.address()+"/events?rack="+url.QueryEscape(rack), nil)
	request.Header.Set("Authorization", "Bearer "+b.token())
	if response, err := http.DefaultClient.Do(request); err == nil {
		defer response.Body.Close()
		_, _ = io.Copy(io.Discard, response.Body)
	}
}

func quantile(values []float64, q float64) float64 {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)-1))]
}

func residentMiB(tb testing.TB, pid int) float64 {
	var size, pages int
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &pages)
	}
	if err != nil {
		tb.Skip("this system does not tell a process's memory:", err)
	}
	return float64(pages*os.Getpagesize()) / (1 << 20)
}
