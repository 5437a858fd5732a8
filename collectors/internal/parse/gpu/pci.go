package gpu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// The PCI classes that several readers test for.
const (
	classHostBridge = "0600"
	classBridge     = "0604"
)

// function is a PCI function as a dump gives it, before it is known whether it matters.
type function struct {
	snapshot.PCIDevice
	class  string // four hex digits, if known
	vendor string // likewise
	rdma   bool   // seen to have an RDMA device
}

func (d *dump) function(address string) *function {
	f := d.byAddress[address]
	if f == nil {
		if d.byAddress == nil {
			d.byAddress = map[string]*function{}
		}
		f = &function{PCIDevice: snapshot.PCIDevice{Address: intern(address)}}
		d.byAddress[f.Address] = f
		d.functions = append(d.functions, f)
	}
	return f
}

func (f *function) setID(vendor, device string) {
	vendor, device = hexDigits(vendor), hexDigits(device)
	if len(vendor) == 4 {
		f.vendor = vendor
		if len(device) == 4 {
			f.ID = intern(vendor + ":" + device)
		}
	}
}

func (f *function) setClass(class string) {
	class = hexDigits(class)
	if len(class) >= 4 {
		f.class = class[:4]
	}
}

func hexDigits(s string) string {
	s = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(s)), "0x")
	if isHex(s) {
		return s
	}
	return ""
}

// finishDevices keeps the GPUs, the NICs and what lies above them. A server has hundreds of other functions.
func (d *dump) finishDevices() {
	kept := map[*function]bool{}
	for _, f := range d.functions {
		f.Kind = cmp.Or(f.Kind, f.kind())
		if f.emulated() {
			d.host.Virtual = new(true)
		}
		if f.grace() {
			d.host.Layout = snapshot.CPUAttached
		}
	}
	d.dropVirtualFunctions()
	for _, f := range d.functions {
		if f.Kind == snapshot.PCIGPU || f.Kind == snapshot.PCINIC {
			for ; f != nil && !kept[f]; f = d.byAddress[f.Parent] {
				kept[f] = true
			}
		}
	}
	// A dump of bridges alone, as of their ACS settings, is kept whole: it adds to another dump.
	bridgesAlone := !slices.ContainsFunc(d.functions, func(f *function) bool { return f.Kind != snapshot.PCIBridge })
	for _, f := range d.functions {
		if kept[f] || bridgesAlone {
			f.Kind = cmp.Or(f.Kind, snapshot.PCIBridge)
			d.host.Devices = append(d.host.Devices, f.PCIDevice)
		}
	}
	slices.SortFunc(d.host.Devices, func(a, b snapshot.PCIDevice) int { return cmp.Compare(a.Address, b.Address) })
	if d.host.Layout == "" && d.flat() {
		d.host.Layout = snapshot.FlatTree
	}
}

// dropVirtualFunctions leaves out the SR-IOV functions of a card that is listed itself.
// A virtual machine sees no such card, and its virtual functions are its NICs.
func (d *dump) dropVirtualFunctions() {
	hasCard := map[string]bool{}
	for _, f := range d.functions {
		if f.Kind == snapshot.PCINIC && !f.isVirtualFunction() {
			hasCard[f.vendor] = true
		}
	}
	for _, f := range d.functions {
		if f.Kind == snapshot.PCINIC && f.isVirtualFunction() && hasCard[f.vendor] && d.host.Virtual == nil {
			f.Kind = ""
		}
	}
}

// flat reports whether the tree is one that a hypervisor made up. A real GPU always sits below a port.
func (d *dump) flat() bool {
	aboveNIC := map[string]bool{}
	var gpus []*function
	for _, f := range d.functions {
		switch {
		case f.Kind == snapshot.PCIGPU && f.Parent != "":
			gpus = append(gpus, f)
		case f.Kind == snapshot.PCINIC:
			for up := d.byAddress[f.Parent]; up != nil && !aboveNIC[up.Address]; up = d.byAddress[up.Parent] {
				aboveNIC[up.Address] = true
			}
		}
	}
	allOnRootBus, sharesBridge := true, false
	for _, gpu := range gpus {
		allOnRootBus = allOnRootBus && gpu.onRootBus()
		up := d.byAddress[gpu.Parent]
		for depth := 0; up != nil && depth < maxTreeDepth; depth++ {
			sharesBridge = sharesBridge || aboveNIC[up.Address]
			up = d.byAddress[up.Parent]
		}
	}
	virtual := d.host.Virtual != nil && *d.host.Virtual
	return len(gpus) > 0 && (allOnRootBus || virtual && !sharesBridge)
}

// onRootBus reports whether there is no port above the function.
func (f *function) onRootBus() bool {
	bus := busOf(f.Address)
	return f.Parent == bus || f.Parent == "cpu" && strings.HasSuffix(bus, ":00")
}

// pciAddress reads an address, and shares the copy between hosts.
func pciAddress(s string) (string, bool) {
	address, ok := portname.PCIAddress(s)
	if !ok {
		return "", false
	}
	return intern(address), true
}

// busOf gives 0000:19 for 0000:19:00.0.
func busOf(address string) string { return intern(address[:len(address)-5]) }

func domainOf(address string) string { return address[:len(address)-8] }

// generation reads a rate such as "16.0 GT/s".
func generation(rate string) uint8 {
	return uint8(slices.Index([]float64{2.5, 5, 8, 16, 32, 64, 128}, fact.Amount(rate)) + 1)
}

// laneCount reads a count of lanes. A device that is asleep or virtual states 0, 63 or 255.
func laneCount(lanes string) uint8 {
	n := fact.Amount(strings.TrimPrefix(strings.TrimSpace(lanes), "x"))
	if slices.Contains([]float64{1, 2, 4, 8, 12, 16, 32}, n) {
		return uint8(n)
	}
	return 0
}
