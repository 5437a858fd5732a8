package gnmi

import (
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

// query is one call. A server fails a whole call for one path that it lacks, so each asks for little.
type query struct {
	// database is the prefix's target, by which SONiC picks a Redis database.
	database string
	// paths are alternatives, the widest first. One of them may hold several paths, with blanks between.
	paths []string
	// wants is the tables that the query adds to. With none it identifies the device, and always runs.
	wants fact.TableSet
	// whole is the tables of which its answer holds every row.
	whole fact.TableSet
	// only names the platforms that have the path, where few do.
	only string
}

// model is a family of paths. A device is read by the first that it answers, with what later ones add.
type model struct {
	origin  string
	queries []query
}

const (
	ports  = fact.Ports | fact.Counters
	optics = fact.Optics
)

var openConfig = model{origin: "openconfig", queries: []query{
	{paths: []string{"lldp", "lldp/state lldp/interfaces", "lldp/interfaces"}, wants: fact.Neighbors, whole: fact.Neighbors},
	{paths: []string{"interfaces", "interfaces/interface"}, wants: ports | optics, whole: ports},
	{paths: []string{"system/state"}},
	{paths: []string{"components", "components/component/transceiver"}, wants: optics, whole: optics},
	{paths: []string{"lacp"}, wants: fact.Ports},
	{paths: []string{"qos/interfaces"}, wants: fact.Counters, only: "cumulus"},
	{database: "COUNTERS_DB", paths: []string{"COUNTERS/Ethernet*"}, wants: fact.Counters, only: "sonic"},
}}

var neighborList = query{paths: []string{"lldp/interfaces"}}

// macTable can be large, and is asked for only where a port is up with no neighbour.
var macTable = query{paths: []string{"network-instances/network-instance/fdb/mac-table"}}

var srLinux = model{queries: []query{
	{paths: []string{"system/lldp"}, wants: fact.Neighbors, whole: fact.Neighbors},
	{paths: []string{"interface"}, wants: ports | optics, whole: ports | optics},
	{paths: []string{"system/name system/information platform/chassis", "system/name"}},
	{paths: []string{"qos/interfaces/interface/pfc"}, wants: fact.Counters},
}}

var sonicDatabases = model{queries: []query{
	{database: "APPL_DB", paths: []string{"LLDP_ENTRY_TABLE"}, wants: fact.Neighbors, whole: fact.Neighbors},
	{database: "APPL_DB", paths: []string{"PORT_TABLE"}, wants: fact.Ports, whole: fact.Ports},
	{database: "APPL_DB", paths: []string{"LLDP_LOC_CHASSIS"}},
	{database: "COUNTERS_DB", paths: []string{"COUNTERS/Ethernet*"}, wants: fact.Counters, whole: fact.Counters},
	{database: "STATE_DB", paths: []string{"TRANSCEIVER_INFO"}, wants: optics, whole: optics},
	{database: "STATE_DB", paths: []string{"TRANSCEIVER_DOM_SENSOR"}, wants: optics},
	{database: "STATE_DB", paths: []string{"TRANSCEIVER_DOM_THRESHOLD"}, wants: optics},
}}

func modelsFor(platform string) []*model {
	switch platform {
	case "srlinux":
		return []*model{&srLinux, &openConfig}
	case "sonic":
		return []*model{&sonicDatabases, &openConfig}
	case "":
		return []*model{&openConfig, &srLinux, &sonicDatabases}
	}
	return []*model{&openConfig}
}

// platformOf tells a platform by the models that it says it has.
func platformOf(capabilities *pb.CapabilityResponse) string {
	for _, m := range capabilities.GetSupportedModels() {
		switch name := strings.ToLower(m.GetName()); {
		case strings.Contains(name, "srl_nokia"):
			return "srlinux"
		case strings.HasPrefix(name, "arista"):
			return "eos"
		case strings.Contains(name, "nx-os"):
			return "nxos"
		case fact.StartsWithAny(name, "junos", "jnx"):
			return "junos"
		case strings.HasPrefix(name, "sonic"):
			return "sonic"
		case fact.StartsWithAny(name, "nvidia", "cumulus"):
			return "cumulus"
		case strings.HasPrefix(name, "huawei"):
			return "huawei"
		}
	}
	return ""
}
