package health

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// action is what cures a symptom. Of those for the crew, a later one is the more specific, and comes first in a job.
type action uint8

const (
	noAction action = iota
	reseat
	cleanOrReplace
	replaceCable
	clean
	cool
	replaceModule
	setSpeed
	setFEC
	setMTU
	rejoinLAG
	setPFC
	setECN
	activate
	findLoss
	findRestarts
)

var actions = [...]struct {
	pattern string
	owner   report.Owner
}{
	reseat:         {"reseat", report.Crew},
	cleanOrReplace: {"clean-or-replace", report.Crew},
	replaceCable:   {"replace-cable", report.Crew},
	clean:          {"clean", report.Crew},
	cool:           {"cool", report.Crew},
	replaceModule:  {"replace-module", report.Crew},
	setSpeed:       {"set-speed", report.Network},
	setFEC:         {"set-fec", report.Network},
	setMTU:         {"set-mtu", report.Network},
	rejoinLAG:      {"rejoin-lag", report.Network},
	setPFC:         {"set-pfc", report.Network},
	setECN:         {"set-ecn", report.Network},
	activate:       {"activate", report.Network},
	findLoss:       {"find-loss", report.Network},
	findRestarts:   {"restarting", report.Network},
}

// remedy is an action at a port, and the setting that it should leave there.
type remedy struct {
	action  action
	at      *fabric.Port
	setting string
}

// needsJob is false for a warning: nobody is sent up a ladder for one.
func (s *symptom) needsJob() bool { return s.severity == report.Error && s.remedy.action != noAction }

// linkJobs gathers the jobs of all links. One setting that is wrong on many ports of a device is one job.
type linkJobs struct {
	byHand   []report.Fix
	settings []*settingJob
	index    map[settingKey]*settingJob
}

type settingKey struct {
	dev     *fabric.Device
	action  action
	setting string
}

type settingJob struct {
	settingKey
	ports    []string
	findings []report.Finding
	// restart is set for the job of a device that restarts.
	restart *restart
}

func (j *linkJobs) add(l *link, findings []report.Finding) {
	var (
		remedies []remedy
		// cleared are the findings that need the job. The reasons also have the warnings that it sees to on the way.
		cleared, reasons []report.Finding
	)
	misconfigured := slices.ContainsFunc(l.symptoms, func(s symptom) bool { return s.needsJob() && s.remedy.action == setFEC })
	for _, finding := range findings {
		byHand, earlier := false, len(remedies)
		for _, s := range l.symptoms {
			switch {
			case s.kind != finding.Kind || s.remedy.action == noAction:
			case actions[s.remedy.action].owner == report.Network:
				if s.needsJob() {
					j.addSetting(l, s.remedy, finding)
				}
			// A link without its FEC makes errors that no cleaning cures.
			case misconfigured && s.kind != report.KindOptics && s.kind != report.KindModule:
			default:
				byHand = byHand || s.needsJob()
				remedies = append(remedies, s.remedy)
			}
		}
		if byHand {
			cleared = append(cleared, finding)
		}
		if len(remedies) > earlier {
			reasons = append(reasons, finding)
		}
	}
	if len(cleared) > 0 {
		j.byHand = append(j.byHand, handJob(distinct(remedies), check.Messages(reasons), cleared))
	}
}

// isForModule tells the actions that are done at one end from those that are done to the whole cable.
func (a action) isForModule() bool { return a == cool || a == replaceModule }

// covers reports whether doing a remedy leaves nothing of another to do.
func (r remedy) covers(other remedy) bool {
	switch {
	case r.action == other.action:
		return r.at == other.at || !r.action.isForModule()
	case other.action == reseat:
		return !r.action.isForModule()
	case r.action == replaceModule && other.action == clean:
		return other.at == r.at.Peer // a failing laser is why the far end gets little light
	}
	return r.action == clean && other.action == cleanOrReplace
}

// distinct lists each remedy once, the most specific first.
func distinct(remedies []remedy) []remedy {
	slices.SortStableFunc(remedies, func(a, b remedy) int { return int(b.action) - int(a.action) })
	var kept []remedy
	for _, r := range remedies {
		if !slices.ContainsFunc(kept, func(earlier remedy) bool { return earlier.covers(r) }) {
			kept = append(kept, r)
		}
	}
	return kept
}

// handJob is the one job for a link, with each of its remedies. The first gives its pattern and its place.
func handJob(remedies []remedy, why plan.Text, findings []report.Finding) report.Fix {
	first := remedies[0]
	tasks := task(first.action, first.setting)
	for _, r := range remedies[1:] {
		next := task(r.action, r.setting)
		if r.action.isForModule() && r.at != first.at {
			next = message.New("link.at-port", "port", r.at.Device.Place()+" "+r.at.Label(), "task", next)
		}
		tasks = message.New("link.also", "first", tasks, "next", next)
	}
	what := message.New("link.job", "device", first.at.Device.Place(), "ports", first.at.Label(), "task", tasks)
	return check.Fix(actions[first.action].pattern, report.Crew, first.at.Device, what, why, findings...)
}

func task(a action, setting string) plan.Text {
	return message.New("link.task-"+actions[a].pattern, "setting", setting)
}

func (j *linkJobs) addSetting(l *link, r remedy, finding report.Finding) {
	key := settingKey{r.at.Device, r.action, r.setting}
	job := j.index[key]
	if job == nil {
		if j.index == nil {
			j.index = map[settingKey]*settingJob{}
		}
		job = &settingJob{settingKey: key}
		if r.action == findRestarts {
			job.restart = l.restart()
		}
		j.index[key] = job
		j.settings = append(j.settings, job)
	}
	job.ports = append(job.ports, r.at.OwnName())
	if len(job.findings) == 0 || job.findings[len(job.findings)-1].ID != finding.ID {
		job.findings = append(job.findings, finding)
	}
}

func (j *linkJobs) list() []report.Fix {
	fixes := j.byHand
	for _, job := range j.settings {
		fixes = append(fixes, job.fix())
	}
	return fixes
}

func (job *settingJob) fix() report.Fix {
	pattern := actions[job.action].pattern
	if r := job.restart; r != nil {
		what := message.New("link.job-restarting", "place", job.dev.Place(), "count", r.usual.count)
		fix := check.Fix(pattern, report.Network, job.dev, what, r.text(), job.findings...)
		fix.ID = pattern + "@" + job.dev.Name
		return fix
	}
	ports := slices.Compact(job.ports)
	what := message.New("link.job", "device", job.dev.Place(), "ports", ports, "task", task(job.action, job.setting))
	fix := check.Fix(pattern, report.Network, job.dev, what, check.Reasons(job.findings), job.findings...)
	// Both ends of one cable may need a job each.
	fix.ID = pattern + "@" + job.dev.Name + ":" + ports[0]
	return fix
}
