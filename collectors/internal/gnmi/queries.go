package gnmi

import (
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"

	"github.com/railcheck/railcheck/collectors/internal/format"
	"github.com/railcheck/railcheck/collectors/internal/vocab"
)

// query is one call. A server fails a whole call for one path that it lacks, so each asks for little.
type query struct {
	// database is the prefix's target, by which SONiC picks a Redis database.
	database string
	// paths are alternatives, the widest first. One of them may hold several paths, with blanks between.
	paths []string
	// wants is the tables that the query adds to. With none it identifies the device, and always runs.
	wants format.TableSet
	// whole is the tables of which its answer holds every row.
	whole format.TableSet
	// only names the platforms that have the path, where few do.
	only string
}

// model is a family of paths. A device is read by the first that it answers, with what later ones add.
type model struct {
	origin  string
	queries []query
}

const (
	ports  = format.Ports | format.Counters
	optics = format.Optics
)

var openConfig = model{origin: "openconfig", queries: []query{
	{paths: []string{"lldp", "lldp/state lldp/interfaces", "lldp/interfaces"}, wants: format.Neighbors, whole: format.Neighbors},
	{paths: []string{"interfaces", "interfaces/interface"}, wants: ports | optics, whole: ports},
	{paths: []string{"system/state"}},
	{paths: []string{"components", "components/component/transceiver"}, wants: optics, whole: optics},
	{paths: []string{"lacp"}, wants: format.Ports},
	{paths: []string{"qos/interfaces"}, wants: format.Counters, only: "cumulus"},
	{database: "COUNTERS_DB", paths: []string{"COUNTERS/Ethernet*"}, wants: format.Counters, only: "sonic"},
}}

var neighborList = query{paths: []string{"lldp/interfaces"}}

// macTable can be large, and is asked for only where a port is up with no neighbour.
var macTable = query{paths: []string{"network-instances/network-instance/fdb/mac-table"}}

var srLinux = model{queries: []query{
	{paths: []string{"system/lldp"}, wants: format.Neighbors, whole: format.Neighbors},
	{paths: []string{"interface"}, wants: ports | optics, whole: ports | optics},
	{paths: []string{"system/name system/information platform/chassis", "system/name"}},
	{paths: []string{"qos/interfaces/interface/pfc"}, wants: format.Counters},
}}

var sonicDatabases = model{queries: []query{
	{database: "APPL_DB", paths: []string{"LLDP_ENTRY_TABLE"}, wants: format.Neighbors, whole: format.Neighbors},
	{database: "APPL_DB", paths: []string{"PORT_TABLE"}, wants: format.Ports, whole: format.Ports},
	{database: "APPL_DB", paths: []string{"LLDP_LOC_CHASSIS"}},
	{database: "COUNTERS_DB", paths: []string{"COUNTERS/Ethernet*"}, wants: format.Counters, whole: format.Counters},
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
		case vocab.StartsWithAny(name, "junos", "jnx"):
			return "junos"
		case strings.HasPrefix(name, "sonic"):
			return "sonic"
		case vocab.StartsWithAny(name, "nvidia", "cumulus"):
			return "cumulus"
		case strings.HasPrefix(name, "huawei"):
			return "huawei"
		}
	}
	return ""
}
