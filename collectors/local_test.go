//go:build linux

package collectors_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
)

// install puts scripts in front of this machine's own tools, so that none of its daemons or cards is asked.
func install(t *testing.T, programs map[string]string) {
	bin := t.TempDir()
	for _, name := range strings.Fields("lldpctl lldpcli ip ethtool mlxlink lspci nvidia-smi rocm-smi npu-smi ibnetdiscover ibqueryerrors") {
		script, given := programs[name]
		if !given {
			script = "echo 'sh: " + name + ": not found' >&2; exit 127"
		}
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
}

func TestLocalTakesLLDPDsNeighboursAndKeepsTheReplies(t *testing.T) {
	install(t, map[string]string{"lldpctl": "echo '" + transporttest.OneNeighbour + "'", "ip": "echo '" + transporttest.OnePort + "'"})
	var log string
	readings, err := collectors.CollectLocal(t.Context(), collectors.LocalOptions{
		Device: "gpu07", Raw: func(_, name string, data []byte) { log = transporttest.WriteFile(t, name, string(data)) },
	})
	if err != nil {
		t.Fatal(err)
	}
	if r := readings[0]; len(readings) != 1 || r.FiledAs != "gpu07" || r.Source.Kind != snapshot.FromLocal || len(r.Neighbors) != 1 || r.Time.IsZero() {
		t.Errorf("got %d readings, the first %+v", len(readings), r)
	}
	replayed, err := collectors.ReadFiles(t.Context(), []string{log}, collectors.FileOptions{})
	if err != nil || !slices.ContainsFunc(replayed.Readings, func(r *snapshot.Reading) bool { return len(r.Neighbors) == 1 }) {
		t.Errorf("the log does not give the neighbour again: %v", err)
	}
}

func TestLocalSweepsASubnetWithTheRealTools(t *testing.T) {
	transporttest.Slow(t)
	p, err := generate.Plan(generate.Spec{Hosts: 4, Rails: 2, Compute: generate.NetworkSpec{Names: generate.NameSpec{HostPorts: []string{"mlx5_0", "mlx5_1"}}}})
	if err != nil {
		t.Fatal(err)
	}
	for i := range p.Links {
		p.Links[i].SpeedMbps = 0 // ibsim's links are all SDR
	}
	install(t, startSubnet(t, ibsimNet(t, p, p.Links), ""))
	readings, err := collectors.CollectLocal(t.Context(), collectors.LocalOptions{Device: "admin01", Adapters: []string{"ibsim0"}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := verify.Run(p, &snapshot.Snapshot{Readings: readings}, verify.Options{})
	if err != nil || report.Summary.OK != len(p.Links) {
		t.Errorf("%+v, %v", report.Summary, err)
	}
}

func TestAFailedLocalSweepKeepsTheHost(t *testing.T) {
	install(t, nil)
	readings, err := collectors.CollectLocal(t.Context(), collectors.LocalOptions{Device: "gpu07", Adapters: []string{"mlx5_0"}})
	if err != nil || len(readings) != 2 || readings[0].Failure != nil || readings[1].FiledAs != "gpu07:mlx5_0" {
		t.Fatalf("got %+v, %v", readings, err)
	}
	if !readings[1].OfFabric() || readings[0].OfFabric() {
		t.Error("only the failed sweep is about the fabric")
	}
	transporttest.WantFailure(t, readings[1].Failure, snapshot.CauseUnavailable, "infiniband-diags")
}
