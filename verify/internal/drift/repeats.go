package drift

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/verify/report"
)

// faultOf gives the kind of fault that each of these changes causes or cures.
var faultOf = map[string]string{
	report.KindSlowed: report.KindSpeed, report.KindFaster: report.KindSpeed,
	report.KindFECChanged: report.KindFEC, report.KindMTUChanged: report.KindMTU,
	report.KindFading: report.KindOptics, report.KindBERRising: report.KindBER,
}

// isSameEvent reports whether a fault on a cable is the other side of a change on it.
func isSameEvent(change, fault *report.Finding) bool {
	switch change.Kind {
	case report.KindMoved, report.KindLinkDown, report.KindLost, report.KindAdded:
		// Only the faults of wiring are ranked by harm.
		return fault.Traits().Harm > 0 || fault.Kind == report.KindUnplanned
	case report.KindFading, report.KindBERRising:
		return fault.Kind == faultOf[change.Kind] && fault.Trend == report.NewFault
	}
	return fault.Kind == faultOf[change.Kind]
}

// markRepeats names, in each change, a new or fixed fault that tells the same: a cable that went down is also down.
func markRepeats(changes, faults []report.Finding) {
	onCable := map[int][]*report.Finding{}
	lacksGPUDirect := map[string]string{}
	for i := range faults {
		fault := &faults[i]
		if fault.Trend != report.NewFault && fault.Trend != report.Fixed {
			continue
		}
		for _, index := range fault.Cables {
			onCable[index] = append(onCable[index], fault)
		}
		if fault.Kind == report.KindHostOutlier && fault.Trend == report.NewFault && strings.Contains(fault.ID, "gpudirect") {
			lacksGPUDirect[fault.Device] = fault.ID
			for _, name := range fault.Devices {
				lacksGPUDirect[name] = fault.ID
			}
		}
	}
	for i := range changes {
		change := &changes[i]
		isUntold := func(name string) bool { return lacksGPUDirect[name] == "" }
		if change.Kind == report.KindGPUDirectLost && !slices.ContainsFunc(change.Devices, isUntold) {
			for _, name := range change.Devices {
				change.ToldBy = append(change.ToldBy, lacksGPUDirect[name])
			}
		}
		for _, index := range change.Cables {
			at := slices.IndexFunc(onCable[index], func(fault *report.Finding) bool { return isSameEvent(change, fault) })
			if at < 0 {
				change.ToldBy = nil
				break
			}
			change.ToldBy = append(change.ToldBy, onCable[index][at].ID)
		}
	}
}
