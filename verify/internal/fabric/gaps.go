package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Unreachable says that a device or a sweep gave nothing, and why.
func Unreachable(name string, failure *snapshot.Failure) plan.Text {
	return message.New("verify.unreachable", "device", name, "cause", failureText(failure))
}

func failureText(failure *snapshot.Failure) plan.Text {
	if failure.Message.IsZero() {
		return message.Verbatim(string(failure.Cause))
	}
	return failure.Message
}

// AgeGaps says that a device's neighbours were left out because they are weeks older than the rest, if they were.
func (d *Device) AgeGaps() []report.NotChecked {
	if d.tooOld == nil {
		return nil
	}
	text := message.New("cable.too-old", "device", d.Name, "time", d.tooOld.Time)
	return []report.NotChecked{{Reason: ReasonOld, Device: d.Name, Message: text}}
}
