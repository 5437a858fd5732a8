package fabric_test

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestLegsAsCutSheetsWriteThem(t *testing.T) {
	for _, typed := range []string{"3/1/1 3/1/2", "3/1/1 3/2/1", "3/1 3/2", "swp3/0 swp3/1", "3:1 3:2", "swp3_s0 swp3-s1"} {
		for _, unread := range [][]string{nil, {"leaf1"}} {
			if unread != nil && strings.Contains(typed, "3/2/1") {
				continue // only the switch can say how many legs its first group has
			}
			h := testhall.New("gpu1:eth0 leaf1:swp3s0", "gpu2:eth0 leaf1:swp3s1")
			h.Unread(unread...)
			right := h.Snapshot()
			first, second, _ := strings.Cut(typed, " ")
			h.Plan.Links[0].Z.Port, h.Plan.Links[1].Z.Port = first, second
			if r := testhall.MustRun(t, h.Plan, right, verify.Options{}); r.Summary.OK != 2 {
				t.Errorf("%s, %v unread: %v", typed, unread, testhall.NotOK(r))
			}
			h.Plan.Links[0].Z.Port, h.Plan.Links[1].Z.Port = second, first
			if r := testhall.MustRun(t, h.Plan, right, verify.Options{}); r.Summary.Miswired != 2 {
				t.Errorf("%s swapped, %v unread: %v", typed, unread, testhall.NotOK(r))
			}
		}
	}
}
