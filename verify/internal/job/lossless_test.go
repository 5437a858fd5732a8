package job_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestDropsFoldIntoTheirLosslessCause(t *testing.T) {
	const priority = 3
	const withoutPFC = "lossless leaf10 swp1"
	for name, c := range map[string]struct {
		lacksPFC, storm, drops string
		suspects               []string
	}{
		"healthy":                         {},
		"drops with no cause":             {drops: "leaf10:swp2", suspects: []string{"lossless-drops leaf10 swp2"}},
		"a switch drops, and lacks PFC":   {lacksPFC: "leaf10:swp1", drops: "leaf10:swp2", suspects: []string{withoutPFC + " +lossless-drops"}},
		"a switch drops, and has a storm": {storm: "leaf10:swp1", drops: "leaf10:swp2", suspects: []string{"pause-storm leaf10 swp1 +lossless-drops"}},
		"another switch drops": {
			lacksPFC: "leaf10:swp1", drops: "leaf11:swp2", suspects: []string{withoutPFC, "lossless-drops leaf11 swp2"},
		},
		"both are off the job's paths": {lacksPFC: "leaf30:swp1", drops: "leaf30:swp2"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHall()
			on := &snapshot.Feature{On: true, Priorities: []int{priority}}
			h.counted(func(port string, counters *snapshot.Counters) {
				counters.Queues = &snapshot.QueueCounters{RxDrops: snapshot.QueueCounts{{Queue: priority, Count: testhall.Count(0)}}}
				if port == c.drops {
					counters.Queues.RxDrops[0].Count = testhall.Count(5000)
				}
				if port == c.storm {
					counters.Queues.Stormed = on
				}
			})
			for _, r := range h.before.Readings {
				for _, p := range r.Ports {
					p.Counters.Queues = &snapshot.QueueCounters{RxDrops: snapshot.QueueCounts{{Queue: priority, Count: testhall.Count(0)}}}
				}
			}
			for _, r := range h.Snapshot().Readings {
				for i := range r.Ports {
					r.Ports[i].Detail = &snapshot.PortDetail{PFC: on}
					if r.Name+":"+r.Ports[i].Name == c.lacksPFC {
						r.Ports[i].Detail.PFC = &snapshot.Feature{}
					}
				}
			}
			opts := verify.Options{Baseline: h.before, Profile: report.Profile{RoCE: []report.RoCE{{DSCP: 26, Priority: priority}}}}
			r, err := verify.Diagnose(h.Plan, h.Snapshot(), opts, strings.Fields("gpu1 gpu2 gpu3 gpu4"))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, line := range suspectsOf(r) {
				_, withoutLayer, _ := strings.Cut(line, " ")
				got = append(got, withoutLayer)
			}
			slices.Sort(got)
			if !slices.Equal(got, c.suspects) || len(r.Fixes) != len(c.suspects) {
				t.Errorf("the suspects are %q with %d jobs, want %q", got, len(r.Fixes), c.suspects)
			}
		})
	}
}
