package gpu

import (
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// classNames gives the code of each class that matters. Any other is "ffff".
var classNames = [...]struct{ name, code string }{
	{"Ethernet controller", "0200"}, {"Infiniband controller", "0207"}, {"Fabric controller", "0208"},
	{"Network controller", "0280"}, {"VGA compatible controller", "0300"}, {"3D controller", "0302"},
	{"Display controller", "0380"}, {"Host bridge", "0600"}, {"PCI bridge", "0604"}, {"Co-processor", "0b40"},
	{"InfiniBand", "0c06"}, {"Processing accelerators", "1200"},
}

func isLspci(head string) bool {
	return strings.Contains(head, "ACSCtl:") || anyLine(head, ".0 ", func(line string) bool {
		path, rest := lspciHead(line)
		return path != nil && strings.Contains(rest, ": ")
	})
}

// lspciHead splits a device's first line. With -PP the address is the whole path, and only its start has a domain.
func lspciHead(line string) (path []string, rest string) {
	// Most lines are not a device's first, and have no colon where an address would.
	if len(line) < 9 || !strings.Contains(line[2:6], ":") {
		return nil, ""
	}
	first, rest, _ := strings.Cut(line, " ")
	for part := range strings.SplitSeq(first, "/") {
		if path != nil && len(part) == 7 {
			part = domainOf(path[0]) + ":" + part
		}
		address, ok := pciAddress(part)
		if !ok {
			return nil, ""
		}
		path = append(path, address)
	}
	return path, strings.TrimSpace(rest)
}

// lspciDevice is a function with what lspci says of its place.
type lspciDevice struct {
	*function
	secondary        string // the bus below a bridge
	express, atRoot  bool
	pastCapabilities bool // the list of capabilities was printed to its end
	config           []byte
}

func readLspci(d *dump, in fact.Input) error {
	var devices []*lspciDevice
	var device *lspciDevice
	paths := false
	for line, ended := range lines(in.Text) {
		if path, rest := lspciHead(line); path != nil && strings.Contains(rest, ": ") {
			if device != nil {
				device.pastCapabilities = true
				// Where devices have details, a first line with nothing after it has lost them.
				d.cut = d.cut || device.express && !ended
			}
			device = &lspciDevice{function: d.function(path[len(path)-1])}
			devices = append(devices, device)
			device.describe(rest)
			for i := 1; i < len(path); i++ {
				d.function(path[i]).Parent = path[i-1]
				d.function(path[0]).Parent = busOf(path[0])
				paths = true
			}
		} else if device != nil && ended {
			device.readLine(line)
		} else if device != nil && line != "" && !strings.HasPrefix(line, "Kernel ") {
			d.cut = true
		}
	}
	if len(devices) == 0 {
		if ports := strings.Count(in.Text, "ACSCtl:"); ports > 0 {
			why := message.New("hostdump.acs-without-address", "ports", ports, "redirecting", redirecting(in.Text))
			if redirecting(in.Text) == 0 {
				return fact.Fail(snapshot.CauseUnavailable, why)
			}
			return why.Err()
		}
		return message.Error("hostdump.no-device")
	}
	placeDevices(devices, paths)
	return nil
}

func redirecting(text string) (ports int) {
	for line := range lines(text) {
		if strings.HasPrefix(line, "ACSCtl:") && redirects(line) {
			ports++
		}
	}
	return ports
}

func redirects(acsControl string) bool { return fact.HasAny(acsControl, "ReqRedir+", "CmpltRedir+") }

// describe reads "Class [cccc]: Vendor Device [vvvv:dddd] (rev a1)", with or without the names or the numbers.
func (l *lspciDevice) describe(text string) {
	class, name, _ := strings.Cut(text, ": ")
	l.class = "ffff"
	for _, known := range classNames {
		if strings.HasPrefix(class, known.name) {
			l.class = known.code
		}
	}
	code := strings.TrimSuffix(class[strings.LastIndexAny(class, "[ ")+1:], "]")
	if len(code) == 4 {
		l.setClass(code)
	}
	l.setName(name)
}

func (f *function) setName(name string) {
	name, _, _ = strings.Cut(name, " (rev ")
	name, _, _ = strings.Cut(name, " (prog-if ")
	at := strings.LastIndexAny(name, "[ ") + 1
	vendor, device, _ := strings.Cut(strings.TrimSuffix(name[at:], "]"), ":")
	if len(vendor) == 4 && len(device) == 4 {
		f.setID(vendor, device)
		name = strings.TrimSuffix(name[:at], "[")
	}
	f.setModel(name)
}

func (l *lspciDevice) readLine(line string) {
	key, value := keyValue(line)
	switch key {
	case "NUMA node":
		l.NUMA = numaNode(value)
	case "Flags":
		if _, numa, ok := strings.Cut(value, "NUMA node "); ok {
			l.NUMA = numaNode(strings.Split(numa, ",")[0])
		}
	case "Physical Slot":
		l.Slot = intern(value)
	case "Bus":
		if _, bus, _ := strings.Cut(value, "secondary="); len(bus) >= 2 && isHex(bus[:2]) {
			l.secondary = bus[:2]
		}
	case "Capabilities":
		if strings.Contains(value, "] Express") {
			l.express, l.atRoot = true, strings.Contains(value, "Root ")
		}
	case "LnkCap":
		l.Link.MaxGeneration, l.Link.MaxWidth = speedAndWidth(value)
	case "LnkSta":
		l.Link.Generation, l.Link.Width = speedAndWidth(value)
	case "ACSCtl":
		l.ACSRedirect = new(redirects(value))
	case "Product Name":
		l.RatedMbps = ratedMbps(value)
	case "Kernel driver in use", "Kernel modules":
		l.pastCapabilities = true
	default:
		// With -xxx the configuration space follows, in rows such as "1f0: 00 11 22".
		offset, err := strconv.ParseUint(key, 16, 12)
		if len(key) <= 3 && err == nil && int(offset) == len(l.config) {
			row, _ := hex.DecodeString(strings.ReplaceAll(value, " ", ""))
			l.config = append(l.config, row...)
		}
	}
}

func speedAndWidth(text string) (gen, lanes uint8) {
	_, speed, _ := strings.Cut(text, "Speed ")
	_, wide, _ := strings.Cut(text, "Width ")
	lanes = laneCount(wide)
	if lanes == 0 {
		return 0, 0
	}
	return generation(speed), lanes
}

var portRate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(\d{2,4}) ?Gb(?:E|/s)`) })

// ratedMbps reads the port speed in a card's own product name.
func ratedMbps(product string) (mbps int) {
	for _, match := range portRate().FindAllStringSubmatch(product, -1) {
		gbps, _ := strconv.Atoi(match[1])
		mbps = max(mbps, gbps*1000)
	}
	return mbps
}

// placeDevices finds each device's parent. A dump may have been filtered, so a bus that no listed bridge
// leads to is a root bus only if something on it says so.
func placeDevices(devices []*lspciDevice, paths bool) {
	above, roots := map[string]string{}, map[string]bool{}
	for _, l := range devices {
		if config := configSpace(l.config); len(config) >= configHeader {
			l.secondary, l.atRoot = config.secondaryBus(), l.atRoot || config.rootPort()
			config.describe(l.function)
		}
		if l.secondary != "" && l.secondary != "00" {
			above[domainOf(l.Address)+":"+l.secondary] = l.Address
		}
		if l.lacksACS() {
			l.ACSRedirect = new(false)
		}
		startsPath := paths && l.Parent == ""
		if l.provesRootBus() || startsPath {
			roots[busOf(l.Address)] = true
		}
	}
	showsTree := len(above) > 0 || paths
	for _, l := range devices {
		bus := busOf(l.Address)
		parent := above[bus]
		switch {
		case parent != "" && parent != l.Address:
			l.Parent = parent
		case l.Parent != "" || !roots[bus]:
		case showsTree || strings.HasSuffix(bus, ":00"):
			l.Parent = bus
		}
	}
}

// lacksACS reports whether a PCIe bridge was printed in full and has no ACS. Only -vv shows the link,
// and then it shows ACS too.
func (l *lspciDevice) lacksACS() bool {
	isPort := l.class == classBridge && l.express && l.secondary != ""
	printedInFull := l.pastCapabilities && l.Link.MaxWidth != 0
	return isPort && printedInFull && l.ACSRedirect == nil
}

// provesRootBus reports whether the device can only be on a root bus.
func (l *lspciDevice) provesRootBus() bool {
	ofCPUMaker := l.vendor == intel || l.vendor == amdCPU || l.vendor == ibm
	cpuPort := l.class == classBridge && !l.express && ofCPUMaker
	return l.atRoot || l.class == classHostBridge || cpuPort || strings.HasSuffix(busOf(l.Address), ":00")
}
