// Package platform lists the operating systems that railcheck knows. Each has a package of its own beneath this one.
package platform

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform/comware"
	"github.com/railcheck/railcheck/collectors/internal/platform/cumulus"
	"github.com/railcheck/railcheck/collectors/internal/platform/eos"
	"github.com/railcheck/railcheck/collectors/internal/platform/huawei"
	"github.com/railcheck/railcheck/collectors/internal/platform/junos"
	"github.com/railcheck/railcheck/collectors/internal/platform/linux"
	"github.com/railcheck/railcheck/collectors/internal/platform/nxos"
	"github.com/railcheck/railcheck/collectors/internal/platform/os10"
	"github.com/railcheck/railcheck/collectors/internal/platform/sonic"
	"github.com/railcheck/railcheck/collectors/internal/platform/srlinux"
)

var all = []*fact.Platform{
	&eos.Platform,
	&nxos.Platform,
	&junos.Platform,
	&huawei.Platform,
	&comware.Platform,
	&srlinux.Platform,
	&os10.Platform,
	&cumulus.Platform,
	&sonic.Platform,
	&linux.Platform,
}

// All lists the platforms in the order in which to detect them. Switches that run Linux come before plain Linux.
// The caller must not change the list.
func All() []*fact.Platform { return all }

// Named finds a platform by its name, in any case. It returns nil if there is none.
func Named(name string) *fact.Platform {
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
