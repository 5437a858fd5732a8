package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/textfile"
)

const corpus = "../../../../../shared/corpus/hosts"

func parse(in fact.Input) (*snapshot.Reading, error) {
	for _, f := range Formats() {
		if f.Recognise(in) {
			readings, err := f.Parse(in)
			if err != nil {
				return nil, err
			}
			return readings[0], nil
		}
	}
	return nil, errors.New("not recognised")
}

// facts writes a reading one subject to a line, so that a test can state values as they stand in a file.
func facts(r *snapshot.Reading) string {
	var out strings.Builder
	say := func(subject string, pairs ...any) {
		out.WriteString(subject)
		for i := 0; i < len(pairs); i += 2 {
			value := fmt.Sprint(pairs[i+1])
			switch v := pairs[i+1].(type) {
			case *int:
				value = deref(v)
			case *int64:
				value = deref(v)
			case *bool:
				value = deref(v)
			case *float64:
				value = deref(v)
			case snapshot.Counter:
				value = map[bool]string{true: fmt.Sprint(v.Value)}[v.Known()]
			case snapshot.PCIeLink:
				value = map[bool]string{true: fmt.Sprintf("%dx%d/%dx%d", v.Generation, v.Width, v.MaxGeneration, v.MaxWidth)}[v.Width+v.MaxWidth > 0]
			case int, int32:
				value = map[bool]string{true: value}[value != "0"]
			}
			if value != "" && value != "[]" {
				fmt.Fprintf(&out, " %s=%s", pairs[i], value)
			}
		}
		out.WriteString(" \n")
	}
	h := cmp.Or(r.Host, &snapshot.Host{})
	kinds := map[snapshot.PCIKind]int{}
	for _, d := range h.Devices {
		kinds[d.Kind]++
		say(d.Address, "kind", d.Kind, "parent", d.Parent, "numa", d.NUMA, "socket", d.Socket, "link", d.Link, "rate", d.Link.RateMbps,
			"acs", d.ACSRedirect, "id", d.ID, "slot", d.Slot, "rated", d.RatedMbps)
	}
	say("host", "name", r.Name, "gpus", len(h.GPUs), "count", h.GPUCount, "nics", len(h.NICs), "pci-gpus", kinds[snapshot.PCIGPU], "pci-nics", kinds[snapshot.PCINIC],
		"layout", cmp.Or(h.Layout, "usual"), "virtual", h.Virtual, "driver", h.GPUDriver, "direct", h.GPUDirect, "ranks", len(r.RankTable()))
	for _, g := range h.GPUs {
		say(fmt.Sprint("gpu", g.Index), "address", g.Address, "numa", g.NUMA, "link", g.Link, "peers", strings.Join(g.Peers, ","), "port", g.Port,
			"saved", g.SavedAddress, "health", g.NetHealth, "model", g.Model)
	}
	for _, n := range h.NICs {
		say(n.Name, "address", n.Address, "port", n.Port, "firmware", n.Firmware, "speed", n.SpeedMbps, "to", strings.ReplaceAll(fmt.Sprintf("%v", n.Distances), " ", ","))
	}
	for _, k := range r.RankTable() {
		say(fmt.Sprint("rank", k.Rank), "gpu", k.GPU, "address", k.Address, "server", k.Server)
	}
	for _, p := range r.Ports {
		d, c, o := cmp.Or(p.Detail, &snapshot.PortDetail{}), cmp.Or(p.Counters, &snapshot.Counters{}), cmp.Or(p.Optic, &snapshot.Optic{})
		signs := cmp.Or(c.RDMA, &snapshot.RDMA{})
		say("port:"+p.Name, "oper", cmp.Or(p.Oper.String(), "unknown"), "speed", p.SpeedMbps, "fec", p.FEC, "mac", p.MAC, "rdma", d.RDMAName, "guid", d.GUID, "ip", d.Addresses,
			"changed", d.LastChangeSeconds, "rx-errors", c.RxErrors, "tx-errors", c.TxErrors, "crc", c.CRCErrors, "downs", c.LinkDowns,
			"retransmits", signs.Retransmits, "ecn", signs.ECNMarked, "cnp-received", signs.CNPReceived,
			"present", o.Present, "serial", o.Serial, "rx-low", o.RxLimitsMW.LowAlarm)
		for i, lane := range o.Lanes {
			say(fmt.Sprintf("lane:%s/%d", p.Name, i), "rx", lane.RxMW, "tx", lane.TxMW)
		}
	}
	for _, n := range r.Neighbors {
		say("neighbor:"+n.LocalPort, "port", n.PortID, "system", n.SystemName, "chassis", n.ChassisID, "ttl", n.TTLSeconds)
	}
	return out.String()
}

