package collectors_test

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	server "github.com/gliderlabs/ssh"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// diagnostic finds a program of infiniband-diags, ibsim-utils or opensm.
func diagnostic(t *testing.T, name string) string {
	t.Helper()
	for _, place := range []string{name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", name)
	}
	t.Skipf("%s is not installed", name)
	return ""
}

// ibsimNet describes cables as ibsim takes them.
func ibsimNet(t *testing.T, p *plan.Plan, links []plan.Link) string {
	isHost := map[string]bool{}
	for _, d := range p.Devices {
		isHost[d.Name] = d.Role == plan.Host
	}
	nodes := map[string]string{}
	place := func(e plan.End) (heading, node string, port int) {
		if isHost[e.Device] {
			return "Hca 1", e.Device + " " + e.Port, 1
		}
		if _, err := fmt.Sscanf(e.Port, "swp%d", &port); err != nil {
			t.Fatalf("port %q: %v", e.Port, err)
		}
		return "Switch 65", "MF0;" + e.Device + ":MQM9700/U1", port
	}
	for _, link := range links {
		for _, ends := range [][2]plan.End{{link.A, link.Z}, {link.Z, link.A}} {
			heading, node, port := place(ends[0])
			_, peer, peerPort := place(ends[1])
			nodes[fmt.Sprintf("%s %q\n", heading, node)] += fmt.Sprintf("[%d]\t%q[%d]\n", port, peer, peerPort)
		}
	}
	var text strings.Builder
	for _, heading := range slices.Sorted(maps.Keys(nodes)) {
		text.WriteString(heading + nodes[heading] + "\n")
	}
	return text.String()
}

// startSubnet runs ibsim and brings the subnet up with opensm. It gives the real tools, as scripts for linuxBox.
func startSubnet(t *testing.T, net, console string) map[string]string {
	folder := t.TempDir()
	socket := fmt.Sprintf("IBSIM_SOCKNAME=railcheck%d", os.Getpid())
	under := fmt.Sprintf("cd %s && %s exec %s ", folder, socket, diagnostic(t, "ibsim-run"))
	opensm := diagnostic(t, "opensm")
	simulator := exec.CommandContext(t.Context(), diagnostic(t, "stdbuf"), "-oL", diagnostic(t, "ibsim"), "-s", transporttest.WriteFile(t, "built.net", net))
	simulator.Env = append(os.Environ(), socket)
	typed, _ := simulator.StdinPipe()
	printed, _ := simulator.StdoutPipe()
	if err := simulator.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = simulator.Wait() })
	lines := bufio.NewScanner(printed)
	await := func(words string) {
		for lines.Scan() {
			if strings.Contains(lines.Text(), words) {
				return
			}
		}
		t.Fatalf("ibsim ended before it said %q", words)
	}
	await("ready")
	if out, err := exec.Command("/bin/sh", "-c", "export OSM_TMP_DIR=. OSM_CACHE_DIR=.; "+under+opensm+" -o -f opensm.log").CombinedOutput(); err != nil {
		t.Fatalf("opensm: %v\n%s", err, out)
	}
	_, _ = io.WriteString(typed, console+"\nHelp\n")
	await("Quit")
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	// The simulator announces itself on standard error, where a real adapter says nothing.
	tool := func(name string) string {
		return "(" + under + diagnostic(t, name) + ` "$@") 2>&1 | sed /sim_connect/d`
	}
	return map[string]string{"ibnetdiscover": tool("ibnetdiscover"), "ibqueryerrors": tool("ibqueryerrors")}
}

func TestTheRealToolsUnderIbsimFindASwap(t *testing.T) {
	transporttest.Slow(t)
	p, err := generate.Plan(generate.Spec{Hosts: 40, Rails: 2, Compute: generate.NetworkSpec{Names: generate.NameSpec{HostPorts: []string{"mlx5_0", "mlx5_1"}}}})
	if err != nil {
		t.Fatal(err)
	}
	for i := range p.Links {
		p.Links[i].SpeedMbps = 0 // ibsim's links are all SDR
	}
	built := slices.Clone(p.Links)
	first, second := &built[0], &built[1]
	first.Z, second.Z = second.Z, first.Z
	worn := built[4].A
	tools := startSubnet(t, ibsimNet(t, p, built),
		fmt.Sprintf(`PerformanceSet "%s %s"[1] PortCounters.SymbolErrorCounter=9`, worn.Device, worn.Port))
	address, opts := transporttest.ServeSSH(t, &server.Server{Handler: transporttest.LinuxBox(t, tools)})
	raw := t.TempDir()
	opts.Raw = func(_, name string, data []byte) {
		if err := os.WriteFile(filepath.Join(raw, name), data, 0o600); err != nil {
			t.Error(err)
		}
	}
	live := transporttest.Collect(t, []access.Target{
		{Device: "admin01", Address: address, Adapter: "ibsim0"},
		{Device: first.Z.Device, Address: address},
	}, opts)
	if slices.ContainsFunc(live, func(r *snapshot.Reading) bool { return r.FiledAs == first.Z.Device }) {
		t.Error("a switch that the sweep saw was dialled")
	}
	replayed, err := collectors.ReadFiles(t.Context(), []string{filepath.Join(raw, "sweep.log")}, collectors.FileOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for name, readings := range map[string][]*snapshot.Reading{"live": live, "replayed": replayed.Readings} {
		result, err := verify.Run(p, &snapshot.Snapshot{Readings: readings}, verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Summary; got.Miswired != 2 || got.OK != len(p.Links)-2 || len(result.Fixes) != 1 || result.Fixes[0].Pattern != "swap" {
			t.Errorf("%s: %+v, jobs %+v", name, got, result.Fixes)
		}
		at := slices.IndexFunc(result.Devices, func(d report.Device) bool { return d.Name == worn.Device })
		if !slices.ContainsFunc(result.Devices[at].Ports, func(p snapshot.Port) bool { return p.Counters != nil && p.Counters.SymbolErrors.Value == 9 }) {
			t.Errorf("%s: %s lacks its symbol errors", name, worn.Device)
		}
	}
}

func TestAFailedSweepNamesItsRemedy(t *testing.T) {
	for words, c := range map[string]struct {
		script string
		cause  snapshot.Cause
	}{
		"infiniband-diags": {"echo 'sh: ibnetdiscover: not found' >&2; exit 127", snapshot.CauseUnavailable},
		"--sudo":           {`echo "ibwarn: [7] mad_rpc_open_port: can't open UMAD port (mlx5_0:1)" >&2; exit 1`, snapshot.CausePermission},
		"out of memory":    {"echo out of memory", snapshot.CauseNotUnderstood},
	} {
		address, opts := transporttest.ServeSSH(t, &server.Server{Handler: transporttest.LinuxBox(t, map[string]string{"ibnetdiscover": c.script, "ibqueryerrors": "exit 1"})})
		readings := transporttest.Collect(t, []access.Target{{Device: "gpu01", Address: address, Adapter: "mlx5_0"}}, opts)
		if len(readings) != 2 || readings[0].FiledAs != "gpu01:mlx5_0" || readings[1].Failure != nil {
			t.Fatalf("want the sweep's failure and the host's own reading, got %+v", readings)
		}
		if fabric := readings[0].Fabric; fabric == nil || fabric.Sweep.String() != "gpu01:mlx5_0" {
			t.Errorf("the failure is about %+v", fabric)
		}
		transporttest.WantFailure(t, readings[0].Failure, c.cause, words)
	}
}
