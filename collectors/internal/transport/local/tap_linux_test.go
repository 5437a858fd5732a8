package local

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/internal/message"
)

// inNamespaces runs the test again with a network and mounts of its own, and reports whether this is that run.
func inNamespaces(t *testing.T) bool {
	const mark = "RAILCHECK_TEST_IN_NAMESPACES"
	if os.Getenv(mark) != "" {
		return true
	}
	skip := t.Skipf
	if os.Getenv("CI") == "true" {
		skip = t.Fatalf
	}
	for _, program := range []string{"lldpd", "ip", "mount"} {
		if _, err := exec.LookPath(program); err != nil {
			skip("needs %s", program)
		}
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), mark+"=1")
	// When the first process of a PID namespace ends, so does the lldpd that it started.
	again.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWPID, Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS}
	if output, err := again.CombinedOutput(); again.Process == nil {
		skip("needs root, to make namespaces: %v", err)
	} else if err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
	return false
}

func TestHearsARealLLDPDAndSendsNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("listens for five seconds")
	}
	if !inNamespaces(t) {
		return
	}
	sh := func(script string) string {
		t.Helper()
		output, err := exec.CommandContext(t.Context(), "/bin/sh", "-ec", script).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		return strings.TrimSpace(string(output))
	}
	// rail1 belongs to a bridge, and the switch sends nothing to rail2. With no IPv6 address the kernel is silent too.
	sh(`mount -t tmpfs none /run; mount -t sysfs none /sys; mount -t proc none /proc; ip netns add leaf
		ip link add br0 type bridge
		for n in 0 1 2; do
			ip link add rail$n type veth peer name swp$n netns leaf
			ip link set rail$n addrgenmode none; ip link set rail$n up; ip -n leaf link set swp$n up
		done
		ip link set rail1 master br0
		printf 'configure %s\n' 'system hostname leaf01' 'lldp tx-interval 1' 'lldp portidsubtype ifname' >/run/leaf.conf
		ip netns exec leaf lldpd -u /run/leaf.socket -p /run/leaf.pid -I swp0,swp1 -O /run/leaf.conf >/dev/null 2>&1
		for try in $(seq 300); do
			lldpcli -u /run/leaf.socket -f keyvalue show statistics 2>&1 | grep -q 'swp1.tx.tx=[2-9]' && exit; sleep 0.2
		done; exit 1`)

	var notes []string
	r, _ := Machine{
		Top: "/", Root: true, Shell: Shell(t.Context(), time.Minute), Listen: 5 * time.Second,
		Note: func(text message.Text) { notes = append(notes, text.String()) },
	}.Read(t.Context())
	facttest.Check(t, r, `
		neighbors.#=2; tables.neighbors.state=partial; tables.ports.state=complete
		rail0< system_name=leaf01; port_id=swp0; chassis_kind=mac; learned=lldp
		rail1< system_name=leaf01; port_id=swp1
		rail2> oper=up`)
	if failure := r.Tables.Neighbors.Failure; failure == nil || !strings.Contains(failure.Message.String(), "reached rail2 in 5s") {
		t.Errorf("the silent port is not named: %v", failure)
	}
	if len(notes) != 1 || !strings.Contains(notes[0], "3 ports") {
		t.Errorf("said %q", notes)
	}
	if sent := sh("cat /sys/class/net/rail[012]/statistics/tx_packets"); sent != "0\n0\n0" {
		t.Errorf("the ports sent %q packets", sent)
	}
}
