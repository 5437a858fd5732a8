package verify

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// namePanels adds to the crew's jobs the paths of their cables that run through patch panels.
// No device sees a panel, so the fault may be at any plug on the way.
func namePanels(fixes []report.Fix, cables []*fabric.Cable) {
	for i := range fixes {
		fix := &fixes[i]
		if fix.Owner != report.Crew || fix.IsAboutDevices() {
			continue
		}
		var paths []plan.Text
		for _, index := range fix.Cables {
			if c := cables[index]; c.Link != nil && len(c.Link.Cords) > 0 {
				paths = append(paths, message.New("job.path", "path", pathOf(c, fix.Device)))
			}
		}
		if len(paths) > 0 {
			fix.Message = words.Sentences(fix.Message, message.New("job.check-panels"), words.Sentences(paths...))
		}
	}
}

// pathOf lists the ports and the cords' labels along a cable, starting at a device if that is one of its ends.
func pathOf(c *fabric.Cable, from string) string {
	stops := slices.Concat([]string{c.A.Text()}, c.Link.Stops(), []string{c.Z.Text()})
	if c.Z.Device.Name == from {
		slices.Reverse(stops)
	}
	return strings.Join(stops, " → ")
}