func deref[T any](p *T) string {
	if p == nil {
		return ""
	}
	return fmt.Sprint(*p)
}

// expect checks that each wanted subject has each of its facts, or that the error holds the words after "error:".
func expect(t *testing.T, in fact.Input, wants ...string) {
	t.Helper()
	r, err := parse(in)
	if words, refused := strings.CutPrefix(wants[0], "error: "); refused || err != nil {
		if !refused || err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got error %v, want %q", err, wants[0])
		}
		return
	}
	all := "\n" + facts(r)
	for _, want := range wants {
		fields := strings.Fields(want)
		_, line, found := strings.Cut(all, "\n"+fields[0]+" ")
		line, _, _ = strings.Cut(line, "\n")
		if !found || slices.ContainsFunc(fields[1:], func(fact string) bool { return !strings.Contains(" "+line, " "+fact+" ") }) {
			t.Errorf("want %s\n got %s %s", want, fields[0], line)
		}
	}
}

func TestEverySampleOfTheCorpus(t *testing.T) {
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus is not beside the repository")
	}
	// These were saved without their command, which alone names the card.
	commands := map[string]string{
		"ascend/910b.hccn-ip.txt": "hccn_tool -i 3 -ip -g", "ascend/910b.hccn-lldp.txt": "hccn_tool -i 3 -lldp -g",
		"ascend/910b3.hccn-link.txt": "hccn_tool -i 0 -link -g", "ascend/910b3.hccn-net-health.txt": "hccn_tool -i 0 -net_health -g",
	}
	seen := 0
	err := filepath.WalkDir(corpus, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, filepath.FromSlash(corpus)+string(filepath.Separator)))
		if err != nil || entry.IsDir() || samples[name] == nil {
			if err == nil && !entry.IsDir() && !fact.HasAny(name, ".want.", "SOURCES") {
				t.Logf("%s has no values to check", name)
			}
			return err
		}
		data, err := os.ReadFile(path)
		seen++
		t.Run(name, func(t *testing.T) {
			expect(t, fact.Input{Text: screen.Read(string(textfile.Decode(data))).Text, Command: commands[name], File: entry.Name()}, samples[name]...)
		})
		return err
	})
	if err != nil || seen != len(samples) {
		t.Errorf("read %d of %d samples: %v", seen, len(samples), err)
	}
}

