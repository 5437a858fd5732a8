//go:build linux

package local

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/gpu"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// tree is a machine's sys and proc folders.
type tree struct {
	t   *testing.T
	top string
}

func (s tree) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// put writes files, given as name=value, into a folder.
func (s tree) put(folder string, files ...string) {
	for _, file := range files {
		name, value, _ := strings.Cut(file, "=")
		path := filepath.Join(s.top, folder, name)
		s.must(os.MkdirAll(filepath.Dir(path), 0o755))
		s.must(os.WriteFile(path, []byte(value+"\n"), 0o644))
	}
}

func (s tree) function(path, class, id string, files ...string) {
	vendor, device, _ := strings.Cut(id, ":")
	s.put("sys/devices/"+path, "class="+class, "vendor=0x"+vendor, "device=0x"+device, "numa_node=1",
		"current_link_speed=32.0 GT/s PCIe", "max_link_speed=32.0 GT/s PCIe", "current_link_width=16", "max_link_width=16")
	s.put("sys/devices/"+path, files...)
	s.must(os.MkdirAll(filepath.Join(s.top, "sys/bus/pci/devices"), 0o755))
	s.must(os.Symlink("../../../devices/"+path, filepath.Join(s.top, "sys/bus/pci/devices", filepath.Base(path))))
}

func (s tree) bridge(path string, acsControl uint16) {
	s.function(path, "0x060400", "1000:c030")
	config := make([]byte, pageBytes)
	for at, word := range map[int]uint16{0: 0x1000, 2: 0xc030, 0x0a: 0x0604, 0x0e: 1, 0x100: 0x000d, 0x106: acsControl} {
		binary.LittleEndian.PutUint16(config[at:], word)
	}
	s.must(os.WriteFile(filepath.Join(s.top, "sys/devices", path, "config"), config, 0o644))
}

// gpuHost has one switch with a GPU and a NIC. The NIC has lost half its lanes, and its port redirects.
func gpuHost(t *testing.T) tree {
	s := tree{t, t.TempDir()}
	const upstream = "pci0000:90/0000:90:01.0/0000:91:00.0"
	s.bridge("pci0000:90/0000:90:01.0", 0)
	s.bridge(upstream, 0)
	s.bridge(upstream+"/0000:92:00.0", 0)
	s.bridge(upstream+"/0000:92:01.0", 0x1d)
	s.function(upstream+"/0000:92:00.0/0000:93:00.0", "0x030200", "10de:2330", "current_link_speed=2.5 GT/s PCIe", "local_cpulist=56-111")
	const nic = upstream + "/0000:92:01.0/0000:94:00.0"
	s.function(nic, "0x020000", "15b3:1021", "current_link_width=8", "net/rail0/dev_port=0", "infiniband/mlx5_4/fw_ver=28.39.1002")
	s.put("sys/devices/"+nic+"/infiniband/mlx5_4/ports/1", "phys_state=5: LinkUp", "rate=400 Gb/sec (4X NDR)", "link_layer=Ethernet",
		"hw_counters/np_cnp_sent=70", "hw_counters/local_ack_timeout_err=2", "hw_counters/packet_seq_err=3", "hw_counters/out_of_buffer=9")
	s.function(upstream+"/0000:92:01.0/0000:94:00.2", "0x020000", "15b3:101e", "physfn=a virtual function")
	s.function("pci0000:00/0000:00:17.0", "0x010601", "8086:1bf2")
	s.put("sys", "devices/system/node/node1/cpu56/topology/physical_package_id=1", "bus/pci/slots/7/address=0000:94:00",
		"module/nvidia/version=550.54.15", "module/nvidia_peermem/initstate=live")
	s.put("sys/class/net/rail0", "operstate=up", "type=1", "address=02:00:00:00:07:00", "mtu=9000", "speed=400000", "statistics/rx_bytes=5")
	s.put("sys/class/net/rail1", "operstate=down", "type=1", "flags=0x1002", "speed=-1")
	s.put("sys/class/net/ib0", "operstate=down", "type=32", "flags=0x1002")
	s.put("sys/class/net/lo", "operstate=unknown", "type=772")
	s.put("proc", "sys/kernel/hostname=gpu07", "cpuinfo=flags : fpu sse2")
	return s
}

