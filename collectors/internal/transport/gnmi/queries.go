package gnmi

import (
	"regexp"
	"strings"
	"sync"

	pb "github.com/openconfig/gnmi/proto/gnmi"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
)

const interfaceTables = fact.Ports | fact.Counters

var openConfig = &fact.GNMIModel{Origin: "openconfig", Queries: []fact.GNMIQuery{
	{Paths: []string{"lldp", "lldp/state lldp/interfaces", "lldp/interfaces"}, Gives: fact.Neighbors, Whole: fact.Neighbors},
	{Paths: []string{"interfaces", "interfaces/interface"}, Gives: interfaceTables | fact.Optics, Whole: interfaceTables},
	{Paths: []string{"system/state"}},
	{Paths: []string{"components", "components/component/transceiver"}, Gives: fact.Optics, Whole: fact.Optics},
	{Paths: []string{"lacp"}, Gives: fact.Ports},
}}

var neighborList = fact.GNMIQuery{Paths: []string{"lldp/interfaces"}}

// macTable can be large, and is asked for only where a port is up with no neighbour.
var macTable = fact.GNMIQuery{Paths: []string{"network-instances/network-instance/fdb/mac-table"}}

// modelsFor lists the models to ask for, in order. A device of no known platform may have any of them.
func modelsFor(p *fact.Platform) []*fact.GNMIModel {
	if p != nil && p.GNMI.Native != nil {
		return []*fact.GNMIModel{p.GNMI.Native, openConfig}
	}
	models := []*fact.GNMIModel{openConfig}
	for _, candidate := range platform.All() {
		if p == nil && candidate.GNMI.Native != nil {
			models = append(models, candidate.GNMI.Native)
		}
	}
	return models
}

// portsFor lists the TCP ports to try, in order.
func portsFor(p *fact.Platform) []int {
	if p != nil && len(p.GNMI.Ports) > 0 {
		return p.GNMI.Ports
	}
	// IANA's port comes first, and then the platforms' by how common they are.
	return []int{9339, 6030, 57400, 50051, 32767, 50052, 8080}
}

// platformOf tells a platform by the models that the server says it has. It returns nil if none is telling.
func platformOf(capabilities *pb.CapabilityResponse) *fact.Platform {
	for _, model := range capabilities.GetSupportedModels() {
		name := strings.ToLower(model.GetName())
		for _, mark := range modelMarks() {
			if mark.pattern.MatchString(name) {
				return mark.platform
			}
		}
	}
	return nil
}

type modelMark struct {
	pattern  *regexp.Regexp
	platform *fact.Platform
}

var modelMarks = sync.OnceValue(func() []modelMark {
	var marks []modelMark
	for _, p := range platform.All() {
		if p.GNMI.ModelMarks != "" {
			marks = append(marks, modelMark{regexp.MustCompile(p.GNMI.ModelMarks), p})
		}
	}
	return marks
})
