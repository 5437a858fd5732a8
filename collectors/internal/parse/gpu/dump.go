package gpu

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// Limits on one host, far above any that is built. They bound what a damaged file can make us allocate.
const (
	maxGPUs = 256
	maxNICs = 1024
	// maxFunctions leaves room for the virtual functions of SR-IOV.
	maxFunctions = 16_384
	maxTreeDepth = 32
	maxXMLTags   = 1_000_000
)

// dump gathers what one piece of output says about a host.
type dump struct {
	fact.Builder
	host      snapshot.Host
	functions []*function
	byAddress map[string]*function
	// cut is set when the output is seen to stop midway.
	cut bool
	// unplaced says why some replies of the output could be tied to no card, or were in an unknown layout.
	unplaced error
}

// intern copies a string out of the text. Hosts are alike, so they share the copy.
func intern(s string) string { return unique.Make(strings.TrimSpace(s)).Value() }

// gpu finds or adds a GPU. The pointer holds until another is added.
func (d *dump) gpu(index int) *snapshot.GPU {
	i, found := slices.BinarySearchFunc(d.host.GPUs, index, func(g snapshot.GPU, index int) int { return g.Index - index })
	if !found {
		d.host.GPUs = slices.Insert(d.host.GPUs, i, snapshot.GPU{Index: index})
	}
	return &d.host.GPUs[i]
}

// nic finds or adds a NIC. The pointer holds until another is added.
func (d *dump) nic(name string) *snapshot.NIC {
	i := slices.IndexFunc(d.host.NICs, func(n snapshot.NIC) bool { return n.Name == name })
	if i < 0 {
		if len(d.host.NICs) == maxNICs {
			return &snapshot.NIC{}
		}
		i = len(d.host.NICs)
		d.host.NICs = append(d.host.NICs, snapshot.NIC{Name: intern(name)})
	}
	return &d.host.NICs[i]
}

func (d *dump) setPeer(from, to int, link string) {
	if from != to {
		gpu := d.gpu(from)
		gpu.Peers = setAt(gpu.Peers, to, intern(link))
	}
}

func setAt[T any](list []T, i int, value T) []T {
	if i >= len(list) {
		list = append(list, make([]T, i+1-len(list))...)
	}
	list[i] = value
	return list
}

func (d *dump) done() ([]*snapshot.Reading, error) {
	if len(d.functions) > maxFunctions {
		return nil, message.Error("hostdump.too-many-functions", "limit", maxFunctions)
	}
	d.finishDevices()
	gpus := 0
	for _, device := range d.host.Devices {
		if device.Kind == snapshot.PCIGPU {
			gpus++
		}
	}
	if gpus > maxGPUs {
		return nil, message.Error("hostdump.too-many-gpus", "limit", maxGPUs)
	}
	d.dropUncabledRDMAPorts()
	d.finishNICs()
	host := d.host
	if !host.IsEmpty() {
		d.Host = &host
	}
	d.Tables.Host.State = snapshot.Partial
	if host.AllDevices {
		d.Tables.Host.State = snapshot.Complete
	}
	if d.cut {
		d.Tables.Host = fact.CutShort()
	} else if d.unplaced != nil {
		d.Tables.Host.Failure = fact.Explain(d.unplaced)
	}
	// No dump lists every port of its host, so none proves that one is absent.
	for _, port := range d.Ports {
		d.Tables.Ports.State = snapshot.Partial
		if port.Counters != nil {
			d.Tables.Counters.State = snapshot.Partial
		}
		if port.Optic != nil {
			d.Tables.Optics.State = snapshot.Partial
		}
	}
	if len(d.Neighbors) > 0 {
		d.Tables.Neighbors.State = snapshot.Partial
	}
	return d.Done(), nil
}

// finishNICs makes one port of an RDMA device and its network interface, under the interface's name.
func (d *dump) finishNICs() {
	for _, nic := range d.host.NICs {
		if nic.Port == "" || nic.Port == nic.Name {
			continue
		}
		detail := d.Detail(nic.Port)
		detail.RDMAName, detail.PCIAddress = nic.Name, nic.Address
	}
	var folded []string
	for _, nic := range d.host.NICs {
		i := slices.IndexFunc(d.Ports, func(p snapshot.Port) bool { return p.Name == nic.Name })
		if i >= 0 && nic.Port != "" && nic.Port != nic.Name {
			port := d.Port(nic.Port)
			*port = port.Overlay(d.Ports[i])
			folded = append(folded, nic.Name)
		}
	}
	d.Ports = slices.DeleteFunc(d.Ports, func(p snapshot.Port) bool { return slices.Contains(folded, p.Name) })
	for i := range d.host.NICs {
		if nic := &d.host.NICs[i]; nic.Address == "" {
			nic.Address = intern(cmp.Or(portname.AddressIn(nic.Port), portname.AddressIn(nic.Name)))
		}
	}
}
