package gpu

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/snapshot"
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
		f = &function{PCIDevice: snapshot.PCIDevice{Address: keep(address)}}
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
			f.ID = keep(vendor + ":" + device)
		}
	}
}

func (f *function) setClass(class string) {
	if class = hexDigits(class); len(class) >= 4 {
		f.class = class[:4]
	}
}

func hexDigits(s string) string {
	if s = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(s)), "0x"); isHex(s) {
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
	// A dump of bridges alone was taken to go with another.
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
	portless, shared := true, false
	for _, gpu := range gpus {
		portless = portless && (gpu.Parent == busOf(gpu.Address) || gpu.Parent == "cpu" && strings.HasSuffix(busOf(gpu.Address), ":00"))
		for up, depth := d.byAddress[gpu.Parent], 0; up != nil && depth < 32; up, depth = d.byAddress[up.Parent], depth+1 {
			shared = shared || aboveNIC[up.Address]
		}
	}
	virtual := d.host.Virtual != nil && *d.host.Virtual
	return len(gpus) > 0 && (portless || virtual && !shared)
}

// pciAddress rewrites 19:00.0 or 00000000:19:00.0 as 0000:19:00.0.
func pciAddress(s string) (string, bool) {
	n := len(s)
	if n < 7 || n > 16 || s[n-2] != '.' || s[n-5] != ':' || s[n-1] < '0' || s[n-1] > '7' || !isHex(s[n-4:n-2]) || !isHex(s[n-7:n-5]) {
		return "", false
	}
	domain := "0000"
	if n > 7 {
		if domain = s[:n-8]; s[n-8] != ':' || len(domain) < 4 || !isHex(domain) {
			return "", false
		}
		for len(domain) > 4 && domain[0] == '0' {
			domain = domain[1:]
		}
	}
	return keep(strings.ToLower(domain + ":" + s[n-7:])), true
}

// busOf gives 0000:19 for 0000:19:00.0.
func busOf(address string) string { return keep(address[:len(address)-5]) }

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
	n, _ := leadingNumber(rate)
	return uint8(slices.Index([]float64{2.5, 5, 8, 16, 32, 64, 128}, n) + 1)
}

// width reads a count of lanes. A device that is asleep or virtual states 0, 63 or 255.
func width(lanes string) uint8 {
	n, _ := leadingNumber(strings.TrimPrefix(strings.TrimSpace(lanes), "x"))
	if slices.Contains([]float64{1, 2, 4, 8, 12, 16, 32}, n) {
		return uint8(n)
	}
	return 0
}
