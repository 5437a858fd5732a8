package gpu

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// fabricFields are a GPU's lines under "Fabric" and "Platform Info". The text, the XML and the CSV spell one key in three
// ways, so a key is kept as its lower-case letters.
type fabricFields map[string]string

func (f *fabricFields) set(key, value string) {
	if *f == nil {
		*f = fabricFields{}
	}
	// Driver 615 adds a note to some values, and the CSV puts "N/A" in brackets.
	value, _, _ = strings.Cut(value, " [")
	value = strings.Trim(value, "[] \t\n")
	if value == "N/A" || strings.EqualFold(value, "Not Supported") {
		value = ""
	}
	(*f)[fieldKey(key)] = value
}

func fieldKey(key string) string { return strings.ToLower(keyBreaks.Replace(key)) }

var keyBreaks = strings.NewReplacer(" ", "", "_", "")

// xmlField is an element of nvidia-smi's XML with all that it holds.
type xmlField struct {
	XMLName xml.Name
	Value   string     `xml:",chardata"`
	Fields  []xmlField `xml:",any"`
}

func (f *fabricFields) setXML(parent xmlField) {
	for _, field := range parent.Fields {
		f.set(field.XMLName.Local, field.Value)
		f.setXML(field)
	}
}

// healthyValues lists what a sound fabric says. A field that is absent or N/A says nothing.
var healthyValues = []struct{ key, value string }{
	{"State", "Completed"}, {"Status", "Success"}, {"Summary", "Healthy"}, {"Bandwidth", "Full"},
	{"Route Recovery in progress", "False"}, {"Route Unhealthy", "False"}, {"Access Timeout Recovery", "False"},
	{"Incorrect Configuration", "None"}, {"Partition Assigned", "True"},
}

var clusterUUID = screen.Pattern(`^[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$`)

// addFabric records what a GPU says of its NVLink fabric. The index is below zero where it is unknown.
func (g nvidiaGPU) addFabric(d *dump, index int) {
	f := g.fabric
	f.setXML(g.FabricXML)
	f.setXML(g.PlatformXML)
	address, _ := pciAddress(g.Address)
	gpu := snapshot.NVLinkGPU{GPU: cmp.Or(address, strconv.Itoa(index))}
	if serial := f["chassisserialnumber"]; strings.Trim(serial, "0") != "" {
		gpu.Chassis, gpu.Tray = intern(serial), numaNode(f["trayindex"])
	}
	for _, healthy := range healthyValues {
		if value := f[fieldKey(healthy.key)]; value != "" && !strings.EqualFold(value, healthy.value) {
			gpu.Faults = append(gpu.Faults, healthy.key+": "+fact.Quote(value))
		}
	}
	cluster, clique := strings.ToLower(f["clusteruuid"]), f["cliqueid"]
	hasJoined := strings.EqualFold(f["state"], "Completed") && strings.EqualFold(f["status"], "Success")
	namesCluster := strings.Trim(cluster, "0-") != ""
	isKnown := f.has("state") && f.has("status") && f.has("clusteruuid") && f.has("cliqueid")
	if hasJoined && namesCluster {
		isKnown = clusterUUID().MatchString(cluster) && clique != ""
	}
	switch {
	case isKnown && hasJoined && namesCluster:
		gpu.Cluster, gpu.Clique = intern(cluster), intern(clique)
	case isKnown, len(gpu.Faults) > 0:
	case gpu.Chassis != "" || namesCluster || g.listsAll && isTrayGPU(g.Model):
		d.unplaced = message.Error("domain.unknown-fabric-layout", "gpu", gpu.GPU)
		return
	default:
		return // an older driver on a host that is in no rack
	}
	if len(d.host.NVLink) < maxGPUs {
		d.host.NVLink = slices.DeleteFunc(d.host.NVLink, func(old snapshot.NVLinkGPU) bool { return old.GPU == gpu.GPU })
		d.host.NVLink = append(d.host.NVLink, gpu)
	}
}

func (f fabricFields) has(key string) bool {
	_, found := f[key]
	return found
}

func isTrayGPU(model string) bool { return fact.HasAny(model, "GB200", "GB300") }
