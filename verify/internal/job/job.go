// Package job diagnoses one training job. It finds the cables that the job's traffic crosses, judges its NCCL and kernel
// logs, and sorts the findings of all checks into layers, with each symptom under its cause.
package job

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Job is a job in a fabric. Call Find, narrow the fabric to its Hosts and Cables, and then call Check and Present.
type Job struct {
	// Hosts are in order of name. Cables are those that traffic between them may cross.
	Hosts  []*fabric.Device
	Cables map[*fabric.Cable]bool

	f       *fabric.Fabric
	net     *routes.Network
	members map[*fabric.Device]bool
	unknown []string
	// gpuNetworks are the networks that the GPUs use, and nics each host's ports on them.
	gpuNetworks map[string][]int
	nics        map[*fabric.Device][]*routes.NIC

	// nccl and kernel hold the logs by host. unplaced names the kernel logs whose host is not known.
	nccl     map[*fabric.Device]*snapshot.NCCLHost
	kernel   map[*fabric.Device][]snapshot.KernelEvent
	unplaced []string
	sends    []failedSend
	loads    map[*fabric.Port]check.Load

	out    check.Outcome
	result report.Job
	// resultNotes are the lines of the last layer.
	resultNotes []plan.Text
	// causes gives the id of each symptom's cause, by the symptom's id.
	causes map[string]string
}

// Find finds a job's hosts and paths. With no names, its hosts are those of the NCCL logs, else those of nccl-tests.
func Find(f *fabric.Fabric, names []string) (*Job, error) {
	j := &Job{f: f, members: map[*fabric.Device]bool{}}
	j.gpuNetworks = gpuNetworks(f)
	j.readLogs()
	fromLogs := len(names) == 0
	if fromLogs {
		names = hostsInEvidence(f)
	}
	if len(names) == 0 {
		return nil, message.Error("diagnose.no-hosts")
	}
	for _, name := range names {
		if d := j.host(name); d != nil {
			j.members[d] = true
		} else {
			j.unknown = append(j.unknown, name)
		}
	}
	j.readFailedSends()
	for _, send := range j.sends {
		// A host that hangs may have written nothing.
		if fromLogs && send.to.host != nil {
			j.members[send.to.host] = true
		}
	}
	slices.SortFunc(j.unknown, portname.Compare)
	j.unknown = slices.Compact(j.unknown)
	j.Hosts = slices.SortedFunc(maps.Keys(j.members), func(a, b *fabric.Device) int { return portname.Compare(a.Name, b.Name) })
	j.findPaths()
	return j, nil
}

// host is the planned host of a name, or nil.
func (j *Job) host(name string) *fabric.Device {
	if d := j.f.Named(name); d != nil && d.Planned != nil && d.Tier() == 0 {
		return d
	}
	return nil
}

func hostsInEvidence(f *fabric.Fabric) []string {
	var logged, tested []string
	for _, r := range f.Evidence {
		if r.Fabric == nil {
			continue
		}
		for _, h := range r.Fabric.NCCL {
			logged = append(logged, h.Host)
		}
		for _, test := range r.Fabric.Tests {
			if test.Collective != nil {
				tested = append(tested, test.Collective.Hosts...)
			}
		}
	}
	if len(logged) > 0 {
		return logged
	}
	return tested
}

// readLogs gathers the logs by host, in an order that the order of arguments does not change.
func (j *Job) readLogs() {
	j.nccl, j.kernel = map[*fabric.Device]*snapshot.NCCLHost{}, map[*fabric.Device][]snapshot.KernelEvent{}
	readings := slices.DeleteFunc(slices.Clone(j.f.Evidence), func(r *snapshot.Reading) bool { return r.Fabric == nil })
	slices.SortStableFunc(readings, func(a, b *snapshot.Reading) int { return cmp.Compare(a.Source.Location, b.Source.Location) })
	for _, r := range readings {
		for _, log := range r.Fabric.NCCL {
			if d := j.host(log.Host); d != nil {
				j.nccl[d] = mergeNCCL(j.nccl[d], log)
			}
		}
		for _, log := range r.Fabric.Kernel {
			d := j.f.Named(log.Host)
			if d == nil && len(r.Fabric.Kernel) == 1 {
				d = cmp.Or(j.f.Named(r.FiledAs), j.f.Named(r.Folder))
			}
			if d == nil {
				j.unplaced = append(j.unplaced, r.Source.Location)
			} else {
				j.kernel[d] = append(j.kernel[d], log.Events...)
			}
		}
	}
	j.unplaced = slices.Compact(j.unplaced)
}

// Check adds the findings of the logs and of the ports' loads to those of the other checks, and keeps what is on the
// job's paths. A symptom of another finding is left with the severity Info, and has no job of its own.
func (j *Job) Check(earlier check.Outcome, loads map[*fabric.Port]check.Load) check.Outcome {
	j.out, j.loads = earlier, loads
	j.out.Findings = slices.DeleteFunc(j.out.Findings, func(f report.Finding) bool { return !j.isOnPaths(&f) || isJudgedAgain(&f) })
	j.suspectOddHosts()
	j.checkKernelLogs()
	j.checkNCCLSetUp()
	j.checkFailedSends()
	j.checkRetransmits()
	j.checkUplinkLoads()
	j.checkResult()
	j.addGaps()
	j.foldSymptoms()
	return j.out
}

// isOnPaths leaves out what the other checks say of the job's devices, but of another of their ports.
func (j *Job) isOnPaths(f *report.Finding) bool {
	d := j.f.Named(f.Device)
	if len(f.Cables) > 0 || d == nil {
		return true
	}
	if p := d.Port(f.Port); p != nil && p.Cable != nil {
		return j.Cables[p.Cable]
	}
	return d.IsReported()
}

// suspectOddHosts makes a suspect of a host that is unlike most others of the job, since the slowest host sets the pace.
func (j *Job) suspectOddHosts() {
	for i := range j.out.Findings {
		f := &j.out.Findings[i]
		if f.Kind == report.KindHostOutlier && f.Severity == report.Warning && 2*max(len(f.Devices), 1) < len(j.Hosts) {
			f.Severity = report.Error
		}
	}
}

func (j *Job) add(findings ...report.Finding) { j.out.Findings = append(j.out.Findings, findings...) }

func (j *Job) addGaps() {
	gap := func(reason string, required bool, names []string) {
		if len(names) > 0 {
			text := message.New("diagnose.gap-"+reason, "count", len(names), "names", words.SomeOf(names))
			j.out.NotChecked = append(j.out.NotChecked, report.NotChecked{
				Reason: reason, About: report.SubjectOf(names...), Message: text, Required: required,
			})
		}
	}
	gap("unknown-host", true, j.unknown)
	gap("no-path", true, fabric.NamesOf(j.hostsWhere(func(d *fabric.Device) bool { return !slices.ContainsFunc(d.Ports, j.isCrossed) })))
	gap("unplaced-log", true, j.unplaced)
	var others []string
	for d := range j.nccl {
		if !j.members[d] {
			others = append(others, d.Name)
		}
	}
	slices.SortFunc(others, portname.Compare)
	gap("other-job", false, others)
}

func (j *Job) isCrossed(p *fabric.Port) bool { return j.Cables[p.Cable] }

func (j *Job) hostsWhere(holds func(*fabric.Device) bool) []*fabric.Device {
	return slices.DeleteFunc(slices.Clone(j.Hosts), func(d *fabric.Device) bool { return !holds(d) })
}
