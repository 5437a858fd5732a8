package gpu

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

// fixture is a text in one format, and what it should give.
type fixture struct {
	name, format, text string
	wants              []string
}

// fixtures reads files that are named "format/case", each of which ends with lines that start "=> ".
func fixtures(t testing.TB) []fixture {
	archive, err := txtar.ParseFile("testdata/dumps.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var all []fixture
	for _, file := range archive.Files {
		format, _, _ := strings.Cut(file.Name, "/")
		parts := strings.Split(strings.TrimSuffix(string(file.Data), "\n"), "\n=> ")
		all = append(all, fixture{file.Name, format, parts[0] + "\n", parts[1:]})
	}
	return all
}

func TestEachLayoutIsRecognisedAndRead(t *testing.T) {
	all := fixtures(t)
	for _, f := range all {
		t.Run(f.name, func(t *testing.T) {
			in := fact.Input{Text: f.text}
			if name, _, _ := facttest.Parse(Formats(), in); name != f.format {
				t.Fatalf("recognised as %q", name)
			}
			expect(t, in, f.wants...)
		})
	}
	for _, r := range Formats() {
		if !slices.ContainsFunc(all, func(f fixture) bool { return f.format == r.Name }) {
			t.Errorf("%s has no fixture", r.Name)
		}
	}
}

// A file may end anywhere. It may then give fewer facts, but no value that the whole file does not give.
func TestACutFileGivesNoWrongValue(t *testing.T) {
	// These are lists that grow, or follow from what was not read.
	derived := func(fact string) bool {
		key, _, _ := strings.Cut(fact, "=")
		return slices.Contains([]string{"parent", "peers", "to", "kind", "link"}, key) || fact == "oper=unknown" ||
			fact == "vf=false"
	}
	for _, f := range fixtures(t) {
		whole, err := parse(fact.Input{Text: f.text})
		if err != nil {
			continue
		}
		known := map[string][]string{}
		for line := range strings.Lines(facts(whole)) {
			known[strings.Fields(line)[0]] = strings.Fields(line)
		}
		for end := range len(f.text) {
			part, err := parse(fact.Input{Text: f.text[:end]})
			if err != nil {
				continue
			}
			for line := range strings.Lines(facts(part)) {
				fields := strings.Fields(line)
				all, listed := known[fields[0]]
				invented := func(fact string) bool { return !derived(fact) && !slices.Contains(all, fact) }
				if listed && fields[0] != "host" && slices.ContainsFunc(fields, invented) {
					t.Fatalf("%s cut after %q gave %s", f.name, f.text[max(0, end-20):end], line)
				}
			}
		}
	}
}

func fuzz(f *testing.F, names ...string) {
	for _, seed := range fixtures(f) {
		if slices.Contains(names, seed.format) {
			f.Add(seed.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range Formats() {
			if !slices.Contains(names, r.Name) {
				continue
			}
			r.Recognise(fact.Input{Text: text})
			readings, err := r.Parse(fact.Input{Text: text})
			if err != nil {
				continue
			}
			if _, err := json.Marshal(readings); err != nil {
				t.Errorf("%s gave what no snapshot can hold: %v", r.Name, err)
			}
			if h := readings[0].Host; h != nil && (len(h.GPUs) > maxGPUs || len(h.NICs) > maxNICs) {
				t.Errorf("%s gave %d GPUs and %d NICs", r.Name, len(h.GPUs), len(h.NICs))
			}
		}
	})
}

func FuzzSysfs(f *testing.F)         { fuzz(f, "sysfs-pci") }
func FuzzHwloc(f *testing.F)         { fuzz(f, "hwloc-xml") }
func FuzzNCCL(f *testing.F)          { fuzz(f, "nccl-xml") }
func FuzzNvidiaXML(f *testing.F)     { fuzz(f, "nvidia-smi-xml") }
func FuzzNvidiaQuery(f *testing.F)   { fuzz(f, "nvidia-smi-q") }
func FuzzNvidiaCSV(f *testing.F)     { fuzz(f, "nvidia-smi-csv") }
func FuzzMatrix(f *testing.F)        { fuzz(f, "nvidia-smi-topo", "npu-smi-topo") }
func FuzzROCm(f *testing.F)          { fuzz(f, "rocm-smi") }
func FuzzLspci(f *testing.F)         { fuzz(f, "lspci") }
func FuzzLspciTree(f *testing.F)     { fuzz(f, "lspci-tree") }
func FuzzIbdev2netdev(f *testing.F)  { fuzz(f, "ibdev2netdev") }
func FuzzIbstat(f *testing.F)        { fuzz(f, "ibstat") }
func FuzzRDMALink(f *testing.F)      { fuzz(f, "rdma-link") }
func FuzzRDMAStatistic(f *testing.F) { fuzz(f, "rdma-statistic") }
func FuzzNPUInfo(f *testing.F)       { fuzz(f, "npu-smi") }
func FuzzHCCN(f *testing.F)          { fuzz(f, "hccn-tool") }
func FuzzHCCNConf(f *testing.F)      { fuzz(f, "hccn-conf") }
func FuzzRankTable(f *testing.F)     { fuzz(f, rankTable.Name) }

func TestARankTableIsNoDevice(t *testing.T) {
	r, err := parse(fact.Input{Text: `{"server_list": [{"server_id": "atlas01", "device": [{"device_id": "0", "rank_id": "0"}]}]}`})
	if err != nil || r.Host != nil || r.Fabric == nil || len(r.Fabric.Ranks) != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestADumpPastALimitIsRefused(t *testing.T) {
	cards := func(count int, class string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, `<pci busid="%04x:%02x:00.0" class="%s" vendor="0x10de"/>`, i/256, i%256, class)
		}
		return `<system version="1"><cpu numaid="0">` + text.String() + "</cpu></system>"
	}
	nccl := layout{read: readNCCL, fillsFile: true}
	for want, text := range map[string]string{
		"256 GPUs":             cards(maxGPUs+1, "0x030200"),
		"16,384 PCI functions": cards(maxFunctions+1, "0x020700"),
		"1,000,000 tags":       "<system>" + strings.Repeat("<a>", maxXMLTags),
	} {
		if _, err := nccl.parse(fact.Input{Text: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestADumpThatStopsBeforeWhatItNeedsIsCut(t *testing.T) {
	const (
		table  = "\tGPU0\tNIC0\tCPU Affinity\nGPU0\t X \tPIX\t0-7\nNIC0\tPIX\t X \n"
		legend = "\nLegend:\n\n  X    = Self\n"
		gpu    = "0000:21:00.0 3D controller: NVIDIA Corporation GH100 (rev a1)\n"
		detail = "\tCapabilities: [60] Express (v2) Endpoint, MSI 00\n\n"
		nic    = "0000:22:00.0 Ethernet controller: Mellanox Technologies MT2910"
	)
	for text, want := range map[string]bool{
		table: false, table + legend: true, table + legend + "\nNIC Legend:\n\n  NIC0: mlx5_4\n": false,
		gpu + nic: false, gpu + detail + nic: true,
	} {
		_, readings, err := facttest.Parse(Formats(), fact.Input{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		if got := readings[0].Tables.Host.Failure.LosesFacts(); got != want {
			t.Errorf("%q: cut is %v, want %v", text, got, want)
		}
	}
}
