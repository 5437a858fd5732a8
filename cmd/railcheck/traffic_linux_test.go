package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// ecmpLab is three leaves with two hosts each, and two spines. Linux routes it, and hashes each flow by its five-tuple.
func ecmpLab(t *testing.T) *lab {
	var cables []string
	for leaf := 1; leaf <= 3; leaf++ {
		for n := 1; n <= 2; n++ {
			cables = append(cables, fmt.Sprintf("gpu%d%d rail0 leaf%[1]d swp%[2]d", leaf, n),
				fmt.Sprintf("leaf%d up%d spine%[2]d swp%[1]d", leaf, n))
		}
	}
	l := startLab(t, cables)
	plan := "a_device,a_port,a_ip,z_device,z_port,z_ip\n"
	for i, cable := range cables {
		// The second number of an address is its leaf's.
		ends, subnet := strings.Fields(cable), fmt.Sprintf("10.%d.%d", i/4+1, i%4)
		plan += fmt.Sprintf("%s,%s,%s.0/31,%s,%s,%[3]s.1/31\n", ends[0], ends[1], subnet, ends[2], ends[3])
		l.on(ends[0], "ip address add "+subnet+".0/31 dev "+ends[1]+"; ip route append default via "+subnet+".1")
		l.on(ends[2], "ip address add "+subnet+".1/31 dev "+ends[3])
		if strings.HasPrefix(ends[2], "spine") {
			l.on(ends[2], fmt.Sprintf("ip route add 10.%d.0.0/16 via %s.0", i/4+1, subnet))
		}
	}
	for device := range l.nodes {
		if number, isLeaf := strings.CutPrefix(device, "leaf"); isLeaf {
			l.on(device, fmt.Sprintf("ip route flush default; ip route add default nexthop via 10.%s.1.1 nexthop via 10.%[1]s.3.1", number))
		}
		l.on(device, `cd /proc/sys/net/ipv4; echo 1 >ip_forward; echo 0 >icmp_ratelimit
			for filter in conf/*/rp_filter; do echo 0 >$filter; done
			echo 3 >fib_multipath_hash_policy; echo 55 >fib_multipath_hash_fields`)
	}
	l.write("plan.csv", plan)
	l.on("", `cp id open_id; ssh-keygen -q -p -P "$RAILCHECK_SSH_KEY_PASSPHRASE" -N '' -f open_id
		awk -F , 'NR > 1 { print "Host " $1 "\n HostName " $2 }' inventory.csv >ssh_config
		printf 'Host *\n User root\n BatchMode yes\n IdentityFile %s\n UserKnownHostsFile %s\n' "$LAB/open_id" "$LAB/known_hosts" >>ssh_config`)
	return l
}

func (l *lab) script(t *testing.T, name, results string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "nsenter", "--net", "--target", l.nodes[""], "sh", name, results)
	cmd.Dir = l.folder
	cmd.Env = append(os.Environ(), "RAILCHECK_REMOTE=ssh -F ssh_config", "RAILCHECK_ARGS=--bitrate 100M", "RAILCHECK_TIMEOUT=300")
	return cmd
}

// runScript runs a script to its end, and gives what it printed.
func (l *lab) runScript(t *testing.T, name, results string, exit int) string {
	t.Helper()
	cmd := l.script(t, name, results)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exit {
		t.Fatalf("exit code %d, want %d:\n%s", cmd.ProcessState.ExitCode(), exit, out)
	}
	return string(out)
}

// iperf3s counts the iperf3 processes on the hosts. One that has ended has no command line.
func (l *lab) iperf3s() int {
	count := 0
	for device, pid := range l.nodes {
		files, _ := filepath.Glob("/proc/" + pid + "/root/proc/[0-9]*/cmdline")
		for _, file := range files {
			if line, _ := os.ReadFile(file); device != "" && strings.HasPrefix(string(line), "iperf3\x00") {
				count++
			}
		}
	}
	return count
}

