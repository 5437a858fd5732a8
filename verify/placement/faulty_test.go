package placement_test

import (
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

func faultyNames(t *testing.T, r *report.Report) []string {
	hosts, err := placement.FaultyHosts(r)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, host := range hosts {
		names = append(names, host.Name)
	}
	return names
}

func TestFaultyHosts(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*testhall.Hall)
		want   []string
	}{
		"healthy":            {func(*testhall.Hall) {}, nil},
		"a compute cable":    {func(h *testhall.Hall) { h.Unplug("gpu12:rail1") }, []string{"gpu12"}},
		"a management cable": {func(h *testhall.Hall) { h.Unplug("gpu12:bmc") }, nil},
		"an uplink":          {func(h *testhall.Hall) { h.Unplug("leaf10:swp33") }, nil},
		"a dead spine":       {func(h *testhall.Hall) { h.PowerOff("spine1") }, nil},
		"a dead leaf":        {func(h *testhall.Hall) { h.PowerOff("leaf21") }, []string{"gpu21", "gpu22", "gpu23"}},
		"a dead host":        {func(h *testhall.Hall) { h.PowerOff("gpu23") }, []string{"gpu23"}},
		"a swap":             {func(h *testhall.Hall) { h.Swap("leaf10:swp1", "leaf20:swp2") }, []string{"gpu11", "gpu22"}},
	} {
		h := unitsHall(2, 3, 4)
		test.change(h)
		testhall.WantLines(t, name, faultyNames(t, h.Run(t, verify.Options{})), test.want...)
	}

	r := unitsHall(1, 3, 2).Run(t, verify.Options{})
	r.Findings = []report.Finding{
		{Kind: report.KindMissingGPU, Severity: report.Error, Device: "gpu11"},
		{Kind: report.KindMissingGPU, Severity: report.Error, Device: "gpu12", Waived: true},
		{Kind: report.KindACS, Severity: report.Warning, Device: "gpu13"},
	}
	testhall.WantLines(t, "inside hosts", faultyNames(t, r), "gpu11")
}

func TestThePlannedGroupSizeIgnoresTheEvidence(t *testing.T) {
	h := unitsHall(2, 3, 2)
	h.PowerOff("gpu11")
	h.PowerOff("gpu21")
	if size := topologyOf(t, h.Run(t, verify.Options{}), placement.Options{}).PlannedGroupSize; size != 3 {
		t.Errorf("got %d, want 3", size)
	}
}
