// Package platform lists the operating systems that railcheck knows. Each has a package of its own beneath this one.
package platform

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform/comware"
	"github.com/railcheck/railcheck/collectors/internal/platform/cumulus"
	"github.com/railcheck/railcheck/collectors/internal/platform/eos"
	"github.com/railcheck/railcheck/collectors/internal/platform/huawei"
	"github.com/railcheck/railcheck/collectors/internal/platform/junos"
	"github.com/railcheck/railcheck/collectors/internal/platform/linux"
	"github.com/railcheck/railcheck/collectors/internal/platform/nxos"
	"github.com/railcheck/railcheck/collectors/internal/platform/onyx"
	"github.com/railcheck/railcheck/collectors/internal/platform/os10"
	"github.com/railcheck/railcheck/collectors/internal/platform/ruijie"
	"github.com/railcheck/railcheck/collectors/internal/platform/sonic"
	"github.com/railcheck/railcheck/collectors/internal/platform/srlinux"
)

var all = fact.Declare(
	&eos.Platform,
	&nxos.Platform,
	&junos.Platform,
	&huawei.Platform,
	&ruijie.Platform, // before Comware, whose LLDP output has the same headings with fewer marks
	&comware.Platform,
	&srlinux.Platform,
	&os10.Platform,
	&onyx.Platform,
	&cumulus.Platform,
	&sonic.Platform,
	&linux.Platform,
)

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

// Prompts matches the start of a line against each prompt that a platform declares. The first group is the host.
var Prompts = sync.OnceValue(func() []*regexp.Regexp {
	var prompts []*regexp.Regexp
	for _, p := range all {
		if p.Prompt != "" {
			prompts = append(prompts, regexp.MustCompile(`^`+p.Prompt))
		}
	}
	return prompts
})

// Names lists what Named knows.
func Names() []string {
	var names []string
	for _, p := range All() {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return names
}
