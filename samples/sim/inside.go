package sim

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// mostGPUs is how many switches' buses fit in one PCI domain, at eight each.
const mostGPUs = 30

// inside is a two-socket host with a GPU for each rail. Each GPU has a PCIe switch, whose three
// downstream ports hold the GPU, its rail's NIC, and nothing.
type inside struct {
	rails []*port
	// misplaced puts the first rail's NIC in the spare slot of the last GPU's switch.
	misplaced bool
	// tray is nil for a host that the plan puts in no domain.
	tray *tray
}

// pcieSlot is a downstream port of a GPU's switch.
type pcieSlot struct{ gpu, slot int }

// fitGPUs gives GPUs to the hosts that the plan puts in a domain, or to all.
func (f *Fabric) fitGPUs(p *plan.Plan, all bool) {
	trays := traysOf(p)
	if !all && len(trays) == 0 {
		return
	}
	design, rails := p.Design(), map[*plan.Link]int{}
	for i := range p.Links {
		if rail, ok := design.Rail(i); ok {
			rails[&p.Links[i]] = rail
		}
	}
	for _, d := range f.devices {
		ports := slices.DeleteFunc(slices.Clone(d.ports), func(p *port) bool {
			_, onRail := rails[p.link]
			return !onRail
		})
		slices.SortStableFunc(ports, func(a, b *port) int { return cmp.Compare(rails[a.link], rails[b.link]) })
		wanted := all || trays[d.name] != nil
		if wanted && d.host && len(ports) > 0 && len(ports) <= mostGPUs {
			d.inside = &inside{rails: ports, tray: trays[d.name]}
		}
	}
}

// misplaceNIC picks a host whose cables are right, which is when the fault is hardest to find.
func (f *Fabric) misplaceNIC() {
	for _, d := range f.devices {
		if d.inside != nil && len(d.inside.rails) > 1 && !slices.ContainsFunc(d.ports, (*port).isFaulty) {
			d.inside.misplaced = true
			f.Planted = append(f.Planted, message.New("sim.misplaced", "device", d.name, "port", d.inside.rails[0].name))
			return
		}
	}
}

func (in *inside) nicSlot(rail int) pcieSlot {
	if in.misplaced && rail == 0 {
		return pcieSlot{len(in.rails) - 1, 2}
	}
	return pcieSlot{rail, 1}
}

func (in *inside) socket(gpu int) int { return gpu * 2 / len(in.rails) }

func cpusOf(socket int) string { return fmt.Sprintf("%d-%d", socket*48, socket*48+47) }

func (s pcieSlot) rootBus() int { return 8 * (s.gpu + 1) }

// chain lists the addresses of the root port, the switch's two ports and the card.
func (s pcieSlot) chain() []string {
	address := func(bus, device int) string { return fmt.Sprintf("0000:%02x:%02x.0", s.rootBus()+bus, device) }
	return []string{address(0, 1), address(1, 0), address(2, s.slot), address(3+s.slot, 0)}
}

// fileTree holds the files of a host's inside.
type fileTree struct {
	files   map[string]string
	folders map[string]map[string]bool
	// links gives the real folder of each PCI function, by address.
	links map[string]string
}

const pciFolder = "/sys/bus/pci/devices"

func (t *fileTree) put(folder string, files map[string]string) {
	for name, content := range files {
		name = path.Join(folder, name)
		t.files[name] = content
		for ; name != "/"; name = path.Dir(name) {
			if t.folders[path.Dir(name)] == nil {
				t.folders[path.Dir(name)] = map[string]bool{}
			}
			t.folders[path.Dir(name)][path.Base(name)] = true
		}
	}
}

func (t *fileTree) list(folder string) []string { return slices.Sorted(maps.Keys(t.folders[folder])) }

// tree is made for each login, so that a large fabric does not hold one for each host.
func (in *inside) tree() *fileTree {
	if in == nil {
		return &fileTree{}
	}
	t := &fileTree{map[string]string{}, map[string]map[string]bool{}, map[string]string{}}
	t.put("/", map[string]string{
		"dev/nvidiactl": "", "sys/module/nvidia/version": gpuDriver, "sys/module/nvidia_peermem/initstate": "live",
		"sys/devices/system/node/node0/cpu0/topology/physical_package_id":  "0",
		"sys/devices/system/node/node1/cpu48/topology/physical_package_id": "1",
	})
	for n, p := range in.rails {
		in.fit(t, pcieSlot{n, 0}, [3]string{"0x030200", "0x10de", "0x2330"})
		t.put(in.fit(t, in.nicSlot(n), [3]string{"0x020000", "0x15b3", "0x1021"}), map[string]string{
			"net/" + p.name + "/dev_port":                       "0",
			"infiniband/" + rdmaName(n) + "/fw_ver":             "28.39.1002",
			"infiniband/" + rdmaName(n) + "/hca_type":           "MT4129",
			"infiniband/" + rdmaName(n) + "/ports/1/link_layer": "Ethernet",
		})
	}
	return t
}

// fit adds a card, given by its class, vendor and device, with the bridges above it. It returns the card's folder.
func (in *inside) fit(t *fileTree, s pcieSlot, card [3]string) string {
	folder, chain := fmt.Sprintf("/sys/devices/pci0000:%02x", s.rootBus()), s.chain()
	switchPort := [3]string{"0x060400", "0x1000", "0xc030"}
	for i, id := range [][3]string{{"0x060400", "0x8086", "0x352a"}, switchPort, switchPort, card} {
		folder = path.Join(folder, chain[i])
		t.put(folder, map[string]string{
			"class": id[0], "vendor": id[1], "device": id[2],
			"numa_node": strconv.Itoa(in.socket(s.gpu)), "local_cpulist": cpusOf(in.socket(s.gpu)),
			"current_link_speed": "32.0 GT/s PCIe", "max_link_speed": "32.0 GT/s PCIe",
			"current_link_width": "16", "max_link_width": "16",
		})
		t.put(pciFolder, map[string]string{chain[i] + "/class": id[0]})
		t.links[chain[i]] = folder
	}
	t.put("/sys/bus/pci/slots", map[string]string{strconv.Itoa(3*s.gpu+s.slot+1) + "/address": chain[3][:len("0000:00:00")]})
	return folder
}
