package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// lab is a fabric of real lldpd, snmpd and sshd, with a set of namespaces for each device and a veth pair for each cable.
type lab struct {
	t      *testing.T
	folder string
	// nodes holds the process id of each device's first process, and under "" that of the management station.
	nodes map[string]string
}

// labPasswordHash is markers' RAILCHECK_PASSWORD as /etc/shadow has it.
const labPasswordHash = `$6$railcheck$Tmxu/3kgrglOfJhiS10HyiS12r.OmD.v4ZA.cE2tjszytFgKO1I.LNjKFEx2.eeIMQXuVSukgSiuB9xLvSMsN0`

// labDevice starts a device's daemons. Its mounts are its own, so the account "railcheck" exists nowhere else.
const labDevice = `
hostname "$DEVICE"
mount -t sysfs sysfs /sys
mount -t proc proc /proc
mount -t tmpfs -o mode=755 tmpfs /run
mkdir /run/sshd /run/snmp
cp "$LAB/host_key" "$LAB/id.pub" /run
{ cat /etc/passwd; echo 'railcheck:x:4242:65534::/run:/bin/sh'; } >/run/passwd
printf '%s\n' 'root:*:19000::::::' 'railcheck:` + labPasswordHash + `:19000::::::' >/run/shadow
echo "127.0.0.1 localhost $DEVICE" >/run/hosts
install -m 440 "$LAB/sudoers" /run/sudoers
for file in passwd shadow hosts sudoers; do mount --bind /run/$file /etc/$file; done

cat >/run/snmpd.conf <<END
agentaddress udp:161
sysName $DEVICE
master agentx
agentXSocket /run/agentx
agentXPerms 0777 0755
rocommunity $RAILCHECK_SNMP_COMMUNITY default
createUser railcheck SHA-256 $RAILCHECK_SNMP_AUTH_PASSWORD AES $RAILCHECK_SNMP_PRIV_PASSWORD
rouser railcheck priv
END
MIBS= SNMP_PERSISTENT_DIR=/run/snmp snmpd -C -c /run/snmpd.conf -I -smux -Lf /run/snmpd.log -p /run/snmpd.pid
printf 'configure %s\n' 'system interface pattern *,!mgmt0' "system hostname $DEVICE" 'lldp tx-interval 1' 'lldp tx-hold 100' >/run/lldpd.conf
MIBS= lldpd -x -X /run/agentx -O /run/lldpd.conf
printf '%s\n' 'HostKey /run/host_key' 'AuthorizedKeysFile /run/id.pub' 'StrictModes no' 'PidFile /run/sshd.pid' >/run/sshd.conf
/usr/sbin/sshd -f /run/sshd.conf
`

// startLab builds cables that are each written "device port device port".
func startLab(t *testing.T, cables []string) *lab {
	needLab(t)
	l := &lab{t: t, folder: t.TempDir(), nodes: map[string]string{}}
	l.write("sudoers", documentedSudoers(t))
	l.addNode("")
	l.on("", `ip link set lo up; ip link add br0 type bridge; ip address add 192.0.2.1/24 dev br0; ip link set br0 up
		ssh-keygen -q -t ed25519 -N '' -f host_key; ssh-keygen -q -t ed25519 -N "$RAILCHECK_SSH_KEY_PASSPHRASE" -a 1 -f id
		echo "192.0.2.* $(cat host_key.pub)" >known_hosts`)
	inventory := "device,address\n"
	for _, cable := range cables {
		ends := strings.Fields(cable)
		for _, device := range []string{ends[0], ends[2]} {
			if l.nodes[device] != "" {
				continue
			}
			l.addNode(device)
			address := fmt.Sprint("192.0.2.", len(l.nodes))
			l.join("", device, device, "mgmt0")
			l.on("", "ip link set "+device+" master br0")
			l.on(device, "ip link set lo up; ip address add "+address+"/24 dev mgmt0")
			inventory += device + "," + address + "\n"
		}
		l.join(ends[0], ends[1], ends[2], ends[3])
	}
	l.write("inventory.csv", inventory)
	for device := range l.nodes {
		if device != "" {
			l.on(device, labDevice)
		}
	}
	return l
}

func needLab(t *testing.T, more ...string) {
	skipIfShort(t)
	lack := t.Skipf
	if os.Getenv("CI") == "true" {
		lack = t.Fatalf
	}
	if os.Geteuid() != 0 {
		lack("network namespaces need root")
	}
	for _, program := range append(strings.Fields("ip nsenter unshare lldpd snmpd sshd ssh-keygen sudo ethtool"), more...) {
		if _, err := exec.LookPath(program); err != nil {
			lack("%s is not installed", program)
		}
	}
	if out, err := exec.Command("unshare", "--net", "--mount", "true").CombinedOutput(); err != nil {
		lack("namespaces cannot be made here: %s", out)
	}
}

func documentedSudoers(t *testing.T) string {
	page, err := os.ReadFile("../../docs/access.md")
	block := regexp.MustCompile("(?s)```sudoers\n(.*?)```").FindSubmatch(page)
	if block == nil {
		t.Fatal("docs/access.md has no sudoers block:", err)
	}
	return string(block[1])
}

// addNode starts a process that waits on a pipe. When it ends, however the test does, the kernel ends the daemons.
func (l *lab) addNode(name string) {
	first := exec.Command("cat")
	// Go makes the mounts private when they are unshared, but not when they are cloned.
	first.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:   syscall.CLONE_NEWNET | syscall.CLONE_NEWUTS | syscall.CLONE_NEWPID,
		Unshareflags: syscall.CLONE_NEWNS,
	}
	pipe, err := first.StdinPipe()
	if err == nil {
		err = first.Start()
	}
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { _, _ = pipe.Close(), first.Wait() })
	l.nodes[name] = strconv.Itoa(first.Process.Pid)
}

func (l *lab) join(a, aPort, z, zPort string) {
	l.run(exec.Command("nsenter", "--net", "--target", l.nodes[a],
		"ip", "link", "add", "name", aPort, "type", "veth", "peer", "name", zPort, "netns", l.nodes[z]))
	l.on(a, "ip link set dev "+aPort+" mtu 9000 up")
	l.on(z, "ip link set dev "+zPort+" mtu 9000 up")
}

func (l *lab) on(device, script string) {
	l.t.Helper()
	cmd := exec.Command("nsenter", "--net", "--mount", "--uts", "--pid", "--target", l.nodes[device],
		"sh", "-ec", `cd "$LAB"; `+script)
	cmd.Env = append(append(os.Environ(), markers...), "DEVICE="+device, "LAB="+l.folder)
	l.run(cmd)
}

func (l *lab) run(cmd *exec.Cmd) {
	l.t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil {
		l.t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
}

func (l *lab) write(name, content string) {
	if err := os.WriteFile(filepath.Join(l.folder, name), []byte(content), 0o600); err != nil {
		l.t.Fatal(err)
	}
}

// railcheck runs the program on the management station.
func (l *lab) railcheck(t *testing.T, secrets []string, line string) ran {
	t.Helper()
	args := append([]string{"nsenter", "--net", "--target", l.nodes[""], "railcheck"}, strings.Fields(line)...)
	return runProgram(t, l.folder, secrets, args...)
}

// eventually allows for LLDP's interval and for snmpd's cache of the interface table. Try says what is still wrong.
func eventually(t *testing.T, try func() string) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(time.Second) {
		wrong := try()
		if wrong == "" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(wrong)
		}
	}
}
