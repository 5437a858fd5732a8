// Package platform holds what is known of each operating system: its commands, and parsers for their output.
package platform

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/switchos"
)

// All lists the platforms in the order in which to detect them. Switches that run Linux come before plain Linux.
func All() []*fact.Platform {
	return []*fact.Platform{
		&switchos.EOS,
		&switchos.NXOS,
		&switchos.Junos,
		&switchos.Huawei,
		&switchos.Comware,
		&switchos.SRLinux,
		&switchos.OS10,
		&cumulus,
		&sonic,
		&linux,
	}
}

// Named finds a platform by its name, in any case. It returns nil if there is none.
func Named(name string) *fact.Platform {
	all := All()
	if i := slices.IndexFunc(all, func(p *fact.Platform) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return all[i]
	}
	return nil
}

// Names lists what Named knows.
func Names() []string {
	var names []string
	for _, p := range All() {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return names
}
