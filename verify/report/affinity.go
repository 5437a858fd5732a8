package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// Affinity is a host's GPUs and NICs, with all that its dumps say of each, and the distances between them.
type Affinity struct {
	GPUs, NICs []Card
	// GPUCount is how many GPUs the driver sees, else how many were read. GPUsOnBus is how many the PCIe tree shows.
	GPUCount, GPUsOnBus int
	// Distances holds, for each GPU, its distance to each NIC.
	Distances [][]snapshot.Distance
}

// Card is a GPU or a NIC. What no dump gave is zero.
type Card struct {
	// Index is a GPU's number: its driver's, else its place in PCI order. It is nil for a NIC.
	Index *int
	// Name is a NIC's RDMA name, else the dump's own.
	Name string
	// Port is the network interface, which an accelerator has too if it needs no NIC.
	Port                       string
	Address, Model, Slot, CPUs string
	NUMA, Socket               *int
	Link                       snapshot.PCIeLink

	// Above lists the bridges over the card, the nearest first, and Root is the bus at their top.
	Above []*snapshot.PCIDevice
	Root  string
	// PCI, GPU and NIC are the entries of the dumps that the card was put together from. Each may be nil.
	PCI *snapshot.PCIDevice
	GPU *snapshot.GPU
	NIC *snapshot.NIC
}

// String names the card as findings do: "GPU 3", "mlx5_4", or its address.
func (c *Card) String() string {
	if c.Index != nil {
		return "GPU " + strconv.Itoa(*c.Index)
	}
	return cmp.Or(c.Name, c.Address)
}

// RDMAName is a NIC's name, unless its dump gave only the label of a column.
func (c *Card) RDMAName() string {
	if portname.IsMatrixLabel(c.Name) {
		return ""
	}
	return c.Name
}

// IsFurtherPort reports whether a NIC is the second or a later port of an RDMA device, such as mlx4_0/2.
func (c *Card) IsFurtherPort() bool { return strings.Contains(c.Name, "/") }

// Path is the way from a GPU out of its host: through its NIC, if it needs one, to a cable.
type Path struct {
	// GPU and NIC are indexes into the device's Affinity, and Cable into the report's cables. Each may be -1.
	GPU, NIC, Cable int
	// Rail is nil where the plan gives none. The NIC is then the GPU's nearest.
	Rail *int
	// Judged says that the dumps told enough, and Severity is then empty for a path that is right.
	Judged   bool
	Severity Severity
}

// Affinity works out how far each GPU of the device is from each NIC. It is empty where no dump was read.
func (d *Device) Affinity() Affinity { return AffinityOf(d.Host) }

// AffinityOf is the Affinity of a device that has this host.
func AffinityOf(h *snapshot.Host) Affinity {
	if h == nil {
		return Affinity{}
	}
	t := newPCITree(h)
	onBus := t.gpusOnBus()
	if h.ShowsJobGPUs() && len(onBus) > h.GPUCount {
		// The job's GPUs are numbered from 0 whichever they are, so only the tree tells which is which.
		t.host = withoutDriverView(h)
	}
	a := Affinity{GPUs: t.gpus(onBus), GPUsOnBus: len(onBus)}
	a.GPUCount = cmp.Or(max(t.host.GPUCount, 0), len(a.GPUs))
	a.NICs = t.nics(a.GPUs)
	a.Distances = make([][]snapshot.Distance, len(a.GPUs))
	for g := range a.GPUs {
		a.Distances[g] = make([]snapshot.Distance, len(a.NICs))
		for n := range a.NICs {
			gpu, nic := &a.GPUs[g], &a.NICs[n]
			far := cmp.Or(stated(gpu, nic), t.distance(gpu, nic))
			a.Distances[g][n] = far
			if nic.NUMA == nil && far != 0 && far <= snapshot.NODE {
				nic.NUMA, nic.Socket = gpu.NUMA, gpu.Socket
			}
		}
	}
	return a
}

func withoutDriverView(h *snapshot.Host) *snapshot.Host {
	bare := *h
	bare.GPUs, bare.GPUCount, bare.NICs = nil, 0, slices.Clone(h.NICs)
	for i := range bare.NICs {
		bare.NICs[i].Distances = nil
	}
	return &bare
}

func stated(gpu, nic *Card) snapshot.Distance {
	if nic.NIC == nil || gpu.Index == nil || *gpu.Index < 0 || *gpu.Index >= len(nic.NIC.Distances) {
		return 0
	}
	return nic.NIC.Distances[*gpu.Index]
}

// gpus joins the driver's list to the bus's. Drivers number GPUs in PCI order, which serves where one list is lacking.
func (t pciTree) gpus(onBus []*snapshot.PCIDevice) []Card {
	inOrder := len(onBus) == len(t.host.GPUs) && !slices.ContainsFunc(t.host.GPUs, func(g snapshot.GPU) bool {
		return g.Address != ""
	})
	cards := make([]Card, 0, len(onBus))
	for i := range t.host.GPUs {
		gpu := &t.host.GPUs[i]
		address := gpu.Address
		if inOrder {
			address = onBus[i].Address
		}
		card := t.card(address)
		card.GPU, card.Index, card.Port = gpu, &gpu.Index, gpu.Port
		card.Model = cmp.Or(gpu.Model, card.Model)
		card.CPUs = cmp.Or(gpu.CPUs, card.CPUs)
		card.NUMA = cmp.Or(card.NUMA, gpu.NUMA)
		card.Link = cmp.Or(card.Link, gpu.Link)
		cards = append(cards, card)
	}
	if slices.ContainsFunc(cards, func(c Card) bool { return c.Address == "" }) {
		return cards
	}
	for i, device := range onBus {
		if !slices.ContainsFunc(cards, func(c Card) bool { return c.Address == device.Address }) {
			card := t.card(device.Address)
			if len(t.host.GPUs) == 0 {
				card.Index = new(i)
			}
			cards = append(cards, card)
		}
	}
	return cards
}

