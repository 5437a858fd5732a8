package logs

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const jobLog = `export HF_TOKEN=hunter2
 3: [rank3]: n1:40:41 [0] NCCL INFO NCCL_KEY set by environment to hunter2
n1:40:41 [0] NCCL INFO NET/IB : Using [0]mlx5_4:1/RoCE [1]mlx5_7:1/RoCE [RO]; OOB eth0:172.16.0.1<0>
n1:50:51 [1] NCCL INFO NET/IB : Using [0]mlx5_7:1/RoCE [RO]; OOB eth0:172.16.0.1<0>
n1:40:41 [0] NCCL INFO NET/IB : Made virtual device [2] name=mlx5_8+mlx5_9 speed=400000 ndevs=2
n1:40:41 [0] NCCL INFO Using network IBext
n1:50:51 [1] NCCL INFO Channel 00/0 : 1[1] -> 9[1] [send] via NET/IBext/0(1)
n1:40:41 [0] NCCL INFO Channel 01/0 : 8[0] -> 0[0] [receive] via NET/My Plugin/2/GDRDMA
n1:40:41 [0] NCCL INFO Channel 01/0 : 0[0] -> 8[0] [send] via NET/My Plugin/2
n2:7:7 [0] NCCL INFO NET/IB : Using [RO]; OOB eth0:172.16.0.2<0>
n2:7:7 [0] NCCL INFO Using network Socket
`

const kernelLog = `[    0.000000] Linux version 6.8.0 (hunter2@build)
[    0.000000] Command line: password=hunter2
[   21.000000] mlx5_core 0000:19:00.0 rail0: Link down
[ 9000.000000] mlx5_core 0000:19:00.0 rail0: Link down
[ 9005.000000] mlx5_core 0000:19:00.0 rail0: Link up
[ 9100.000000] mlx5_core 0000:19:00.0 rail0: Link down
[ 9200.000000] NVRM: Xid (PCI:0000:3B:00): 48, pid=1, name=hunter2, DBE
[ 9300.000000] nvidia-nvswitch0: SXid (PCI:0000:05:00.0): 12028, Non-fatal, Link 3 egress
[ 9300.000000] nvidia-nvswitch0: SXid (PCI:0000:05:00.0): 12028, Data {0x1}
[ 9400.000000] pcieport 0000:15:01.0: PCIe Bus Error: severity=Uncorrected (Fatal), type=Transaction Layer
[ 9400.000000] nvidia 0000:3b:00.0: AER: PCIe Bus Error: severity=Correctable, type=Physical Layer
[ 9500.000000] audit: hunter2
`

func parse(t *testing.T, text string) (*snapshot.Fabric, fact.Format) {
	t.Helper()
	in := fact.Input{Text: text}
	for _, format := range Formats() {
		if format.Recognise(in) {
			readings, err := format.Parse(in)
			if err != nil {
				t.Fatal(err)
			}
			return readings[0].Fabric, format
		}
	}
	t.Fatalf("not recognised:\n%s", text)
	return nil, fact.Format{}
}

func want[T any](t *testing.T, got, wanted T) {
	t.Helper()
	if diff := cmp.Diff(wanted, got); diff != "" {
		t.Error(diff)
	}
}

func TestEachProcessNumbersItsOwnDevices(t *testing.T) {
	want(t, NCCL(jobLog), []snapshot.NCCLHost{
		{Host: "n1", Address: "172.16.0.1", RDMA: true, NICs: []snapshot.NCCLNIC{
			{Name: "mlx5_4"}, {Name: "mlx5_7", Used: true, GPUDirect: new(false)},
			{Name: "mlx5_8", Used: true, GPUDirect: new(true)}, {Name: "mlx5_9", Used: true, GPUDirect: new(true)},
		}},
		{Host: "n2", Address: "172.16.0.2", Sockets: true},
	})
}

