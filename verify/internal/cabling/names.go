package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// checkRespellings gives one line to each prefix or suffix by which the devices' names differ from the plan's.
func checkRespellings(f *fabric.Fabric, _ *ledger) check.Outcome {
	var out check.Outcome
	for _, way := range f.Respellings {
		if f.Plan == nil || !slices.ContainsFunc(way.Devices, (*fabric.Device).IsReported) {
			continue
		}
		first := way.Devices[0]
		text := message.New("cable.respelled",
			"count", len(way.Devices), "pattern", way.Pattern, "name", way.Example, "device", first.Name)
		finding := check.DeviceFinding(report.KindDeviceNaming, report.Warning, first, "", text)
		finding.ID = report.KindDeviceNaming + "@" + way.Pattern
		for _, d := range way.Devices {
			finding.Devices = append(finding.Devices, d.Name)
		}
		out.Findings = append(out.Findings, finding)
	}
	return out
}

// checkHardware reports the devices whose serial number, MAC or GUID is not the plan's. The plan is as likely to be
// wrong as the hall, so there is no job.
func checkHardware(f *fabric.Fabric, _ *ledger) check.Outcome {
	var out check.Outcome
	for _, m := range f.OtherHardware {
		if m.Device.IsReported() {
			finding := check.DeviceFinding(report.KindOtherHardware, report.Warning, m.Device, "", m.Text())
			out.Findings = append(out.Findings, finding)
		}
	}
	return out
}
