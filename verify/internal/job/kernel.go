package job

import (
	"slices"
	"strconv"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// manyCorrected is how many corrected PCIe errors make a suspect. The kernel logs only some of them, and a few are normal.
const manyCorrected = 100

// xidMeanings names the catalogue's words for the Xids that are met most.
var xidMeanings = map[int]string{
	13: "program", 31: "program", 43: "program", 45: "program", 63: "remapped", 92: "remapped",
	48: "memory", 64: "memory", 94: "memory", 95: "memory", 140: "memory", 74: "nvlink", 79: "off-bus", 119: "gsp", 120: "gsp",
}

func (j *Job) checkKernelLogs() {
	for _, d := range j.Hosts {
		var findings []report.Finding
		places := map[string]int{}
		for _, event := range j.kernel[d] {
			finding, matters := j.judgeEvent(d, event)
			if !matters {
				continue
			}
			age := time.Duration(event.AgeSeconds) * time.Second
			if age > j.f.Options.Profile.Effective().MaxAge() {
				finding.Severity = report.Warning
				finding.Message = words.Sentences(finding.Message, message.New("diagnose.old-event", "age", age))
			}
			// Two copies of a log, and one error of several NVSwitches, give one finding.
			at, known := places[finding.ID]
			if !known {
				places[finding.ID], findings = len(findings), append(findings, finding)
			} else if finding.Rank() < findings[at].Rank() {
				findings[at] = finding
			}
		}
		j.add(findings...)
	}
}

func (j *Job) judgeEvent(d *fabric.Device, e snapshot.KernelEvent) (finding report.Finding, matters bool) {
	card, code := cardAt(d, e.Address), strconv.Itoa(e.Code)
	switch e.Kind {
	case snapshot.Xid:
		meaning := xidMeanings[e.Code]
		text := message.New("diagnose.xid", "device", d.Name, "card", card, "code", code, "count", e.Count)
		if meaning != "" {
			text = words.Sentences(text, message.New("diagnose.meaning-"+meaning))
		}
		isFault := meaning != "program" && meaning != "remapped"
		finding = check.DeviceFinding(report.KindXid, errorIf(isFault), d, e.Address+":"+code, text)
	case snapshot.SXid:
		text := message.New("diagnose.sxid", "device", d.Name, "card", card, "code", code)
		finding = check.DeviceFinding(report.KindSXid, errorIf(e.Fatal), d, code, text)
	case snapshot.AER:
		text := message.New("diagnose.aer-corrected", "device", d.Name, "card", card, "count", e.Count)
		if e.Fatal {
			text = message.New("diagnose.aer-uncorrected", "device", d.Name, "card", card, "count", e.Count)
		}
		// A disk is on no path of the job's.
		isFault := e.Name != "nvme" && (e.Fatal || e.Count >= manyCorrected)
		finding = check.DeviceFinding(report.KindAER, errorIf(isFault), d, e.Address, text)
	case snapshot.LinkDown:
		return j.judgeLinkDown(d, e)
	default:
		return finding, false
	}
	return finding, true
}

// judgeLinkDown leaves out a port that the job does not use, and only warns of one that cannot be found in the plan.
func (j *Job) judgeLinkDown(d *fabric.Device, e snapshot.KernelEvent) (finding report.Finding, matters bool) {
	says := func(port string) plan.Text { return message.New("diagnose.link-flap", "port", port, "count", e.Count) }
	for _, p := range [...]*fabric.Port{d.Port(e.Name), d.Port(e.Address)} {
		if p != nil && p.Cable != nil {
			return check.CableFinding(report.KindKernelFlap, report.Error, p.Cable, p, says(p.Text())), j.isCrossed(p)
		}
	}
	knowsItsNICs := !slices.ContainsFunc(j.nics[d], lacksFacts)
	return check.DeviceFinding(report.KindKernelFlap, report.Warning, d, e.Name, says(d.Name+" "+e.Name)), !knowsItsNICs
}

// cardAt names a PCIe device as the host's dump does, where there is one.
func cardAt(d *fabric.Device, address string) string {
	if d.Host == nil {
		return address
	}
	cards := report.AffinityOf(d.Host)
	for _, card := range slices.Concat(cards.GPUs, cards.NICs) {
		if card.Address == address && card.String() != address {
			return card.String() + " (" + address + ")"
		}
	}
	return address
}

func errorIf(isFault bool) report.Severity {
	if isFault {
		return report.Error
	}
	return report.Warning
}
