package verify

import (
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// Scope lists the planned devices that a run with these selectors has to read: those at both ends of
// every cable in scope. It fails as Run does.
func Scope(p *plan.Plan, only []string) ([]string, error) {
	f := fabric.Match(p, nil, fabric.Options{})
	if err := f.Narrow(only); err != nil {
		return nil, err
	}
	var names []string
	for _, d := range f.Devices {
		if d.InScope || d.AtCableInScope {
			names = append(names, d.Name)
		}
	}
	return names, nil
}
