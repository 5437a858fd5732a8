package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

// newSimulatedHall answers over SNMP, unless other transports are named.
func newSimulatedHall(tb testing.TB, spec generate.Spec, faults int, via ...string) *simulatedHall {
	tb.Helper()
	skipIfShort(tb)
	p, err := generate.Plan(spec)
	if err != nil {
		tb.Fatal(err)
	}
	if len(via) == 0 {
		via = []string{"snmp"}
	}
	h := &simulatedHall{tb: tb, dir: tb.TempDir(), plan: p}
	h.fabric, err = sim.Start(p, sim.Options{Via: via, Faults: faults, Seed: 1})
	h.must(err)
	tb.Cleanup(func() { _ = h.fabric.Close() })
	h.saveInventory()
	h.savePlan(p)
	return h
}

func (h *simulatedHall) saveInventory() {
	h.tb.Helper()
	_, err := new(app).writeAccess(h.fabric, filepath.Join(h.dir, "inventory.csv"))
	h.must(err)
}

// readSwitchesOnly takes the hosts out of the inventory.
func (h *simulatedHall) readSwitchesOnly() {
	h.tb.Helper()
	design := h.plan.Design()
	h.fabric.Endpoints = slices.DeleteFunc(h.fabric.Endpoints, func(e sim.Endpoint) bool { return design.Role(e.Device) == plan.Host })
	h.saveInventory()
}

func (h *simulatedHall) hangAll(hung bool) {
	h.tb.Helper()
	for _, d := range h.plan.Devices {
		h.must(h.fabric.Hang(d.Name, hung))
	}
}

func (h *simulatedHall) read(name string) string {
	h.tb.Helper()
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	h.must(err)
	return string(data)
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
	cmd.Dir = h.dir
	return cmd
}

func (h *simulatedHall) serve(flags ...string) *runningBoard {
	h.tb.Helper()
	return startBoard(h.tb, h.serveCommand("plan.csv", flags...))
}

func (h *simulatedHall) serveCommand(planPath string, flags ...string) *exec.Cmd {
	return h.command(append([]string{
		"serve", planPath, "--inventory", "inventory.csv", "--credentials", "inventory.credentials.yaml",
		"--known-hosts", "inventory.known_hosts", "--listen", "127.0.0.1:0",
	}, flags...)...)
}

// runningBoard is a railcheck process that serves a board.
type runningBoard struct {
	tb  testing.TB
	cmd *exec.Cmd
	// link is the first line that it printed, and rest has the others.
	link string
	rest *bufio.Reader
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
	b.rest = bufio.NewReader(stdout)
	b.link, err = b.rest.ReadString('\n')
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

// stop lets the process save its state.
func (b *runningBoard) stop() {
	if b.cmd.Process.Signal(os.Interrupt) == nil {
		_ = b.cmd.Wait()
	}
	b.kill()
}

func (b *runningBoard) token() string {
	_, token, _ := strings.Cut(b.link, "?token=")
	return token
}

// ask sends a request with the token, and with headers given as names and values.
func (b *runningBoard) ask(client *http.Client, method, path, body string, headers ...string) (status int, reply string) {
	b.tb.Helper()
	base, _, _ := strings.Cut(b.link, "?")
	request, err := http.NewRequest(method, base+path, strings.NewReader(body))
	if err != nil {
		b.tb.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+b.token())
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

// recheck has both ends of a cable read in full, and waits for that.
func (b *runningBoard) recheck(link plan.Link) (status int, reply string) {
	b.tb.Helper()
	body := fmt.Sprintf(`{"devices":[%q,%q],"wait":true}`, link.A.Device, link.Z.Device)
	return b.ask(http.DefaultClient, http.MethodPost, "api/v1/recheck", body)
}

// recheckWell repeats a recheck that has timed out on a busy machine.
func (b *runningBoard) recheckWell(link plan.Link) {
	b.tb.Helper()
	b.await("a recheck succeed", func() bool {
		status, _ := b.recheck(link)
		return status == http.StatusNoContent
	})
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
