// Package osname turns the names that other tools give to an operating system into railcheck's names of platforms.
package osname

import (
	"slices"
	"strings"
	"unicode"
)

// platforms is in the order in which to try them: "cumulus-linux" is cumulus, and not linux.
var platforms = []struct{ name, words string }{
	{"eos", "eos ceos veos aristaeos"},
	{"nxos", "nxos cisconxos"},
	{"junos", "junos junosevo"},
	{"huawei", "huawei ce vrp vrpv8 cloudengine"},
	{"comware", "comware comware7"},
	{"srlinux", "srlinux srl"},
	{"os10", "os10 dellos10"},
	{"onyx", "onyx"},
	{"ruijie", "ruijie rgos"},
	{"cumulus", "cumulus cumuluslinux nvue"},
	{"sonic", "sonic"},
	{"linux", "linux ubuntu debian rhel rocky centos almalinux sles openeuler dgxos"},
}

// Platform is "eos" for Ansible's "arista.eos.eos" and for NetBox's "Arista EOS". It is "" for a system that is not known.
func Platform(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i := range len(words) - 1 {
		words = append(words, words[i]+words[i+1]) // NX-OS, SR Linux
	}
	for _, platform := range platforms {
		for word := range strings.FieldsSeq(platform.words) {
			if slices.Contains(words, word) {
				return platform.name
			}
		}
	}
	return ""
}
