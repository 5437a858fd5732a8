package script

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// standIns take the place of programs that need hardware. Each logs its arguments, and prints what its manual shows.
var standIns = map[string]string{
	"remote":     `[ "$1" = "$DEAD" ] && exit 255; [ "$1" = "$HUNG" ] && exec sleep 600; exec sh -c "$2"`,
	"traceroute": `printf ' 1  10.9.0.1  0.1 ms\n 2  *\n'`,
	"ip":         `[ $1 = route ] && echo "10.1.0.1 dev ${LEAVES_BY:-eth0} uid 0" || echo "2: eth0 inet 10.1.0.1/31"`,
	"nvidia-smi": ``,
	"iperf3": `[ $1 = --server ] || echo '{"start": {"connected": [{"local_host": ""}]},
		"end": {"sum_received": {"bits_per_second": 4e10}}}'`,
	"ib_write_bw": `[ -z "$BROKEN" ] || { echo " IB device not found"; exit 1; }
		printf ' #bytes #iterations BW peak[Gb/sec] BW average[Gb/sec] MsgRate[Mpps]\n 1048576 9 0.00 40.00 0.004\n------\n'`,
	"ib_write_lat": `printf ' #bytes #iterations t_min[usec] t_max[usec] t_typical[usec] t_avg[usec]\n 2 1000 1.0 9.0 2.50 2.60\n------\n'`,
	"mpirun": `case $* in
		*broadcast_perf*) printf '# nThread 1\n 1073741824 268435456 float none 0 214748 5.00 5.00 N/A 1 5.00 5.00 N/A\n# Avg bus bandwidth : 5\n' ;;
		*) printf 'the minbytes is 1000000, maxbytes is 1000000\n1000000 | 200.00 | 4.65661 | NULL\n' ;;
		esac`,
}

// bench is a folder with a script and the stand-ins, in which every host is this machine.
type bench struct {
	*testing.T
	folder string
}

func newBench(t *testing.T, opts Options, pairs ...report.Pair) bench {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("the script takes seconds, and its hosts must be Linux")
	}
	t.Parallel()
	b := bench{t, t.TempDir()}
	for name, body := range standIns {
		b.write(name, "#!/bin/sh\necho \"${0##*/} $*\" >>\"$TMPDIR/${0##*/}.log\"\n"+body+"\n")
	}
	opts.Seconds = 1
	s, err := New(&report.Schedule{Rounds: [][]report.Pair{pairs}}, opts)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	if err := s.Write(&text); err != nil {
		t.Fatal(err)
	}
	b.write("run.sh", text.String())
	return b
}

// write goes through another process. A file that this one had open for writing could be busy when it is run.
func (b bench) write(name, content string) {
	cmd := exec.Command("sh", "-c", `cat >"$0" && chmod 700 "$0"`, filepath.Join(b.folder, name))
	cmd.Stdin = strings.NewReader(content)
	if err := cmd.Run(); err != nil {
		b.Fatal(err)
	}
}

func (b bench) run(exit int, env ...string) string {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), "sh", "run.sh", "the results")
	cmd.Dir = b.folder
	cmd.Env = append(env, "PATH="+b.folder+":"+os.Getenv("PATH"), "TMPDIR="+b.folder, "RAILCHECK_REMOTE=remote")
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exit {
		b.Fatalf("exit code %d, want %d:\n%s", cmd.ProcessState.ExitCode(), exit, out)
	}
	return string(out)
}

func (b bench) results() []snapshot.Test {
	b.Helper()
	read, err := collectors.ReadFiles(b.Context(), []string{filepath.Join(b.folder, "the results")}, collectors.FileOptions{})
	if err != nil || len(read.Warnings) > 0 {
		b.Fatal(err, read)
	}
	var tests []snapshot.Test
	for _, reading := range read.Readings {
		tests = append(tests, reading.Fabric.Tests...)
	}
	return tests
}

func nic(device, port string) *report.NIC {
	return &report.NIC{Endpoint: report.Endpoint{Device: device, Port: port}, Address: "10.1.0.1", GPU: new(3)}
}

