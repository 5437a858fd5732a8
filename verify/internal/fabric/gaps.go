package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// IsRankTable reports whether the device is no more than the file that a rank table came in.
func (d *Device) IsRankTable() bool {
	return d.Planned == nil && len(d.Readings) == 1 && d.Readings[0].Name == "" && len(d.Ports) == 0 &&
		d.Host != nil && len(d.Host.Ranks) > 0 && len(d.Host.GPUs) == 0
}

// TableGaps names the tables that cabling rests on and that a device did not give in full.
func TableGaps(d *Device) []report.NotChecked {
	var gaps []report.NotChecked
	for _, table := range [...]struct {
		name string
		snapshot.Table
	}{{"neighbours", d.Tables.Neighbors}, {"ports", d.Tables.Ports}} {
		if table.State == snapshot.Complete || table.Failure == nil {
			continue
		}
		cause := table.Failure.Message
		if cause.IsZero() {
			cause = message.Verbatim(string(table.Failure.Cause))
		}
		text := message.New("verify.table-"+table.name, "device", d.Name, "cause", cause)
		reason := table.name + "-failed"
		if table.State == snapshot.Partial {
			reason = table.name + "-partial"
		}
		gaps = append(gaps, report.NotChecked{Reason: reason, Device: d.Name, Message: text})
	}
	return gaps
}
