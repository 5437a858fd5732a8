package gpu

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
)

type hwlocObject struct {
	Type      string `xml:"type,attr"`
	Index     string `xml:"os_index,attr"`
	Name      string `xml:"name,attr"`
	Address   string `xml:"pci_busid,attr"`
	PCIType   string `xml:"pci_type,attr"`
	LinkSpeed string `xml:"pci_link_speed,attr"`
	Buses     string `xml:"bridge_pci,attr"`
	OSDevType string `xml:"osdev_type,attr"`
	Infos     []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	} `xml:"info"`
	Children []hwlocObject `xml:"object"`
}

func (o *hwlocObject) info(name string) string {
	for _, info := range o.Infos {
		if info.Name == name {
			return info.Value
		}
	}
	return ""
}

func isHwloc(head string) bool {
	return strings.Contains(head, "<topology") && strings.Contains(head, `<object type="`)
}

// hwlocPlace is what an object takes from those above it.
type hwlocPlace struct {
	numa, socket *int
	parent       string
	version3     bool
}

func readHwloc(d *dump, in fact.Input) error {
	var top struct {
		Version string `xml:"version,attr"`
		hwlocObject
	}
	if err := decodeXML(in.Text, "<topology", &top); err != nil {
		return err
	}
	name := top.info("HostName")
	for i := range top.Children {
		name = cmp.Or(name, top.Children[i].info("HostName"))
		top.Children[i].read(d, hwlocPlace{version3: top.Version >= "3"})
	}
	if len(d.functions) == 0 {
		return message.Error("hostdump.hwloc-without-io")
	}
	d.Name, d.FactoryName = name, fact.FactoryName(name)
	d.host.AllDevices = true
	return nil
}

func (o *hwlocObject) read(d *dump, place hwlocPlace) {
	// Version 1 puts devices inside their NUMA node, and later ones beside it.
	if o.Type == "NUMANode" {
		place.numa = numaNode(o.Index)
	}
	if numa := o.ownNode(); numa != nil {
		place.numa = numa
	}
	if o.Type == "Package" || o.Type == "Socket" {
		place.socket = numaNode(o.Index)
	}
	if address, ok := pciAddress(o.Address); ok {
		o.readFunction(d, d.function(address), place)
		place.parent = address
	} else if domain, buses, ok := strings.Cut(o.Buses, ":["); ok && len(buses) >= 2 {
		if address, ok := pciAddress(domain + ":" + buses[:2] + ":00.0"); ok {
			place.parent = busOf(address)
		}
	}
	for i := range o.Children {
		o.Children[i].read(d, place)
	}
}

// ownNode is the first NUMA node attached to the object. Further ones are other kinds of memory at the same place.
// A node attached to a whole machine of several sockets says nothing of where a device is, so the result is nil.
func (o *hwlocObject) ownNode() *int {
	var numa *int
	sockets := 0
	for _, child := range o.Children {
		switch {
		case child.Type == "Package":
			sockets++
		case child.Type == "NUMANode" && len(child.Children) == 0:
			numa = cmp.Or(numa, numaNode(child.Index))
		case child.Type == "MemCache":
			numa = cmp.Or(numa, child.ownNode())
		}
	}
	if sockets > 1 {
		return nil
	}
	return numa
}

func (o *hwlocObject) readFunction(d *dump, f *function, place hwlocPlace) {
	f.Parent, f.NUMA, f.Socket, f.Slot = place.parent, place.numa, place.socket, intern(o.info("PCISlot"))
	if fields := strings.Fields(o.PCIType); len(fields) >= 2 {
		vendor, device, _ := strings.Cut(strings.Trim(fields[1], "[]"), ":")
		f.setClass(fields[0])
		f.setID(vendor, device)
	}
	f.setModel(cmp.Or(o.Name, o.info("PCIVendor")+" "+o.info("PCIDevice")))
	if gigabytes := fact.Amount(o.LinkSpeed); gigabytes < 1000 {
		f.Link.RateMbps = int32(gigabytes * 8000)
	}
	rdma, interfaces := o.readOSDevices(d, f, place.version3)
	for _, name := range rdma {
		nic := d.nic(name)
		f.rdma, nic.Address = true, f.Address
		if len(rdma) == 1 && len(interfaces) == 1 {
			nic.Port = intern(interfaces[0])
		}
	}
}

// readOSDevices records the function's GPU number, and returns the names of its RDMA devices and network interfaces.
func (o *hwlocObject) readOSDevices(d *dump, f *function, version3 bool) (rdma, interfaces []string) {
	for _, child := range o.Children {
		if child.Type != "OSDev" || child.Name == "" {
			continue
		}
		// Version 3 writes the type as a set of bits, and earlier versions as a number.
		kind, _ := strconv.Atoi(child.OSDevType)
		isRDMA, isInterface := kind == 3, kind == 2
		if version3 {
			isRDMA, isInterface = kind&32 != 0, kind&16 != 0
		}
		switch {
		case isRDMA:
			rdma = append(rdma, child.Name)
		case isInterface:
			interfaces = append(interfaces, child.Name)
		case fact.StartsWithAny(child.Name, "nvml", "rsmi"): // CUDA's and OpenCL's numbers are not the driver's
			if i, ok := gpuIndex(child.Name[len("nvml"):]); ok {
				d.gpu(i).Address = f.Address
			}
		}
	}
	return rdma, interfaces
}