func TestEachTool(t *testing.T) {
	for tool, calls := range map[string][]string{
		"iperf3":     {"iperf3 --server --one-off", "--bind 10.1.0.1 --cport ", "traceroute -n "},
		"perftest":   {"--report_gbits --use_cuda=3 -d mlx5_2 -i 1 -F gpu02", "ib_write_lat -p 18001 -d mlx5_2"},
		"nccl-tests": {": -n 1 -host gpu02 env ", "NCCL_IB_HCA==mlx5_2:1 CUDA_VISIBLE_DEVICES=3"},
		"hccl-test":  {"-host gpu01 env HCCL_TEST_USE_DEVS=3", "broadcast_test -p 1"},
	} {
		t.Run(tool, func(t *testing.T) {
			pair := report.Pair{A: nic("gpu01", "mlx5_2"), Z: nic("gpu02", "mlx5_2"), Path: report.AcrossSpines}
			b := newBench(t, Options{Tool: tool, Latency: true, GPUMemory: true}, pair)
			b.run(0)
			got := b.results()[0]
			if got.CutShort || got.Failed || got.Gbps == nil || *got.Gbps != 40 || got.Z.Device != "gpu02" {
				t.Errorf("read as %+v", got)
			}
			if (got.LatencyUS != nil) != (tool == "perftest") || (len(got.Path) == 1) != (tool == "iperf3") {
				t.Errorf("latency %v, path %q", got.LatencyUS, got.Path)
			}
			logged, _ := exec.Command("sh", "-c", `cd "$0"; rm remote.log; cat ./*.log`, b.folder).Output()
			for _, call := range calls {
				if !strings.Contains(string(logged), call) {
					t.Errorf("no call has %q:\n%s", call, logged)
				}
			}
			if left, _ := filepath.Glob(filepath.Join(b.folder, "railcheck-*")); left != nil {
				t.Errorf("the hosts still have %q", left)
			}
		})
	}
}

func TestNamesStayText(t *testing.T) {
	a, z := nic("it's $(touch ran) `touch ran`", `p\n; touch ran #`), nic(`机柜 "%s" *`, "x\nEND\ntouch ran")
	b := newBench(t, Options{Tool: "perftest"}, report.Pair{A: a, Z: z})
	b.run(0)
	if _, err := os.Stat(filepath.Join(b.folder, "ran")); err == nil {
		t.Error("a name was run")
	}
	if got := b.results()[0]; got.A.Device != a.Device || got.A.Port != a.Port || got.Z.Device != z.Device || got.Gbps == nil {
		t.Errorf("read as %+v", got)
	}
}

func TestWhatDidNotRunIsNoFailureAndRunsLater(t *testing.T) {
	for name, env := range map[string][]string{
		"dead host":   {"DEAD=gpu02"},
		"hung host":   {"HUNG=gpu01", "RAILCHECK_TIMEOUT=1"},
		"broken tool": {"BROKEN=yes"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, Options{Tool: "perftest"}, report.Pair{A: nic("gpu01", "ib0"), Z: nic("gpu02", "ib0")})
			b.run(3, env...)
			if got := b.results()[0]; !got.CutShort || got.Failed || got.Gbps != nil {
				t.Errorf("read as %+v", got)
			}
			b.run(0)
			b.run(0, "BROKEN=yes")
			if got := b.results(); len(got) != 1 || got[0].CutShort || got[0].Round != "1.2" {
				t.Errorf("read as %+v", got)
			}
		})
	}
}

func TestTrafficThatWouldLeaveByAnotherNICIsNotSent(t *testing.T) {
	b := newBench(t, Options{Tool: "iperf3", Lang: "zh"}, report.Pair{A: nic("gpu01", "eth0"), Z: nic("gpu02", "eth0")})
	if out := b.run(3, "LEAVES_BY=eth7"); !strings.Contains(out, "出口将是 eth7") || !b.results()[0].CutShort {
		t.Error(out)
	}
}

func TestAnotherScriptsFolderIsRefused(t *testing.T) {
	b := newBench(t, Options{Tool: "perftest"})
	b.run(0)
	b.write("the results/.run", "another 1 1\n")
	if out := b.run(2); !strings.Contains(out, "Name a new folder") {
		t.Error(out)
	}
}

func TestCollectivesUseEachNICOnceInARound(t *testing.T) {
	a, b, c := nic("gpu01", "npu0"), nic("gpu02", "npu0"), nic("gpu03", "npu0")
	ring := &report.Schedule{Rounds: [][]report.Pair{{{A: a, Z: b}, {A: b, Z: c}, {A: c, Z: a}}}}
	for tool, rounds := range map[string]int{"hccl-test": 3, "perftest": 1} {
		s, err := New(ring, Options{Tool: tool})
		if err != nil || len(s.Schedule.Rounds) != rounds || s.Schedule.Tests() != 3 {
			t.Errorf("%s: %v, %+v", tool, err, s)
		}
	}
}

func TestRefusals(t *testing.T) {
	bare := &report.NIC{Endpoint: report.Endpoint{Device: "gpu01", Port: "rail0"}}
	for _, c := range []struct {
		tool string
		nic  *report.NIC
		want string
	}{
		{"iperf3", bare, "needs an IP address for gpu01 rail0"},
		{"hccl-test", bare, "needs the NPU of gpu01 rail0"},
		{"perftest", nic("-oUser=x", "ib0"), "cannot be given to ssh"},
		{"nccl-tests", nic("gpu 01", "ib0"), "cannot be given to ssh"},
	} {
		_, err := New(&report.Schedule{Rounds: [][]report.Pair{{{A: nic("gpu02", "ib0"), Z: c.nic}}}}, Options{Tool: c.tool})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.tool, err, c.want)
		}
	}
}
