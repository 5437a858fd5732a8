package verify

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

// requirement is a row of a network's page in the certificate.
type requirement struct {
	name string
	// check names the coverage that shows it, and reason the gap that is listed where that falls short.
	check, reason string
	// kinds are the findings that count against it.
	kinds []string
}

var requirements = []requirement{
	{"cabling", "cabling", "no-cabling", []string{
		report.KindWrongBox, report.KindOtherHardware, report.KindDeviceSwap, report.KindRackDown, report.KindDeviceDown,
		report.KindLoopback, report.KindWrongNetwork, report.KindWrongPlane, report.KindCrossRail, report.KindWrongUnit,
		report.KindWrongDevice, report.KindMiswired, report.KindDown, report.KindIsland, report.KindNetworksJoined,
		report.KindPlanesJoined, report.KindInactive,
	}},
	{"speed", "speed", "no-speed", []string{report.KindSpeed}},
	{"fec", "fec", "no-fec", []string{report.KindFEC}},
	{"errors", "traffic", "no-traffic", []string{report.KindErrors, report.KindDiscards, report.KindFlapping}},
	{"soak", "soak", "short-soak", nil},
	{"optics", "optics", "no-optics", []string{report.KindOptics}},
	{"ber", "ber", "no-ber", []string{report.KindBER, report.KindSignal}},
	{"hosts", "hosts", "no-hosts", []string{
		report.KindDistance, report.KindMissingGPU, report.KindMissingNIC, report.KindPCIeLink, report.KindACS, report.KindGPULink,
		report.KindHostOutlier, report.KindNetHealth, report.KindRankTable, report.KindDomain,
	}},
	{"lossless", "lossless", "no-lossless", []string{report.KindLossless, report.KindLosslessDrops, report.KindPauseStorm}},
	{"throughput", "throughput-hosts", "no-throughput", []string{report.KindThroughput}},
	{"throughput-uplinks", "throughput-uplinks", "no-throughput-uplinks", []string{report.KindThroughput}},
	{"fresh", "fresh", "old-evidence", nil},
}

// checkProfile refuses a requirement or a network that does not exist: passing over one would sign for less than was agreed.
func checkProfile(f *fabric.Fabric, profile report.Profile) error {
	if len(profile.Require) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(managementNetworks(f)))
	for _, given := range slices.Sorted(maps.Keys(profile.Require)) {
		if spelledAs(given, names) == "" {
			return message.Error("accept.unknown-network", "name", given, "known", names)
		}
		if err := report.CheckRequirements(given, profile.Require[given]); err != nil {
			return err
		}
	}
	return nil
}

// spelledAs finds a name among others, in any letter case. It gives "" where there is none.
func spelledAs(given string, names []string) string {
	found := ""
	for _, name := range names {
		if name == given || found == "" && strings.EqualFold(name, given) {
			found = name
		}
	}
	return found
}

// resolveProfile gives an acceptance a full list of requirements for every network, under the plan's spelling of its name.
func resolveProfile(f *fabric.Fabric) {
	profile := &f.Options.Profile
	if !profile.Acceptance {
		return
	}
	management := managementNetworks(f)
	names := slices.Sorted(maps.Keys(management))
	lists := map[string][]string{}
	for given, list := range profile.Require {
		// Cabling is always required: nothing else can be judged of a cable that nobody saw.
		if name := spelledAs(given, names); name != "" {
			lists[name] = slices.Concat(lists[name], []string{"cabling"}, list)
		}
	}
	forGPUs := gpuNetworks(f, management)
	for _, name := range names {
		switch {
		case lists[name] != nil:
		case management[name]:
			lists[name] = []string{"cabling", "speed"}
		case forGPUs[name] || len(forGPUs) == 0:
			lists[name] = []string{"cabling", "speed", "fec", "errors", "optics", "hosts"}
		default:
			lists[name] = []string{"cabling", "speed", "fec", "errors", "optics"}
		}
	}
	addImplied(lists, management, profile.Soak > 0)
	profile.Require = lists
}

// addImplied adds the rows that a profile does not name. A soak that no network's errors would use applies to every
// network but those for management, so that it is never passed over.
func addImplied(lists map[string][]string, management map[string]bool, hasSoak bool) {
	anyErrors := false
	for _, list := range lists {
		anyErrors = anyErrors || slices.Contains(list, "errors")
	}
	for name, list := range lists {
		if slices.Contains(list, "errors") || hasSoak && !anyErrors && !management[name] {
			list = append(list, "soak")
		}
		if slices.Contains(list, "throughput") {
			list = append(list, "throughput-uplinks")
		}
		lists[name] = append(list, "fresh")
	}
}

// managementNetworks says of every network whether it is for management. Where the plan gives a network no name,
// most of its cables must end in a port or a device that is named for management.
func managementNetworks(f *fabric.Fabric) map[string]bool {
	lead := map[string]int{}
	for _, c := range f.AllCables {
		name := f.NetworkOf(c)
		isUnnamed := c.Link == nil || c.Link.Network == ""
		switch {
		case name == "":
		case isUnnamed && (isForManagement(c.A) || isForManagement(c.Z)):
			lead[name]++
		default:
			lead[name]--
		}
	}
	management := map[string]bool{}
	for name := range lead {
		management[name] = portname.SaysManagement(name) || lead[name] > 0
	}
	if len(management) == 0 {
		management[fabric.UnnamedNetwork] = false // an audit of devices that see no neighbour
	}
	return management
}

func isForManagement(p *fabric.Port) bool {
	return p.IsManagement() || p.Device.Tier() > 0 && portname.SaysManagement(p.Device.Name)
}

// gpuNetworks is empty where the plan does not show which networks the GPUs use.
func gpuNetworks(f *fabric.Fabric, management map[string]bool) map[string]bool {
	if f.Plan == nil {
		return nil
	}
	nameOf := func(network string) string { return cmp.Or(network, fabric.UnnamedNetwork) }
	chosen := map[string]bool{}
	carriesData := func(row int) bool { return !management[nameOf(f.Design.Network(row))] }
	for network := range placement.GPUNetworks(f.Plan, f.Design, carriesData) {
		chosen[nameOf(network)] = true
	}
	return chosen
}