func (l *lab) shownTests(t *testing.T, results string) []map[string]string {
	t.Helper()
	shown := l.railcheck(t, nil, "show traffic --format csv "+results)
	shown.wantExit(t, 0)
	rows, err := csv.NewReader(strings.NewReader(shown.stdout)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var tests []map[string]string
	for _, row := range rows[1:] {
		test := map[string]string{}
		for i, name := range rows[0] {
			test[name] = row[i]
		}
		tests = append(tests, test)
	}
	return tests
}

func TestTrafficScriptOnLinux(t *testing.T) {
	needLab(t, "iperf3", "traceroute", "tc")
	t.Parallel()
	l := ecmpLab(t)
	const export = "export pairs plan.csv --format script --tool iperf3 "

	t.Run("Ctrl-C leaves no server", func(t *testing.T) {
		l.railcheck(t, nil, export+"--cover load --seconds 3600 -o long.sh").wantExit(t, 0)
		cmd := l.script(t, "long.sh", "long")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, func() string {
			if count := l.iperf3s(); count != 12 {
				return fmt.Sprint(count, " iperf3 processes run, and not six servers and six clients")
			}
			return ""
		})
		if err := syscall.Kill(-cmd.Process.Pid, syscall.SIGINT); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || l.iperf3s() > 0 {
			t.Errorf("%v, and %d iperf3 processes are left", err, l.iperf3s())
		}
		for _, test := range l.shownTests(t, "long") {
			if test["cut_short"] != "true" || test["failed"] != "" {
				t.Errorf("a test that was stopped reads as %v", test)
			}
		}
	})

	t.Run("a dead host is left out and tested later", func(t *testing.T) {
		l.railcheck(t, nil, export+"--cover load --seconds 1 -o load.sh").wantExit(t, 0)
		const route = " unreachable $(sed -n s/^gpu21,//p inventory.csv)"
		l.on("", "ip route add"+route)
		out := l.runScript(t, "load.sh", "load", 3)
		l.on("", "ip route delete"+route)
		if !strings.Contains(out, "gpu21 did not answer") || l.iperf3s() > 0 {
			t.Errorf("%d iperf3 processes are left after:\n%s", l.iperf3s(), out)
		}
		before := l.shownTests(t, "load")
		l.runScript(t, "load.sh", "load", 0)
		for i, after := range l.shownTests(t, "load") {
			wasDead := after["a_device"] == "gpu21" || after["z_device"] == "gpu21"
			wasKept := after["round"] == before[i]["round"] && after["gbps"] == before[i]["gbps"]
			if wasDead != (before[i]["cut_short"] == "true") || wasKept == wasDead || after["gbps"] == "" {
				t.Errorf("at first %v, and then %v", before[i], after)
			}
		}
	})

	// The bad uplink drops large packets and passes small ones. It so carries no data, however busy this machine is,
	// and the limit is a hundredth of what the others are given to send.
	t.Run("the bad uplink is named", func(t *testing.T) {
		l.on("leaf2", "tc qdisc add dev up1 root tbf rate 10mbit burst 2k latency 1s")
		l.write("profile.yaml", "format: railcheck-profile/1\nlimits:\n  throughput_gbps: 0.001\n")
		inputs := " --profile profile.yaml"
		for pass := range 8 {
			written := l.railcheck(t, nil, export+"--seconds 1 -o run.sh"+inputs)
			written.wantExit(t, 0)
			if strings.Contains(written.stderr, "no more tests") {
				break
			}
			l.runScript(t, "run.sh", fmt.Sprint("results", pass), 0)
			inputs += fmt.Sprint(" results", pass)
		}
		verified := l.railcheck(t, nil, "verify plan.csv --format json"+inputs)
		verified.wantExit(t, 1)
		var found struct {
			Findings []struct{ Kind, Device, Port string }
		}
		if err := json.Unmarshal([]byte(verified.stdout), &found); err != nil {
			t.Fatal(err)
		}
		var blamed []string
		for _, f := range found.Findings {
			if f.Kind == "throughput" {
				blamed = append(blamed, f.Device+" "+f.Port)
			}
		}
		if len(blamed) != 1 || !slices.Contains([]string{"leaf2 up1", "spine1 swp2"}, blamed[0]) {
			t.Errorf("blamed %q, want the cable in leaf2 up1:\n%s", blamed, verified.stdout)
		}
	})
}
