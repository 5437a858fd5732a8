// Package lint finds the mistakes in a plan that can be found before anyone pulls a cable.
package lint

import (
	"slices"

	"github.com/railcheck/railcheck/plan"
)

// Mistake is something wrong with a plan itself.
type Mistake struct {
	// Kind is a short code, such as "port-used-twice" or "missing-rail".
	Kind string
	// Warning marks what is unusual but may be meant.
	Warning bool
	Device  string
	Sources []plan.Source
	Message plan.Text
}

// Check lists a plan's mistakes, errors first. They include the rows that were refused when it was read.
func Check(p *plan.Plan) []Mistake {
	l := &linter{graph: newGraph(p)}
	l.checkRefusedRows()
	l.checkPorts()
	typos := l.checkNames()
	l.checkEndSpeeds()
	l.checkRailSpeeds()
	l.checkRails(typos)
	l.checkUplinks(typos)
	l.checkRackUnits()
	l.checkLabels()
	l.checkManagementAddresses()
	l.checkPortAddresses()
	return slices.Concat(l.errors, l.warnings)
}

type linter struct {
	*graph
	errors, warnings []Mistake
}

type severity bool

const (
	asError   severity = false
	asWarning severity = true
)

// report notes a mistake, with the rows of its first few links.
func (l *linter) report(kind string, level severity, device string, text plan.Text, links ...*link) {
	const mostSources = 8
	m := Mistake{Kind: kind, Warning: level == asWarning, Device: device, Message: text}
	for _, link := range links[:min(len(links), mostSources)] {
		if link.Source != (plan.Source{}) {
			m.Sources = append(m.Sources, link.Source)
		}
	}
	if m.Warning {
		l.warnings = append(l.warnings, m)
	} else {
		l.errors = append(l.errors, m)
	}
}

func (l *linter) checkRefusedRows() {
	for _, problem := range l.plan.Problems {
		// checkPorts finds a port that is used twice, also in a plan that was not read from a file.
		if problem.Kind != plan.Skipped && problem.Reason != "port-used-twice" {
			l.errors = append(l.errors, Mistake{Kind: problem.Reason, Sources: []plan.Source{problem.Source}, Message: problem.Message})
		}
	}
}