// gpusOnBus leaves out a graphics chip of another make than the host's accelerators.
func (t pciTree) gpusOnBus() []*snapshot.PCIDevice {
	all := t.ofKind(snapshot.PCIGPU)
	vendor := func(d *snapshot.PCIDevice) string { id, _, _ := strings.Cut(d.ID, ":"); return id }
	usual, found := tally.Of(all, vendor).Usual(tally.MoreThanHalf, 1)
	if !found {
		return all
	}
	return slices.DeleteFunc(all, func(d *snapshot.PCIDevice) bool { return d.ID != "" && usual != "" && vendor(d) != usual })
}

func (t pciTree) nics(gpus []Card) []Card {
	cards := make([]Card, 0, len(t.host.NICs))
	named := map[string]bool{}
	var further []Card
	// In a virtual machine the virtual functions are the NICs. Elsewhere they only share a card that is listed too.
	isPhysical := func(nic snapshot.NIC) bool { return !nic.VirtualFunction }
	dropVirtual := (t.host.Virtual == nil || !*t.host.Virtual) && slices.ContainsFunc(t.host.NICs, isPhysical)
	for i := range t.host.NICs {
		nic := &t.host.NICs[i]
		named[nic.Address] = true
		switch card := t.nicCard(nic, nic.Address); {
		case nic.VirtualFunction && dropVirtual:
		case card.IsFurtherPort():
			further = append(further, card)
		default:
			cards = append(cards, card)
		}
	}
	slices.SortStableFunc(cards, func(a, b Card) int { return portname.Compare(a.Name, b.Name) })
	nameless := slices.DeleteFunc(t.ofKind(snapshot.PCINIC), func(d *snapshot.PCIDevice) bool { return named[d.Address] })
	if joined, ok := t.joinInOrder(gpus, cards, nameless); ok {
		cards, nameless = joined, nil
	}
	for _, device := range nameless {
		cards = append(cards, t.card(device.Address))
	}
	for _, port := range further {
		cards = append(cards, t.onItsAdapter(port, cards))
	}
	return cards
}

// onItsAdapter places a further port of an RDMA device where the first is. A matrix lists only the device.
func (t pciTree) onItsAdapter(port Card, cards []Card) Card {
	device, _, _ := strings.Cut(port.Name, "/")
	i := slices.IndexFunc(cards, func(c Card) bool { return c.Name == device })
	if i < 0 {
		return port
	}
	nic := *port.NIC
	nic.Distances, nic.Model = cards[i].NIC.Distances, cards[i].NIC.Model
	return t.nicCard(&nic, cmp.Or(port.Address, cards[i].Address))
}

func (t pciTree) nicCard(nic *snapshot.NIC, address string) Card {
	card := t.card(address)
	card.NIC = nic
	card.Name = nic.Name
	card.Port = nic.Port
	card.Model = cmp.Or(card.Model, nic.Model)
	return card
}

// joinInOrder gives the NICs of a matrix the addresses of a tree. RDMA devices are mostly numbered in PCI order,
// so that order is taken only if the tree then agrees with every distance of the matrix.
func (t pciTree) joinInOrder(gpus, cards []Card, devices []*snapshot.PCIDevice) ([]Card, bool) {
	if len(cards) != len(devices) {
		return nil, false
	}
	joined := make([]Card, len(cards))
	for i := range cards {
		joined[i] = t.nicCard(cards[i].NIC, devices[i].Address)
		if cards[i].Address != "" || cards[i].NIC.Distances == nil {
			return nil, false
		}
		for g := range gpus {
			said := stated(&gpus[g], &joined[i])
			shown := t.distance(&gpus[g], &joined[i])
			bothNear := IsNear(said) && IsNear(shown)
			tooFarForTree := shown == 0 && said >= snapshot.NODE
			if said != shown && !bothNear && !tooFarForTree {
				return nil, false
			}
		}
	}
	return joined, true
}

// IsNear reports whether traffic stays below the root complex.
func IsNear(d snapshot.Distance) bool { return d == snapshot.PIX || d == snapshot.PXB }

// Nearest lists the NICs at the least distance from a GPU. It lists none where a nearer one may be among the unknown.
func (a *Affinity) Nearest(g int) (nics []int, least snapshot.Distance) {
	for n, far := range a.Distances[g] {
		switch {
		case far == 0:
		case least == 0 || far < least:
			nics, least = []int{n}, far
		case far == least:
			nics = append(nics, n)
		}
	}
	if least == snapshot.SYS && slices.Contains(a.Distances[g], 0) {
		return nil, 0
	}
	return nics, least
}
