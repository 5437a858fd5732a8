package gpu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// ncclNode is a cpu or a pci element.
type ncclNode struct {
	NUMA     string     `xml:"numaid,attr"`
	Host     string     `xml:"host_hash,attr"`
	Address  string     `xml:"busid,attr"`
	Class    string     `xml:"class,attr"`
	Vendor   string     `xml:"vendor,attr"`
	Device   string     `xml:"device,attr"`
	Speed    string     `xml:"link_speed,attr"`
	Width    string     `xml:"link_width,attr"`
	Children []ncclNode `xml:"pci"`
	GPU      *ncclGPU   `xml:"gpu"`
	Nets     []struct {
		Name  string `xml:"name,attr"`
		Speed int    `xml:"speed,attr"`
	} `xml:"nic>net"`
}

type ncclGPU struct {
	Index   string     `xml:"dev,attr"`
	NVLinks []ncclLink `xml:"nvlink"`
	XGMI    []ncclLink `xml:"xgmi"`
	C2C     []struct{} `xml:"c2c"`
	address string
}

type ncclLink struct {
	Target string `xml:"target,attr"`
	Class  string `xml:"tclass,attr"`
	Count  uint8  `xml:"count,attr"`
}

const nvSwitchClass = "0x068000"

func isNCCL(head string) bool {
	return strings.Contains(head, "<system") && strings.Contains(head, "<cpu") && strings.Contains(head, "busid=")
}

func readNCCL(d *dump, in fact.Input) error {
	var system struct {
		CPUs []ncclNode `xml:"cpu"`
	}
	if err := decodeXML(in.Text, "<system", &system); err != nil {
		return err
	}
	var gpus []*ncclGPU
	for _, cpu := range system.CPUs {
		// A dump of an NVLink domain holds all its hosts, with the same addresses. The first is the one that wrote it.
		if cpu.Host == system.CPUs[0].Host {
			for _, child := range cpu.Children {
				gpus = child.read(d, "cpu", numaNode(cpu.NUMA), gpus)
			}
		}
	}
	if len(d.functions) == 0 {
		return message.Error("hostdump.no-device")
	}
	if len(gpus) == 0 {
		// A file without gpu elements was written by hand as a hint, and its link figures are made up.
		for _, f := range d.functions {
			f.Link = snapshot.PCIeLink{}
		}
	}
	readNCCLPeers(d, gpus)
	return nil
}

func (n *ncclNode) read(d *dump, parent string, numa *int, gpus []*ncclGPU) []*ncclGPU {
	address, ok := pciAddress(n.Address)
	if !ok {
		return gpus
	}
	f := d.function(address)
	f.Parent, f.NUMA, f.rdma = parent, numa, len(n.Nets) > 0
	f.setClass(n.Class)
	f.setID(n.Vendor, n.Device)
	switch {
	case len(n.Children) > 0:
		f.Kind = snapshot.PCISwitch
	case n.GPU != nil, strings.HasPrefix(f.class, "03"):
		f.Kind = snapshot.PCIGPU
	case strings.HasPrefix(f.class, "02"):
		// NCCL writes the lower of the two ends' maximums, not what the link trained to.
		f.Kind, f.Link = snapshot.PCINIC, snapshot.PCIeLink{MaxGeneration: generation(n.Speed), MaxWidth: laneCount(n.Width)}
	}
	for _, net := range n.Nets {
		if net.Name != "" {
			nic := d.nic(net.Name)
			nic.Address, nic.SpeedMbps = address, min(max(net.Speed, 0), 1e8)
		}
	}
	if n.GPU != nil && len(gpus) < maxGPUs {
		n.GPU.address = address
		gpus = append(gpus, n.GPU)
	}
	for i := range n.Children {
		gpus = n.Children[i].read(d, address, numa, gpus)
	}
	return gpus
}

// readNCCLPeers reads the links between GPUs. One to an NVSwitch leads to every GPU that has such a link.
func readNCCLPeers(d *dump, gpus []*ncclGPU) {
	direct, switched := make([]map[string]int, len(gpus)), make([]int, len(gpus))
	for i, gpu := range gpus {
		direct[i] = map[string]int{}
		for _, link := range slices.Concat(gpu.NVLinks, gpu.XGMI) {
			target, _ := pciAddress(link.Target)
			if f := d.byAddress[target]; f != nil && f.Kind == snapshot.PCIGPU {
				direct[i][target] += int(link.Count)
			} else if link.Class == nvSwitchClass {
				switched[i] += int(link.Count)
			}
		}
		if len(gpu.C2C) > 0 {
			d.host.Layout = snapshot.CPUAttached
		}
	}
	for i, gpu := range gpus {
		from, ok := gpuIndex(gpu.Index)
		if !ok {
			continue
		}
		d.gpu(from).Address = gpu.address
		for j, other := range gpus {
			link := snapshot.NoPeerLink
			count := cmp.Or(direct[i][other.address], min(switched[i], switched[j]))
			if count > 0 && len(gpu.XGMI) > 0 {
				link = "XGMI"
			} else if count > 0 {
				link = "NV" + strconv.Itoa(count)
			}
			if to, ok := gpuIndex(other.Index); ok {
				d.setPeer(from, to, link)
			}
		}
	}
}
