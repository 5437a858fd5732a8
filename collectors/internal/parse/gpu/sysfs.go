package gpu

import (
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// A sysfs listing is what `grep -H .` prints for some files, "path:value", between these two lines.
// A shell makes it over SSH, and package local makes it in Go.
const (
	SysfsStart = "railcheck-sysfs/1"
	SysfsEnd   = "railcheck-sysfs/end"
	// Hypervisor is the listing's line for a virtual machine.
	Hypervisor = "/proc/cpuinfo:hypervisor"
)

// DeviceFiles lists the patterns of the files that a listing holds for each PCI function.
func DeviceFiles() []string {
	return append([]string{
		"class", "vendor", "device", "numa_node", "local_cpulist",
		"current_link_speed", "current_link_width", "max_link_speed", "max_link_width",
		"net/*/dev_port", "infiniband/*/fw_ver", "infiniband/*/hca_type", "infiniband/*/ports/*/phys_state",
		"infiniband/*/ports/*/state",
		"infiniband/*/ports/*/rate", "infiniband/*/ports/*/link_layer", "infiniband/*/ports/*/gids/0",
	}, congestionFiles()...)
}

// SystemFiles lists the patterns of the other files that a listing holds.
func SystemFiles() []string {
	return []string{
		"/sys/bus/pci/slots/*/address", "/sys/module/nvidia/version", "/sys/module/amdgpu/version",
		"/sys/module/nvidia_peermem/initstate", "/sys/module/nv_peer_mem/initstate",
	}
}

// DeviceClasses lists the starts of the classes of the functions that a listing holds.
func DeviceClasses() []string { return []string{"0x02", "0x03", "0x0604", "0x0b40", "0x0c06", "0x12"} }

// ParseSysfs reads a listing.
func ParseSysfs(in fact.Input) ([]*snapshot.Reading, error) { return parseLive(readSysfs)(in) }

func isSysfs(head string) bool { return strings.HasPrefix(strings.TrimSpace(head), SysfsStart+"\n") }

// sysfsListing holds what can be put together only once the whole listing has been read.
type sysfsListing struct {
	ports      []*rdmaPort
	interfaces map[string][]string // by the function's address and the port's number from 0
	sockets    map[int]*int
	slots      map[string]string
}

func readSysfs(d *dump, in fact.Input) error {
	if !isSysfs(in.Text) || !strings.Contains(in.Text, "\n"+SysfsEnd) {
		return message.Error("hostdump.sysfs-cut-short")
	}
	s := sysfsListing{interfaces: map[string][]string{}, sockets: map[int]*int{}, slots: map[string]string{}}
	for line := range lines(in.Text) {
		switch {
		case line == Hypervisor:
			d.host.Virtual = new(true)
		case strings.HasPrefix(line, "/sys/devices/") && !strings.HasPrefix(line, "/sys/devices/system/"):
			s.readDevice(d, line)
		default:
			s.readSystem(d, line)
		}
	}
	for _, f := range d.functions {
		f.Slot = s.slots[f.Address[:len(f.Address)-2]]
		if f.NUMA != nil {
			f.Socket = s.sockets[*f.NUMA]
		}
		if f.kind() != snapshot.PCIGPU {
			f.CPUs = ""
		}
		if f.Link.Width == 0 {
			f.Link = snapshot.PCIeLink{}
		}
	}
	for _, port := range s.ports {
		port.add(d)
		address := d.nic(port.device).Address
		nic := d.nic(port.name())
		nic.Address, d.Detail(port.name()).PCIAddress = address, address
		if number, ok := gpuIndex(port.number); ok {
			// Partitions and representors hang off the function too, under longer names.
			if names := s.interfaces[address+"/"+strconv.Itoa(number-1)]; len(names) > 0 {
				nic.Port = intern(slices.MinFunc(names, func(a, b string) int { return len(a) - len(b) }))
			}
		}
	}
	s.placeSiblingInterfaces(d)
	d.host.AllDevices = true
	return nil
}

// placeSiblingInterfaces gives their addresses to the interfaces of functions 1 and up, where the RDMA device of function 0
// spans them all. Nothing else would tie their cables to the card.
func (s *sysfsListing) placeSiblingInterfaces(d *dump) {
	for _, f := range d.functions {
		first, names := d.byAddress[f.Address[:len(f.Address)-1]+"0"], s.interfaces[f.Address+"/0"]
		if !f.rdma && first != nil && first.rdma && len(names) == 1 {
			d.Detail(names[0]).PCIAddress = f.Address
		}
	}
}

func (s *sysfsListing) readSystem(d *dump, line string) {
	file, value := keyValue(line)
	parts := strings.Split(file, "/")
	folder := path.Base(path.Dir(file))
	switch {
	case len(parts) > 5 && strings.HasSuffix(file, "/physical_package_id"):
		if numa := numaNode(strings.TrimPrefix(parts[5], "node")); numa != nil {
			s.sockets[*numa] = numaNode(value)
		}
	case strings.HasPrefix(file, "/sys/bus/pci/slots/"):
		s.slots[value] = intern(folder)
	case strings.HasPrefix(file, "/sys/module/") && path.Base(file) == "version":
		d.host.GPUDriver = intern(value)
		if folder == "nvidia" && d.host.GPUDirect == "" {
			d.host.GPUDirect = "none"
		}
	case strings.HasPrefix(file, "/sys/module/") && value == "live":
		d.host.GPUDirect = intern(folder)
	}
}

// functionOnPath reads a path such as /sys/devices/pci0000:15/0000:15:01.0/0000:16:00.0/class, which names every bridge
// above a function. It returns that function, and what follows its folder.
func (d *dump) functionOnPath(line string) (f *function, rest string) {
	parent, rest := "", line
	for {
		folder, after, isFolder := strings.Cut(rest, "/")
		if !isFolder {
			return f, rest
		}
		address, isFunction := pciAddress(folder)
		bus, isRootBus := rootBusIn(folder)
		switch {
		case isFunction && len(folder) > len("16:00.0"):
			f = d.function(address)
			f.Parent, parent = parent, address
		case isRootBus:
			parent = bus
		case f != nil:
			return f, rest
		}
		rest = after
	}
}

// rootBusIn reads a folder's name such as pci0000:15.
func rootBusIn(folder string) (string, bool) {
	bus, named := strings.CutPrefix(folder, "pci")
	if !named {
		return "", false
	}
	address, ok := pciAddress(bus + ":00.0")
	if !ok {
		return "", false
	}
	return busOf(address), true
}

func (s *sysfsListing) readDevice(d *dump, line string) {
	f, rest := d.functionOnPath(line)
	if f == nil {
		return
	}
	file, value := keyValue(rest)
	parts := strings.Split(file, "/")
	switch {
	case len(parts) == 1:
		f.readSysfs(file, value)
	case len(parts) == 3 && parts[0] == "net":
		key := f.Address + "/" + value
		s.interfaces[key] = append(s.interfaces[key], parts[1])
	case len(parts) >= 3 && parts[0] == "infiniband":
		nic := d.nic(parts[1])
		f.rdma, nic.Address = true, f.Address
		switch {
		case parts[2] == "fw_ver":
			nic.Firmware = intern(value)
		case parts[2] == "hca_type":
			nic.Model = intern(value)
		case len(parts) >= 5:
			s.readPort(parts[1], parts[3], strings.Join(parts[4:], "/"), value)
		}
	}
}

func (s *sysfsListing) readPort(device, number, file, value string) {
	i := slices.IndexFunc(s.ports, func(p *rdmaPort) bool { return p.device == device && p.number == number })
	if i < 0 {
		i = len(s.ports)
		if i == maxNICs {
			return
		}
		s.ports = append(s.ports, &rdmaPort{device: device, number: number})
	}
	port := s.ports[i]
	switch file {
	case "state":
		port.logical = value
	case "phys_state":
		port.physical = value
	case "rate":
		port.rate = value
	case "link_layer":
		port.link = value
	case "gids/0":
		port.guid = guidOfGID(value)
	default:
		port.count(path.Base(file), value)
	}
}

func (f *function) readSysfs(file, value string) {
	switch file {
	case "class":
		f.setClass(value)
	case "vendor":
		f.setID(value, "")
	case "device":
		f.setID(f.vendor, value)
	case "numa_node":
		f.NUMA = numaNode(value)
	case "local_cpulist":
		f.CPUs = intern(value)
	case "current_link_speed":
		f.Link.Generation = generation(value)
	case "current_link_width":
		f.Link.Width = laneCount(value)
	case "max_link_speed":
		f.Link.MaxGeneration = generation(value)
	case "max_link_width":
		f.Link.MaxWidth = laneCount(value)
	case "config":
		if config, err := hex.DecodeString(value); err == nil && len(config) >= configHeader {
			configSpace(config).describe(f)
		}
	}
}
