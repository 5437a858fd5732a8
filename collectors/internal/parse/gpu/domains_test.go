package gpu

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// domainFacts reads a text as a saved file is read. It gives "unknown" where a part could not be read.
func domainFacts(t *testing.T, command, text string) string {
	t.Helper()
	in := fact.Input{Text: text, Command: command}
	for _, format := range Formats() {
		if !format.Recognise(in) {
			continue
		}
		readings, err := format.Parse(in)
		if err != nil || readings[0].Tables.Host.Failure.LosesFacts() {
			return "unknown"
		}
		return spellDomain(readings[0])
	}
	t.Fatal("no format knows the text")
	return ""
}

func spellDomain(r *snapshot.Reading) string {
	var words []string
	for _, g := range r.Host.NVLink {
		words = append(words, g.Cluster, g.Clique, g.Chassis, strings.Join(g.Faults, ","))
		if g.Tray != nil {
			words = append(words, fmt.Sprint("tray ", *g.Tray))
		}
	}
	for _, node := range r.Host.IMEX {
		words = append(words, fmt.Sprint(node))
	}
	for _, g := range r.Host.GPUs {
		if g.SuperPod != nil {
			words = append(words, g.Port, fmt.Sprint(*g.SuperPod))
		}
	}
	for _, port := range r.Ports {
		words = append(words, port.Name)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

const (
	someCluster = "0a0b0c0d-1111-2222-3333-444455556666"
	trayQuery   = `====NVSMI LOG====
Attached GPUs : 1
GPU 00000009:06:00.0
    Product Name : NVIDIA GB300
    Platform Info
        Chassis Serial Number : 555
        Tray Index : 12
    Fabric
        State : Completed
        Status : Success
        CliqueId : 4 [Deprecated]
        ClusterUUID : ` + someCluster + `
        Health
            Bandwidth : Full
    Other Block
        Status : Disabled
`
	imexOutput = `Nodes:
Node #0   - 192.0.2.1   - READY - Version: 570.1 - Hostname: t1
Node #1   * 192.0.2.2 * - UNAVAILABLE - Version:  - Hostname: t2

 Nodes From\To  0   1
       0        C  *N*
       1        I   I
Domain State: DEGRADED
`
	podReply = "\tSDID : 8716291\n\tSuper Pod Size : 48\n\tSuper Pod ID : 6\n\tServer Index : 2\n"
)

func TestDomainEvidence(t *testing.T) {
	with := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	var switchdev strings.Builder
	for port := range 72 {
		fmt.Fprintf(&switchdev, "link rdma_rail0/%d state DOWN physical_state DISABLED\n", port+1)
	}
	tests := map[string]struct{ command, text, want string }{
		"a tray":          {"", trayQuery, someCluster + " 4 555 tray 12"},
		"without indents": {"", with(trayQuery, "    ", ""), someCluster + " 4 555 tray 12"},
		"degraded":        {"", with(trayQuery, "Full", "Degraded"), someCluster + " 4 555 Bandwidth: Degraded tray 12"},
		"not started":     {"", with(trayQuery, "Completed", "Not Started"), "555 State: Not Started tray 12"},
		"in no rack":      {"", with(trayQuery, someCluster, "00000000-0000-0000-0000-000000000000", ": 555", ": N/A"), ""},
		"a renamed key":   {"", with(trayQuery, "CliqueId", "Partition"), "unknown"},
		"a renamed block": {"", with(trayQuery, "Fabric", "NVLink Mesh"), "unknown"},
		"no UUID":         {"", with(trayQuery, someCluster, "see below"), "unknown"},
		"a query": {
			"", "fabric.state, fabric.status, fabric.cliqueId, fabric.clusterUuid\nCompleted, Success, 4, " + someCluster + "\n", someCluster + " 4",
		},
		"IMEX":              {"", imexOutput, "{192.0.2.1 t1 false READY 570.1 C N} {192.0.2.2 t2 true UNAVAILABLE I I}"},
		"IMEX, other codes": {"", with(imexOutput, "I   I", "?   ?"), "unknown"},
		"a super pod":       {"npu-smi info -t spod-info -i 2 -c 1", podReply, "npu5 {6 2 8716291}"},
		"without a command": {"", podReply, "npu3 {6 2 8716291}"},
		"a renamed pod key": {"", with(podReply, "SDID", "Device"), "unknown"},
		"representors":      {"", switchdev.String(), "rdma_rail0"},
		"planes by rdma link": {
			"", "link mlx5_0/1 state ACTIVE physical_state LINK_UP\nlink smi0/2 state ACTIVE physical_state LINK_UP\n", "mlx5_0",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, domainFacts(t, test.command, test.text)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRealDomainEvidence(t *testing.T) {
	const cluster = "00000001-0000-0000-0000-000000000001"
	for file, want := range map[string]string{
		"gb200.smi-q.xml":     cluster + " 2 1820000000001 tray 4",
		"vr-nvl72.smi-q.txt":  cluster + " 65534 1820000000001 tray 3",
		"gb300-ib.ibstat.txt": "mlx5_0 mlx5_1 mlx5_2 mlx5_3 mlx5_4 mlx5_5",
	} {
		text, err := os.ReadFile(filepath.Join(facttest.CorpusFolder(t), "domains", file))
		if err != nil {
			t.Fatal(err)
		}
		if got := domainFacts(t, "", string(text)); got != want {
			t.Errorf("%s gives %q, want %q", file, got, want)
		}
	}
}
