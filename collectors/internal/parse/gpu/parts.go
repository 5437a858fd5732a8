package gpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// PCI vendor ids.
const (
	amazon   = "1d0f"
	amd      = "1002"
	amdCPU   = "1022"
	broadcom = "14e4"
	habana   = "1da3"
	huawei   = "19e5"
	hygon    = "1d94"
	ibm      = "1014"
	intel    = "8086"
	mellanox = "15b3"
	nvidia   = "10de"
	pensando = "1dd8"
	realtek  = "10ec"
)

// vendorNames gives the id for the words that lspci starts a device's name with. The first match counts.
var vendorNames = [...]struct{ words, id string }{
	{"nvidia", nvidia}, {"mellanox", mellanox}, {"advanced micro devices, inc. [amd/ati]", amd}, {"ati technologies", amd},
	{"advanced micro devices", amdCPU}, {"amd pensando", pensando}, {"pensando", pensando}, {"intel", intel},
	{"broadcom / lsi", "1000"}, {"broadcom", broadcom}, {"huawei", huawei}, {"amazon", amazon}, {"habana", habana},
	{"chengdu haiguang", hygon}, {"realtek", realtek}, {"ibm", ibm}, {"red hat", "1af4"}, {"vmware", "15ad"},
	{"microsoft", "1414"}, {"google", "1ae0"}, {"xensource", "5853"},
}

// setModel takes a name as lspci prints it, vendor first.
func (f *function) setModel(name string) {
	f.Model = intern(name)
	if f.ID != "" {
		return
	}
	lower := strings.ToLower(f.Model)
	for _, vendor := range vendorNames {
		if strings.HasPrefix(lower, vendor.words) {
			_, device, _ := strings.Cut(lower, " device ")
			f.setID(vendor.id, device)
			return
		}
	}
}

func (f *function) kind() snapshot.PCIKind {
	switch {
	case f.class == classBridge && !f.rdma:
		return snapshot.PCIBridge
	case f.rdma, f.isNICByClass():
		return snapshot.PCINIC
	case f.isGPUByClass():
		return snapshot.PCIGPU
	case f.class != "":
		return ""
	// lspci -tv prints no class, so the vendor and the name must tell.
	case f.isGPUByName():
		return snapshot.PCIGPU
	case f.isNICByName():
		return snapshot.PCINIC
	}
	return ""
}

func (f *function) isNICByClass() bool {
	infiniBand := f.class == "0207" || f.class == "0c06"
	return infiniBand || strings.HasPrefix(f.class, "02") && !f.plainEthernet()
}

func (f *function) isGPUByClass() bool {
	switch {
	case f.class == "0302": // 3D controller
		return true
	case f.class == "1200": // processing accelerator
		return f.vendor != intel
	case f.class == "0b40": // co-processor
		return f.vendor == hygon
	case f.class == "0380" && (f.vendor == intel || f.vendor == ""): // display controller
		return true
	case strings.HasPrefix(f.class, "03"):
		return f.vendor == nvidia || f.vendor == amd && !f.console()
	}
	return false
}

func (f *function) isGPUByName() bool {
	firstFunction := strings.HasSuffix(f.Address, ".0")
	switch f.vendor {
	case nvidia:
		nvSwitch := f.is("10de:1ac2", "10de:1af1", "10de:22a3")
		return firstFunction && !nvSwitch && !fact.HasAny(f.Model, "Switch", "Audio", "USB", "Bridge")
	case amd:
		return firstFunction && !f.console() && !fact.HasAny(f.Model, "Audio", "Bridge", "Switch")
	case huawei:
		return strings.HasPrefix(f.ID, "19e5:d80")
	}
	return f.vendor == habana
}

func (f *function) isNICByName() bool {
	notAPort := strings.HasPrefix(f.ID, "15b3:c2") || fact.HasAny(f.Model, "Management", "Bridge", "DMA")
	if f.vendor == mellanox && !notAPort {
		return true
	}
	return strings.HasPrefix(f.ID, "1d0f:efa") ||
		fact.HasAny(f.Model, "Elastic Fabric", "NetXtreme-E", "BCM576", "E810", "Omni-Path", "DSC Ethernet", "Cassini")
}

// mellanoxVirtualFunctions are the device ids of ConnectX-3 and later cards' virtual functions.
var mellanoxVirtualFunctions = []string{"1004", "1012", "1014", "1016", "1018", "101a", "101c", "101e"}

func (f *function) isVirtualFunction() bool {
	device, isMellanox := strings.CutPrefix(f.ID, mellanox+":")
	if isMellanox && slices.Contains(mellanoxVirtualFunctions, device) {
		return true
	}
	return strings.Contains(f.Model, "Virtual Function") || strings.HasSuffix(f.Model, " VF") ||
		f.is("14e4:1806", "14e4:1807", "14e4:1819", "1dd8:1003")
}

// isVirtualModel knows a virtual function by the type that the RDMA tools print. MT4126 is device 101e, in decimal.
func isVirtualModel(model string) bool {
	device, err := strconv.Atoi(strings.TrimPrefix(model, "MT"))
	return err == nil && slices.Contains(mellanoxVirtualFunctions, strconv.FormatInt(int64(device), 16))
}

func (f *function) is(ids ...string) bool { return slices.Contains(ids, f.ID) }

// console is the graphics chip of an old server's board.
func (f *function) console() bool {
	return f.is("1002:515e", "1002:4752") || fact.HasAny(f.Model, "ES1000", "Rage")
}

// plainEthernet is a port that carries no RDMA. A NIC that is not known is kept: missing one would be worse.
func (f *function) plainEthernet() bool {
	switch f.vendor {
	case realtek, "1af4", "15ad", "1ae0":
		return true
	case intel:
		return !fact.HasAny(f.Model, "E810", "E830", "Omni-Path") && !strings.HasPrefix(f.ID, "8086:159") && !f.is("8086:24f0")
	case broadcom:
		return strings.Contains(f.Model, "NetXtreme BCM") || f.is("14e4:1657", "14e4:165f")
	case amazon:
		return !strings.HasPrefix(f.ID, "1d0f:efa") && !strings.Contains(f.Model, "Fabric")
	}
	return false
}

// emulated is a device that only a hypervisor offers.
func (f *function) emulated() bool {
	return slices.Contains([]string{"1af4", "1b36", "15ad", "1414", "5853"}, f.vendor) ||
		f.is("8086:1237", "8086:29c0", "104c:8232", "104c:8233", "1d0f:1111", "ffff:ffff") ||
		fact.HasAny(f.Model, "440FX", "QEMU", "XIO3130")
}

// grace is a GPU that shares a module with a Grace CPU, or a root port of that CPU.
func (f *function) grace() bool {
	return f.is("10de:2342", "10de:2348", "10de:2941", "10de:31c2", "10de:22b1", "10de:22b2", "10de:22b8", "10de:22b9") ||
		f.Kind == snapshot.PCIGPU && graceModel(f.Model)
}

func graceModel(model string) bool { return fact.HasAny(model, "GH200", "GB200", "GB300") }
