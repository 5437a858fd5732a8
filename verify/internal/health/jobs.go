package health

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// action is what cures a symptom. Of those for the crew, a later one is the more specific and takes an earlier one's place.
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
}

func (j *linkJobs) add(l *link, findings []report.Finding) {
	var (
		best   remedy
		manual []report.Finding
	)
	misconfigured := slices.ContainsFunc(l.symptoms, func(s symptom) bool { return s.needsJob() && s.remedy.action == setFEC })
	for _, finding := range findings {
		byHand := false
		for _, s := range l.symptoms {
			switch {
			case s.kind != finding.Kind || s.remedy.action == noAction:
			case actions[s.remedy.action].owner == report.Network:
				if s.needsJob() {
					j.addSetting(s.remedy, finding)
				}
			// A link without its FEC makes errors that no cleaning cures.
			case misconfigured && s.kind != report.KindOptics && s.kind != report.KindModule:
			default:
				byHand = byHand || s.needsJob()
				if s.remedy.action > best.action {
					best = s.remedy
				}
			}
		}
		if byHand {
			manual = append(manual, finding)
		}
	}
	if len(manual) > 0 {
		j.byHand = append(j.byHand, handJob(best, manual))
	}
}

func handJob(r remedy, findings []report.Finding) report.Fix {
	why := findings[0].Message
	for _, more := range findings[1:] {
		why = words.Sentences(why, more.Message)
	}
	pattern := actions[r.action].pattern
	what := message.New("link.job", "device", r.at.Device.Place(), "ports", r.at.Label(), "task", task(r.action, r.setting))
	return check.Fix(pattern, report.Crew, r.at.Device, what, why, findings...)
}

func task(a action, setting string) plan.Text {
	return message.New("link.task-"+actions[a].pattern, "setting", setting)
}

func (j *linkJobs) addSetting(r remedy, finding report.Finding) {
	key := settingKey{r.at.Device, r.action, r.setting}
	job := j.index[key]
	if job == nil {
		if j.index == nil {
			j.index = map[settingKey]*settingJob{}
		}
		job = &settingJob{settingKey: key}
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
		ports := slices.Compact(job.ports)
		why := job.findings[0].Message
		if more := len(job.findings) - 1; more > 0 {
			why = words.Sentences(why, message.New("link.more-alike", "count", more))
		}
		what := message.New("link.job", "device", job.dev.Place(),
			"ports", words.SomeOf(ports), "task", task(job.action, job.setting))
		fix := check.Fix(actions[job.action].pattern, report.Network, job.dev, what, why, job.findings...)
		// Both ends of one cable may need a job each.
		fix.ID = fix.Pattern + "@" + job.dev.Name + ":" + ports[0]
		fixes = append(fixes, fix)
	}
	return fixes
}
