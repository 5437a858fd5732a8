package cabling_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestPortNaming(t *testing.T) {
	const check = "port-naming: gpu1: check the port naming on one host first. " +
		"If its cables are in the right ports, add the aliases to the site file and move nothing."
	t.Run("names that the hosts lack", func(t *testing.T) {
		r := testhall.NICHall().Run(t, verify.Options{})
		testhall.WantLines(t, "jobs", testhall.JobLines(r), check)
		if why := r.Findings[0].Message.String(); r.Verdict != report.Incomplete || !strings.Contains(why, "NIC0 = ens0, NIC1 = ens1") {
			t.Errorf("%s: %s", r.Verdict, why)
		}
	})
	crossed := func(hosts int) *report.Report {
		h := testhall.RailHall(10, 4, 1)
		for n := 1; n <= hosts; n++ {
			h.Swap(fmt.Sprintf("gpu%d:rail1", n), fmt.Sprintf("gpu%d:rail2", n))
		}
		return h.Run(t, verify.Options{})
	}
	t.Run("nearly all hosts alike", func(t *testing.T) {
		r := crossed(9)
		testhall.WantLines(t, "findings", testhall.FindingLines(r), "port-naming gpu1")
		testhall.WantLines(t, "jobs", testhall.JobLines(r), check)
		if why := r.Findings[0].Message.String(); r.Verdict != report.Fail || !strings.Contains(why, "rail1 = rail2, rail2 = rail1") {
			t.Errorf("%s: %s", r.Verdict, why)
		}
	})
	t.Run("half of them are mistakes", func(t *testing.T) {
		if r := crossed(5); len(r.Fixes) != 5 || r.Fixes[0].Pattern != "swap" {
			t.Error(testhall.JobLines(r))
		}
	})
}
