package sim

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// tray is a host's place in its rack, and its NVLink domain.
type tray struct {
	domain, rack  string
	index, clique int
}

const usualClique = 32766

// traysOf gives a tray for each host that the plan puts in a domain. Their indexes count from the bottom of the rack.
func traysOf(p *plan.Plan) map[string]*tray {
	hosts := slices.DeleteFunc(slices.Clone(p.Devices), func(d plan.Device) bool { return d.Domain == "" })
	slices.SortStableFunc(hosts, func(a, b plan.Device) int { return cmp.Compare(a.U, b.U) })
	trays, filled := map[string]*tray{}, map[string]int{}
	for _, d := range hosts {
		rack := d.Room + "/" + cmp.Or(d.Rack, d.Domain)
		trays[d.Name] = &tray{domain: strings.ToLower(d.Domain), rack: rack, index: filled[rack], clique: usualClique}
		filled[rack]++
	}
	return trays
}

// strandTray puts the last tray into a clique of its own. Its cables stay as they are.
func (f *Fabric) strandTray() {
	for _, d := range slices.Backward(f.devices) {
		if d.inside != nil && d.inside.tray != nil {
			d.inside.tray.clique = 1
			f.Planted = append(f.Planted, message.New("domain.sim-stranded", "device", d.name))
			return
		}
	}
}

// fullQuery is the part of nvidia-smi -q that tells of the fabric.
func (in *inside) fullQuery() string {
	serial, index, clique, cluster := "N/A", 0, 0, "00000000-0000-0000-0000-000000000000"
	if t := in.tray; t != nil {
		rack, id := sha256.Sum256([]byte(t.rack)), sha256.Sum256([]byte(t.domain))
		serial, index, clique = fmt.Sprintf("SIM%X", rack[:5]), t.index, t.clique
		cluster = fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n==============NVSMI LOG==============\n\nDriver Version : %s\n\nAttached GPUs : %d\n", gpuDriver, len(in.rails))
	for n := range in.rails {
		fmt.Fprintf(&out, gpuQuery, strings.ToUpper(pcieSlot{n, 0}.chain()[3]), serial, index, clique, cluster)
	}
	return out.String()
}

const gpuQuery = `GPU 0000%s
    Product Name : Simulated GPU
    Platform Info
        Chassis Serial Number : %s
        Tray Index : %d
    Fabric
        State : Completed
        Status : Success
        CliqueId : %d
        ClusterUUID : %s
        Health
            Summary : Healthy

`