func TestFailedCompletionsOfEachVersion(t *testing.T) {
	type failures = []snapshot.NCCLFailure
	const peer = "from peer 10.0.0.9<4711> with "
	for said, wanted := range map[string]failures{
		"with error 12, opcode 0, len 0, vendor err 129":  {{Status: 12, Count: 1}},
		peer + "error 5, opcode 0, len 0, vendor err 249": {{Status: 5, Peer: "10.0.0.9", Count: 1}},
		peer + "status=0 opcode=0":                        nil,
		peer + "status=IBV_WC_RETRY_EXC_ERR(12) opcode=SEND(0) vendor_err=129 hca mlx5_2": {
			{Status: 12, Peer: "10.0.0.9", NIC: "mlx5_2", Count: 1},
		},
		peer + "error 12, opcode 0 (Send) localGid ::ffff:10.1.0.1 remoteGid ::ffff:10.1.0.2": {
			{Status: 12, Peer: "10.0.0.9", Local: "10.1.0.1", Remote: "10.1.0.2", Count: 1},
		},
		peer + "status=12 opcode=0 (Recv) localGid fd00::1 remoteGidsfd00::2 hca mlx5_0": {
			{Status: 12, Peer: "10.0.0.9", NIC: "mlx5_0", Local: "fd00::1", Remote: "fd00::2", Count: 1},
		},
	} {
		want(t, NCCL("n1:1:2 [0] net_ib.cc:9 NCCL WARN NET/IB: Got completion " + said + "\n")[0].Failures, wanted)
	}
}

func TestKernelEvents(t *testing.T) {
	got, _ := parse(t, kernelLog)
	want(t, got.Kernel, []snapshot.KernelLog{{Events: []snapshot.KernelEvent{
		{Kind: snapshot.LinkDown, Address: "0000:19:00.0", Name: "rail0", Count: 2, AgeSeconds: 400},
		{Kind: snapshot.Xid, Address: "0000:3b:00.0", Code: 48, Count: 1, AgeSeconds: 300},
		{Kind: snapshot.SXid, Address: "0000:05:00.0", Code: 12028, Count: 1, AgeSeconds: 200},
		{Kind: snapshot.AER, Address: "0000:15:01.0", Name: "pcieport", Fatal: true, Count: 1, AgeSeconds: 100},
		{Kind: snapshot.AER, Address: "0000:3b:00.0", Name: "nvidia", Count: 1, AgeSeconds: 100},
	}}})
}

func TestKernelLinesAsEachToolPrintsThem(t *testing.T) {
	for start, host := range map[string]string{
		"": "", "[Mon Mar  2 09:00:00 2026] ": "", "2026-03-02T09:00:00,000000+00:00 ": "", "n7: ": "n7", "n7: [ 9000.000000] ": "n7",
		"Mar 02 09:00:00 n7 kernel: ": "n7", "2026-03-02T09:00:00.1+00:00 n7 kernel: [9000.000000] ": "n7",
	} {
		got, _ := parse(t, start+"NVRM: Xid (PCI:0000:3b:00): 79, GPU has fallen off the bus.\n")
		event := snapshot.KernelEvent{Kind: snapshot.Xid, Address: "0000:3b:00.0", Code: 79, Count: 1}
		want(t, got.Kernel, []snapshot.KernelLog{{Host: host, Events: []snapshot.KernelEvent{event}}})
	}
}

func TestOnlyWhatGaveFactsIsKept(t *testing.T) {
	for _, text := range []string{jobLog, kernelLog} {
		whole, format := parse(t, text)
		used := format.Used(fact.Input{Text: text})
		if strings.Contains(used, "hunter2") {
			t.Errorf("a secret was kept:\n%s", used)
		}
		again, _ := parse(t, used)
		want(t, again, whole)
	}
}

func TestRealLogs(t *testing.T) {
	read := func(name string) *snapshot.Fabric {
		text, err := os.ReadFile("../../../../../shared/corpus/traffic/" + name)
		if err != nil {
			t.Skip("no corpus")
		}
		got, _ := parse(t, string(text))
		return got
	}
	for name, direct := range map[string]bool{"ibext-gdr-pxn-2.19": true, "ib-no-gdr-2.10": false, "trace-completions-ok-2.26": false} {
		for _, h := range read("nccl-log/" + name + ".txt").NCCL {
			used := 0
			for _, nic := range h.NICs {
				if nic.Used {
					used++
					want(t, *nic.GPUDirect, direct)
				}
			}
			if used == 0 || h.Sockets || h.Failures != nil {
				t.Errorf("%s: %+v", name, h)
			}
		}
	}
	event := read("dmesg/xid-119.txt").Kernel[0].Events[0]
	want(t, []int{event.Code, event.Count}, []int{119, 5})
}
