package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/samples/sim"
	"github.com/railcheck/railcheck/verify/report"
)

// simulatedHall is a fabric in this process, and the files that railcheck needs to read it.
type simulatedHall struct {
	tb     testing.TB
	dir    string
	plan   *plan.Plan
	fabric *sim.Fabric
}

func newSimulatedHall(tb testing.TB, spec generate.Spec, faults int) *simulatedHall {
	tb.Helper()
	p, err := generate.Plan(spec)
	if err != nil {
		tb.Fatal(err)
	}
	h := &simulatedHall{tb: tb, dir: tb.TempDir(), plan: p}
	h.fabric, err = sim.Start(p, sim.Options{Via: []string{"snmp"}, Faults: faults, Seed: 1})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = h.fabric.Close() })
	h.saveInventory()
	h.savePlan(p)
	return h
}

func (h *simulatedHall) saveInventory() {
	h.tb.Helper()
	inventory := "device,address,via\n"
	for _, e := range h.fabric.Endpoints {
		inventory += e.Device + "," + e.Address + ",snmp\n"
	}
	h.save("inventory.csv", inventory)
}

// behindRelay puts a relay before a device's SNMP agent. The device answers nothing while silent is true.
func (h *simulatedHall) behindRelay(device string) (silent *atomic.Bool) {
	h.tb.Helper()
	i := slices.IndexFunc(h.fabric.Endpoints, func(e sim.Endpoint) bool { return e.Device == device })
	agent, err := net.Dial("udp", h.fabric.Endpoints[i].Address)
	h.must(err)
	relay, err := net.ListenPacket("udp", "127.0.0.1:0")
	h.must(err)
	h.tb.Cleanup(func() { _, _ = agent.Close(), relay.Close() })
	h.fabric.Endpoints[i].Address = relay.LocalAddr().String()
	h.saveInventory()
	silent = new(atomic.Bool)
	go func() {
		packet := make([]byte, 1<<16)
		for {
			n, client, err := relay.ReadFrom(packet)
			if err != nil {
				return
			}
			if silent.Load() {
				continue
			}
			// The agent answers every request once. A packet that is lost here is asked for again.
			_, _ = agent.Write(packet[:n])
			if n, err := agent.Read(packet); err == nil {
				_, _ = relay.WriteTo(packet[:n], client)
			}
		}
	}()
	return silent
}

func (h *simulatedHall) must(err error) {
	h.tb.Helper()
	if err != nil {
		h.tb.Fatal(err)
	}
}

func (h *simulatedHall) save(name, content string) {
	h.tb.Helper()
	h.must(os.WriteFile(filepath.Join(h.dir, name), []byte(content), 0o600))
}

func (h *simulatedHall) savePlan(p *plan.Plan) {
	h.tb.Helper()
	var csv strings.Builder
	h.must(p.Write(&csv, "csv"))
	h.save("plan.csv", csv.String())
}

// host gives the first host, and its cables, whose A end it is.
func (h *simulatedHall) host() (host plan.Device, links []plan.Link) {
	for _, d := range h.plan.Devices {
		if d.Role == plan.Host && host.Name == "" {
			host = d
		}
	}
	for _, link := range h.plan.Links {
		if link.A.Device == host.Name {
			links = append(links, link)
		}
	}
	return host, links
}

func nearPort(link plan.Link) sim.Port { return sim.Port{Device: link.A.Device, Name: link.A.Port} }

func (h *simulatedHall) swap(x, y plan.Link) {
	h.tb.Helper()
	h.must(h.fabric.Move(map[sim.Port]sim.Port{nearPort(x): nearPort(y), nearPort(y): nearPort(x)}))
}

func (h *simulatedHall) pull(link plan.Link) {
	h.tb.Helper()
	h.must(h.fabric.Move(map[sim.Port]sim.Port{nearPort(link): {}}))
}

func (h *simulatedHall) command(args ...string) *exec.Cmd {
	cmd := exec.Command("railcheck", args...) // TestMain has put this binary on the path
	cmd.Dir, cmd.Env = h.dir, append(os.Environ(), "RAILCHECK_SNMP_COMMUNITY="+sim.Secret)
	return cmd
}

func (h *simulatedHall) serve(flags ...string) *runningBoard {
	h.tb.Helper()
	args := append([]string{"serve", "plan.csv", "--inventory", "inventory.csv", "--listen", "127.0.0.1:0"}, flags...)
	return startBoard(h.tb, h.command(args...))
}

// runningBoard is a railcheck process that serves a board.
type runningBoard struct {
	tb  testing.TB
	cmd *exec.Cmd
	// link is the first line that it printed.
	link string
}

func startBoard(tb testing.TB, cmd *exec.Cmd) *runningBoard {
	tb.Helper()
	skipIfShort(tb)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		tb.Fatal(err)
	}
	b := &runningBoard{tb: tb, cmd: cmd}
	tb.Cleanup(func() {
		b.kill()
		if tb.Failed() || strings.Contains(stderr.String(), "DATA RACE") {
			tb.Errorf("the board said:\n%s", &stderr)
		}
	})
	b.link, err = bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		tb.Fatal("the board printed no link")
	}
	b.link = strings.TrimSpace(b.link)
	return b
}

// kill gives the process no chance to save anything.
func (b *runningBoard) kill() {
	_ = b.cmd.Process.Kill()
	_ = b.cmd.Wait()
}

func (b *runningBoard) address() string { return strings.Split(b.link, "/")[2] }

// ask sends a request with headers given as names and values.
func (b *runningBoard) ask(client *http.Client, method, path, body string, headers ...string) (status int, reply string) {
	b.tb.Helper()
	base, _, _ := strings.Cut(b.link, "?")
	request, err := http.NewRequest(method, base+path, strings.NewReader(body))
	if err != nil {
		b.tb.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := client.Do(request)
	if err != nil {
		b.tb.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		b.tb.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (b *runningBoard) get(path string) string {
	b.tb.Helper()
	status, reply := b.ask(http.DefaultClient, http.MethodGet, path, "")
	if status != http.StatusOK {
		b.tb.Fatalf("GET /%s: %d %s", path, status, reply)
	}
	return reply
}

func (b *runningBoard) summary() report.Summary {
	b.tb.Helper()
	var result struct{ Summary report.Summary }
	if err := json.Unmarshal([]byte(b.get("api/v1/report")), &result); err != nil {
		b.tb.Fatal(err)
	}
	return result.Summary
}

func (b *runningBoard) await(what string, done func() bool) {
	b.tb.Helper()
	for start := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > longWait {
			b.tb.Fatalf("never saw %s; the summary is %+v", what, b.summary())
		}
	}
}

func (b *runningBoard) awaitText(path, text string) {
	b.tb.Helper()
	b.await(text, func() bool { return strings.Contains(b.get(path), text) })
}

func (b *runningBoard) awaitRight(count int) {
	b.tb.Helper()
	b.await("the cables right", func() bool { return b.summary().OK == count })
}

// gunzipped is empty for a file that is not there yet.
func gunzipped(path string) string {
	packed, _ := os.ReadFile(path)
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return ""
	}
	data, _ := io.ReadAll(z)
	return string(data)
}