// read reads a tree as a container that has no shell would.
func (s tree) read(root bool) (r *snapshot.Reading, notes string) {
	r, _ = Machine{
		Top: s.top, Root: root,
		Shell: func(string) (string, string, error) { return "", "", os.ErrNotExist },
		Note:  func(text message.Text) { notes += text.String() },
	}.Read(s.t.Context())
	return r, notes
}

func TestSysfsAloneGivesTheHostAndItsPorts(t *testing.T) {
	r, notes := gpuHost(t).read(false)
	facttest.Check(t, r, `
		name=gpu07; host.all_devices=true; tables.ports.state=complete; tables.neighbors.state=failed
		host.devices.#=6; host.gpu_driver=550.54.15; host.gpu_direct=nvidia_peermem; host.virtual=
		host.devices.4.kind=gpu; host.devices.4.parent=0000:92:00.0; host.devices.4.link.generation=1; host.devices.4.cpus=56-111
		host.devices.5.kind=nic; host.devices.5.link.width=8; host.devices.5.slot=7; host.devices.5.numa=1; host.devices.5.socket=1
		host.devices.0.parent=0000:90; host.devices.3.acs_redirect=
		host.nics.#=1; host.nics.0.name=mlx5_4; host.nics.0.port=rail0; host.nics.0.firmware=28.39.1002
		rail0> oper=up; speed_mbps=400000; mtu=9000; mac=02:00:00:00:07:00; detail.rdma_name=mlx5_4; detail.pci_address=0000:94:00.0
		rail0> counters.rx_bytes.value=5; counters.rdma.cnp_sent.value=70; counters.rdma.retransmits.value=5; counters.rdma.ecn_marked=
		rail1> admin=down; oper=down; speed_mbps=
		ib0> oper=
		lo> no_cable=true`)
	if want := "As root, it would also read: ACS on the PCIe switches and optics."; notes != want {
		t.Errorf("said %q, want %q", notes, want)
	}
}

func TestRootReadsACS(t *testing.T) {
	r, notes := gpuHost(t).read(true)
	facttest.Check(t, r, "host.devices.2.acs_redirect=false; host.devices.3.address=0000:92:01.0; host.devices.3.acs_redirect=true")
	if notes != "" {
		t.Errorf("told root %q", notes)
	}
}

func TestAMachineWithNoGPUOrNoBus(t *testing.T) {
	s := tree{t, t.TempDir()}
	s.put("proc", "sys/kernel/hostname=login1", "cpuinfo=flags : fpu hypervisor")
	r, _ := s.read(false)
	facttest.Check(t, r, "name=login1; host=; failure=")

	s.function("pci0000:00/0000:00:03.0", "0x020000", "1af4:1000")
	r, notes := s.read(false)
	facttest.Check(t, r, "host.all_devices=true; host.devices=; host.virtual=true")
	if notes != "" {
		t.Errorf("said %q", notes)
	}
}

func TestTheShellCommandListsWhatGoLists(t *testing.T) {
	s := gpuHost(t)
	s.put("", "dev/nvidiactl=")
	command := strings.NewReplacer("/sys/", s.top+"/sys/", "/proc/", s.top+"/proc/", "/dev/nvidiactl", s.top+"/dev/nvidiactl").Replace(gpu.SysfsCommand().Run)
	printed, _, err := Shell(t.Context(), time.Minute)(command)
	s.must(err)
	overSSH, err := gpu.ParseSysfs(fact.Input{Text: strings.ReplaceAll(printed, s.top, "")})
	s.must(err)
	here, err := gpu.ParseSysfs(fact.Input{Text: Machine{Top: s.top}.listing()})
	s.must(err)
	if diff := cmp.Diff([]any{here[0].Host, here[0].Ports}, []any{overSSH[0].Host, overSSH[0].Ports}); diff != "" || len(here[0].Host.Devices) != 6 {
		t.Errorf("-local +SSH, of %d devices:\n%s", len(here[0].Host.Devices), diff)
	}
}

func TestAToolThatHangsIsEnded(t *testing.T) {
	printed, _, err := Shell(t.Context(), 2*time.Second)("echo early; sleep 3600; echo late")
	if printed != "early\n" || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %q, %v", printed, err)
	}
}
