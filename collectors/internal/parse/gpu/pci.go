package gpu

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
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

// pciAddress rewrites 19:00.0 or 00000000:19:00.0 as 0000:19:00.0.
func pciAddress(s string) (string, bool) {
	start := len(s) - len("19:00.0")
	if start < 0 || start > len("00000000:") || !isBusAddress(s[start:]) {
		return "", false
	}
	domain := "0000"
	if start > 0 {
		digits, separated := strings.CutSuffix(s[:start], ":")
		if !separated || len(digits) < 4 || !isHex(digits) {
			return "", false
		}
		domain = digits
		for len(domain) > 4 && domain[0] == '0' {
			domain = domain[1:]
		}
	}
	return intern(strings.ToLower(domain + ":" + s[start:])), true
}

// isBusAddress checks the seven characters of 19:00.0.
func isBusAddress(s string) bool {
	if s[2] != ':' || s[5] != '.' {
		return false
	}
	bus, device, function := s[:2], s[3:5], s[6]
	return isHex(bus) && isHex(device) && function >= '0' && function <= '7'
}

// busOf gives 0000:19 for 0000:19:00.0.
func busOf(address string) string { return intern(address[:len(address)-5]) }

func domainOf(address string) string { return address[:len(address)-8] }

var pathName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:en|ib|roce|rdma)(?:P(\d{1,5}))?p(\d{1,3})s(\d{1,2})(?:f([0-7]))?(?:np\d+|d\d+)?$`)
})

// addressInName reads the address out of a name that udev made of it, such as enp41s0f1np1.
func addressInName(name string) string {
	if len(name) < 6 || !strings.Contains(name, "p") {
		return ""
	}
	match := pathName().FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	var parts [4]int
	for i := range parts {
		parts[i], _ = strconv.Atoi(match[i+1])
	}
	address, _ := pciAddress(fmt.Sprintf("%04x:%02x:%02x.%d", parts[0], parts[1], parts[2], parts[3]))
	return address
}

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
