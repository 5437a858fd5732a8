package verify

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/job"
	"github.com/railcheck/railcheck/verify/report"
)

// Diagnose is Run for the paths of one job, whose hosts are named or else found in the snapshot's NCCL logs.
// The report's Job sorts the findings into layers, and its errors are the suspects. Selectors, waivers and the requirements
// of an acceptance do not apply, since a fault that was accepted still slows a job. It fails if no host is named anywhere.
func Diagnose(p *plan.Plan, s *snapshot.Snapshot, opts Options, hosts []string) (*report.Report, error) {
	opts = opts.forJob()
	f, j, err := prepareJob(p, s, opts, hosts)
	if err != nil {
		return nil, err
	}
	if err := checkProfile(f, opts.Profile); err != nil {
		return nil, err
	}
	out := j.Check(runChecks(f), health.Loads(f))
	applyStatuses(f, out)
	r := assemble(f, out, opts)
	addGaps(r, gapsInSoak(f, s, opts.SoakStart)...)
	judgeNetworks(r, f)
	r.Job = j.Present(r)
	r.Verdict = verdictOf(r)
	return r, nil
}

// JobScope lists the devices that Diagnose needs evidence of: the job's hosts, and the switches on its paths.
func JobScope(p *plan.Plan, s *snapshot.Snapshot, opts Options, hosts []string) ([]string, error) {
	f, _, err := prepareJob(p, s, opts.forJob(), hosts)
	if err != nil {
		return nil, err
	}
	return reportedNames(f), nil
}

func (o Options) forJob() Options {
	o.Only, o.Waivers, o.BringUp = nil, nil, false
	o.Profile.Acceptance, o.Profile.Require, o.Profile.Soak = false, nil, 0
	return o
}

func prepareJob(p *plan.Plan, s *snapshot.Snapshot, opts Options, hosts []string) (*fabric.Fabric, *job.Job, error) {
	if p == nil {
		return nil, nil, message.Error("cli.no-plan")
	}
	f, err := prepare(p, s, opts)
	if err != nil {
		return nil, nil, err
	}
	j, err := job.Find(f, hosts)
	if err != nil {
		return nil, nil, err
	}
	f.NarrowToJob(j.Hosts, j.Cables)
	return f, j, nil
}

// gapsInLogs says that Run leaves logs to Diagnose. The log inside the output of nccl-tests was not given for its own sake.
func gapsInLogs(f *fabric.Fabric) []report.NotChecked {
	isLog := func(r *snapshot.Reading) bool {
		return r.Fabric != nil && len(r.Fabric.Tests) == 0 && len(r.Fabric.NCCL)+len(r.Fabric.Kernel) > 0
	}
	if !slices.ContainsFunc(f.Evidence, isLog) {
		return nil
	}
	return []report.NotChecked{{Reason: "job-log", Message: message.New("diagnose.only-diagnose")}}
}