// samples holds values read off each file. They are model-labelled.
var samples = map[string][]string{
	"nvidia-smi-topo/a100x4-old-heads.txt":               {"host gpus=4 nics=2 layout=usual", "mlx5_1 to=[SYS,SYS,PIX,SYS]", "gpu2 numa=3 peers=NV4,NV4,,NV4"},
	"nvidia-smi-topo/asus-esc8000a-pcie.txt":             {"host layout=usual", "mlx5_2 to=[SYS,SYS,NODE,NODE]", "gpu0 peers=,none,none,none"},
	"nvidia-smi-topo/b200-gke-vm-spaces.txt":             {"host gpus=8 nics=8 layout=usual", "mlx5_7 to=[SYS,SYS,SYS,SYS,NODE,NODE,PIX,PIX]"},
	"nvidia-smi-topo/dgx-a100-10nic.txt":                 {"host nics=10 layout=usual", "mlx5_4 to=[SYS,SYS,SYS,SYS,PXB,PXB,SYS,SYS]", "gpu4 numa=7"},
	"nvidia-smi-topo/dgx-h100-cut-short.txt":             {"host gpus=8 nics=12", "NIC11 to=[SYS,SYS,SYS,SYS,NODE,NODE,NODE,PXB]"},
	"nvidia-smi-topo/dgx-h100-glued-cells.txt":           {"host nics=12", "NIC9 to=[SYS,SYS,SYS,SYS,NODE,PXB,NODE,NODE]"},
	"nvidia-smi-topo/gb200-all-sys.txt":                  {"host gpus=4 layout=cpu-attached", "mlx5_0 to=[SYS,SYS,SYS,SYS]", "gpu2 numa=1"},
	"nvidia-smi-topo/hgx-a800-4nic-spaces.txt":           {"host nics=4", "mlx5_3 to=[SYS,SYS,SYS,SYS,NODE,NODE,NODE,PIX]"},
	"nvidia-smi-topo/hgx-h20-no-rail-nics.txt":           {"host nics=2 layout=usual", "NIC0 to=[SYS,SYS,SYS,SYS,NODE,NODE,PHB,NODE]"},
	"nvidia-smi-topo/hgx-h200-ansi.txt":                  {"host gpus=8 nics=10", "mlx5_3 to=[PIX,NODE,NODE,NODE,SYS,SYS,SYS,SYS]"},
	"nvidia-smi-topo/summit-power9-old-heads-spaces.txt": {"host gpus=6 nics=4", "mlx5_3 to=[SYS,SYS,SYS,NODE,NODE,NODE]", "gpu0 peers=,NV2,NV2,none,none,none"},

	"nvidia-smi-q/h100x8.txt":              {"host gpus=8 count=8 driver=535.161.08", "gpu0 address=0000:19:00.0", "0000:19:00.0 link=5x16/5x16 id=10de:2330"},
	"nvidia-smi-q/rtx4090-idle-gen1.txt":   {"host gpus=8 driver=535.154.05", "0000:01:00.0 link=1x16/4x16"},
	"nvidia-smi-q/a100-sxm4.xml":           {"host count=4 driver=535.54.03", "0000:01:00.0 link=4x16/4x16 id=10de:20b2"},
	"nvidia-smi-q/l40s-idle.query-gpu.csv": {"host gpus=8", "gpu7 link=1x16/4x16"},
	"rocm-smi/mi300a-x4.showtopo.txt":      {"host gpus=4 count=4", "gpu2 numa=2 peers=XGMI,XGMI,,XGMI"},

	"lspci/hgx-h100-cx7.vvv.txt": {
		"host pci-gpus=8 pci-nics=12 layout=usual", "0000:1a:00.0 kind=nic parent=0000:17:02.0 numa=0 link=5x16/5x16 rated=400000",
		"0000:17:03.0 parent=0000:16:00.0 link=4x16/5x16 acs=false slot=40", "0000:15:01.0 parent=0000:15",
	},
	"lspci/asus-esc8000a.vvv.txt":         {"host pci-gpus=4 pci-nics=2 layout=usual", "0000:01:00.0 numa=0 link=1x16/4x16 slot=3", "0000:21:00.0 rated=200000"},
	"lspci/asus-esc8000a.tv.txt":          {"host pci-gpus=4 pci-nics=4", "0000:21:00.1 parent=0000:20:03.1", "0000:e0:01.1 parent=0000:e0"},
	"lspci/asus-esc8000a.acsctl-grep.txt": {"error: on at 0 of 46 ports"},
	"lspci/asus-p6t6.D-nn-vvv.txt":        {"host pci-gpus=1", "0000:06:00.0 parent=0000:00:07.0 link=1x16/1x16 id=10de:0a65", "0000:00:07.0 acs=false"},
	"lspci/asus-p6t6.xxx.txt":             {"host pci-gpus=1", "0000:06:00.0 parent=0000:00:07.0 link=1x16/1x16 id=10de:0a65", "0000:00:07.0 acs=false"},
	"lspci/asus-p6t6.D-PP.txt":            {"host pci-gpus=1", "0000:06:00.0 parent=0000:00:07.0", "0000:00:07.0 parent=0000:00"},
	"lspci/asus-p6t6.tv.txt":              {"host pci-gpus=1", "0000:06:00.0 parent=0000:00:07.0", "0000:00:07.0 parent=0000:00"},
	"lspci/hgx-a100.nn.txt":               {"host pci-gpus=8 layout=flat virtual=true", "000b:00:00.0 kind=gpu id=10de:20b2", "0101:00:00.0 kind=nic"},

	"hwloc/aws-p4d-a100-flat-v2.xml": {"host pci-gpus=8 pci-nics=4 layout=flat", "rdmap16s27 address=0000:10:1b.0", "0000:10:1c.0 parent=0000:10 numa=0 rate=252061"},
	"hwloc/aws-p5-h100-v2.xml":       {"host pci-gpus=8 pci-nics=32 layout=usual", "rdmap79s0 address=0000:4f:00.0"},
	"hwloc/aws-p5en-h200-v2.xml":     {"host pci-gpus=8 pci-nics=16 layout=usual", "0000:59:00.0 numa=0 id=10de:2335"},
	"hwloc/corona-amd-gpu-v1.xml":    {"host name=corona11 pci-gpus=4 nics=1", "0000:23:00.0 numa=2 socket=0"},
	"hwloc/dgx2-no-nics-v3.xml":      {"host gpus=16 pci-gpus=16", "gpu8 address=0000:b7:00.0", "0000:34:00.0 parent=0000:33:00.0 numa=0"},
	"hwloc/sierra-power9-v1.xml":     {"host name=sierra3682 pci-gpus=4 nics=4", "mlx5_1 address=0003:01:00.1 port=hsi1", "0035:03:00.0 numa=8"},
	"hwloc/tesla-mlx4-v3.xml":        {"host name=mirage004 pci-gpus=3 pci-nics=1", "mlx4_0 address=0000:05:00.0", "0000:11:00.0 numa=1 socket=1"},

	"nccl-xml/aws-p4d.xml":                {"host pci-gpus=8 pci-nics=4 layout=usual", "0000:10:1b.0 kind=nic parent=ffff:ff:01.0 numa=0"},
	"nccl-xml/azure-ndv2.xml":             {"host pci-gpus=8 pci-nics=1 layout=flat", "0005:00:00.0 parent=cpu numa=1"},
	"nccl-xml/azure-ndv5.xml":             {"host pci-gpus=8 pci-nics=8 layout=usual", "0101:00:00.0 kind=nic parent=ffff:ff:01.0"},
	"nccl-xml/b200-sandbox-flat.xml":      {"host gpus=8 nics=13 layout=flat", "mlx5_5 address=0002:00:00.0 speed=400000", "gpu0 peers=,NV18,NV18,NV18,NV18,NV18,NV18,NV18"},
	"nccl-xml/nebius-h100-vm.xml":         {"host pci-gpus=8 nics=8 virtual=true layout=usual", "mlx5_4 address=0000:8c:00.0"},
	"nccl-xml/oci-h100.xml":               {"host gpus=8", "mlx5_1 address=0000:0c:00.0 speed=180000", "gpu0 peers=,NV18,NV18,NV18,NV18,NV18,NV18,NV18", "0000:0c:00.0 link=0x0/5x16"},
	"nccl-xml/rccl-16gcd-8nic.xml":        {"host gpus=16 nics=8", "gpu1 address=0000:51:00.0", "mlx5_0 address=0000:4b:00.0"},
	"nccl-xml/rccl-mi300x-cx7-switch.xml": {"host gpus=8 pci-nics=8", "0000:05:00.0 kind=switch id=15b3:1979", "gpu0 peers=,XGMI,XGMI,XGMI,XGMI,XGMI,XGMI,XGMI"},
	"nccl-xml/rccl-rome-nps4.xml":         {"host gpus=8 nics=1", "0000:e1:00.0 numa=4", "gpu0 address=0000:43:00.0"},

	"rdma/a100-active.ibstat.txt":             {"mlx5_0 firmware=22.35.2302", "port:mlx5_1 oper=up speed=200000 guid=0x6b9d7f2c99902a63"},
	"rdma/a100-active.ibstatus.txt":           {"port:mlx5_2 oper=up speed=200000 guid=0x00155dfffd3411ed"},
	"rdma/h100-some-down.ibstat.txt":          {"host nics=12", "port:mlx5_1 oper=up speed=100000", "port:mlx5_5 oper=down", "port:mlx5_11 oper=down"},
	"rdma/gke-pod.rdma-link.txt":              {"host nics=8", "port:gpu3rdma0 oper=up rdma=mlx5_3", "port:mlx5_7 oper=up"},
	"rdma/infiniband.rdma-link.txt":           {"host nics=1", "port:mlx5_0 oper=up"},
	"rdma/dgx-h100-shifted.ibdev2netdev.txt":  {"host nics=11", "mlx5_10 address=0000:dc:00.0 port=ibp220s0", "mlx5_2 address=0000:29:00.1"},
	"rdma/hgx-h100-column-t.ibdev2netdev.txt": {"host nics=12", "port:ibp26s0 oper=unknown rdma=mlx5_0", "port:enp27s0f0np0 oper=up"},

	"ascend/8npu-link-flaps.npu-info.txt": {
		"host gpus=8", "port:npu0 oper=down downs=2 changed=46323", "port:npu6 oper=up ip=[10.10.0.16/24] rx-errors=13 tx-errors=77 downs=1",
	},
	"ascend/910a-faults.npu-info.txt": {
		"host gpus=8 pci-gpus=8", "gpu0 address=0000:61:00.0 health=down", "port:npu1 ip=[192.161.201.10/24]",
		"port:npu0 oper=up fec=off present=false serial=V8BD6H25033 rx-low=0.1445", "lane:npu0/1 rx=0.0054 tx=1.3968",
	},
	"ascend/910b-a.npu-smi-topo.txt":       {"host gpus=8", "gpu0 port=npu0 peers=,HCCS,HCCS,HCCS,HCCS,HCCS,HCCS,HCCS"},
	"ascend/910b-b.npu-smi-topo.txt":       {"host gpus=8", "gpu7 peers=HCCS,HCCS,HCCS,HCCS,HCCS,HCCS,HCCS"},
	"ascend/910b.hccn-ip.txt":              {"port:npu3 ip=[10.20.11.24/24]"},
	"ascend/910b.hccn-lldp.txt":            {"neighbor:npu3 port=400GE1/1/20:2"},
	"ascend/910b.hccn-status.txt":          {"host gpus=1", "port:npu3 oper=up speed=200000"},
	"ascend/910b.hccn.conf":                {"host gpus=8", "gpu7 saved=10.20.11.18/24"},
	"ascend/910b3-8npu.hccn-ip.txt":        {"host gpus=8", "port:npu5 ip=[11.12.165.85/24]"},
	"ascend/910b3-8npu.hccn-lldp-grep.txt": {"neighbor:npu0 port=400GE1/1/5:1", "neighbor:npu7 port=400GE1/4/5:2"},
	"ascend/910b3.hccn-link.txt":           {"port:npu0 oper=up"},
	"ascend/910b3.hccn-net-health.txt":     {"gpu0 health=up"},
	"ascend/rank-table-8.json":             {"host ranks=8", "rank5 gpu=5 address=192.168.191.101 server=192.168.2.173"},
	"ascend/rank-table-16.json":            {"host ranks=16", "rank15 gpu=7 address=192.4.27.9 server=10.*.*.* #2"},

	"written/acs-redirect/alder-01.vvv.txt":              {"0000:22:04.0 acs=true", "0000:a2:04.0 acs=false", "0000:a0:02.0 acs=true parent=0000:a0"},
	"written/nic-names-differ/birch-01.topo.txt":         {"mlx5_1 to=[NODE,PIX,SYS,SYS]"},
	"written/nic-names-differ/birch-02.topo.txt":         {"mlx5_1 to=[NODE,PIX,SYS,SYS]"},
	"written/nic-names-differ/birch-03.topo.txt":         {"mlx5_3 to=[NODE,PIX,SYS,SYS]"},
	"written/nic-names-differ/birch-01.ibdev2netdev.txt": {"mlx5_1 port=enp60s0np0 address=0000:3c:00.0"},
	"written/nic-names-differ/birch-02.ibdev2netdev.txt": {"mlx5_1 port=enp60s0np0"},
	"written/nic-names-differ/birch-03.ibdev2netdev.txt": {"mlx5_3 port=enp60s0np0"},
}
