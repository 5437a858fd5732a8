package gpu

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// nvidiaGPU is one GPU in any of nvidia-smi's three layouts.
type nvidiaGPU struct {
	Address        string   `xml:"id,attr"`
	Model          string   `xml:"product_name"`
	Virtualization string   `xml:"gpu_virtualization_mode>virtualization_mode"`
	DeviceID       string   `xml:"pci>pci_device_id"`
	MaxGeneration  string   `xml:"pci>pci_gpu_link_info>pcie_gen>max_link_gen"`
	OwnGeneration  string   `xml:"pci>pci_gpu_link_info>pcie_gen>max_device_link_gen"`
	Generation     string   `xml:"pci>pci_gpu_link_info>pcie_gen>current_link_gen"`
	MaxWidth       string   `xml:"pci>pci_gpu_link_info>link_widths>max_link_width"`
	Width          string   `xml:"pci>pci_gpu_link_info>link_widths>current_link_width"`
	FabricXML      xmlField `xml:"fabric"`
	PlatformXML    xmlField `xml:"platformInfo"`

	fabric fabricFields
	// listsAll is set for the output of -q, which has every block that the driver knows.
	listsAll bool
}

// add records the GPU. An index below zero is unknown.
func (g nvidiaGPU) add(d *dump, index int) {
	number := func(s string) uint8 {
		if n := fact.Int(s); n >= 1 && n <= 7 {
			return uint8(n)
		}
		return 0
	}
	link := snapshot.PCIeLink{
		Generation: number(g.Generation), MaxGeneration: cmp.Or(number(g.OwnGeneration), number(g.MaxGeneration)),
		Width: laneCount(g.Width), MaxWidth: laneCount(g.MaxWidth),
	}
	address, located := pciAddress(g.Address)
	if located {
		f := d.function(address)
		f.Kind, f.Link, f.Model = snapshot.PCIGPU, link, intern(g.Model)
		if id := hexDigits(g.DeviceID); len(id) == 8 {
			f.setID(id[4:], id[:4])
		}
	}
	if index >= 0 && index < maxGPUs {
		gpu := d.gpu(index)
		gpu.Address, gpu.Model = cmp.Or(address, gpu.Address), cmp.Or(intern(g.Model), gpu.Model)
		if !located {
			gpu.Link = link
		}
	}
	g.addFabric(d, index)
	if graceModel(g.Model) {
		d.host.Layout = snapshot.CPUAttached
	}
	if mode := strings.ToLower(g.Virtualization); mode == "pass-through" || mode == "vgpu" {
		d.host.Virtual = new(true)
	}
}

// addAll numbers the GPUs by their order. Where -i picked some of them, their numbers are unknown.
func addAll(d *dump, gpus []nvidiaGPU, attached, driver string, picked bool) error {
	if len(gpus) == 0 {
		return message.Error("hostdump.no-gpu")
	}
	count, _ := gpuIndex(attached)
	for i, gpu := range gpus {
		if picked || len(gpus) == 1 && count > 1 {
			i = -1
		}
		gpu.listsAll = true
		gpu.add(d, i)
	}
	d.host.GPUCount, d.host.GPUDriver = count, intern(strings.Split(driver, " [")[0])
	d.cut = d.cut || !picked && len(gpus) > 1 && len(gpus) < count
	return nil
}

func picksGPUs(command string) bool { return fact.HasAny(command, " -i ", " --id") }

func isNvidiaXML(head string) bool { return strings.Contains(head, "<nvidia_smi_log>") }

func readNvidiaXML(d *dump, in fact.Input) error {
	var log struct {
		Driver   string      `xml:"driver_version"`
		Attached string      `xml:"attached_gpus"`
		GPUs     []nvidiaGPU `xml:"gpu"`
	}
	if err := decodeXML(in.Text, "<nvidia_smi_log", &log); err != nil {
		return err
	}
	return addAll(d, log.GPUs, log.Attached, log.Driver, picksGPUs(in.Command))
}

// decodeXML skips what comes before the root element: a declaration, a licence, or the command that was typed.
func decodeXML(text, root string, into any) error {
	if strings.Count(text, "<") > maxXMLTags {
		return message.Error("hostdump.too-many-tags", "limit", maxXMLTags)
	}
	start := max(strings.Index(text, root), 0)
	if err := xml.NewDecoder(strings.NewReader(text[start:])).Decode(into); err != nil {
		return message.Error("hostdump.bad-xml", "error", err)
	}
	return nil
}

func isNvidiaQuery(head string) bool {
	return strings.Contains(head, "NVSMI LOG") || strings.Contains(head, "Attached GPUs") && strings.Contains(head, "GPU 0000")
}

func readNvidiaQuery(d *dump, in fact.Input) error {
	var gpus []nvidiaGPU
	var attached, driver, section string
	gpu := &nvidiaGPU{}
	// fabricIndent is that of the heading "Fabric" or "Platform Info", or -1 outside those blocks.
	fabricIndent := -1
	for raw := range strings.Lines(in.Text) {
		line, ended := strings.TrimSpace(raw), strings.HasSuffix(raw, "\n")
		indent := len(raw) - len(strings.TrimLeft(raw, " \t"))
		if line != "" && indent <= fabricIndent {
			fabricIndent = -1
		}
		if address, ok := strings.CutPrefix(line, "GPU "); ok && ended {
			if _, ok := pciAddress(address); ok {
				gpus = append(gpus, nvidiaGPU{Address: address})
				gpu = &gpus[len(gpus)-1]
				continue
			}
		}
		key, value := keyValue(line)
		switch {
		case !ended, line == "":
		case line == "Fabric", line == "Platform Info":
			section, fabricIndent = line, indent
		// A copy from a web page or a chat may have lost the indents.
		case fabricIndent >= 0, indent == 0 && isFabricLine(section, line):
			gpu.fabric.set(key, value)
		case value == "":
			section = key
		case key == "Attached GPUs":
			attached = value
		case key == "Driver Version":
			driver = value
		case key == "Product Name":
			gpu.Model = value
		case strings.EqualFold(key, "Virtualization Mode"):
			gpu.Virtualization = value
		case key == "Device Id":
			gpu.DeviceID = value
		case section == "PCIe Generation" && key == "Max":
			gpu.MaxGeneration = value
		case section == "PCIe Generation" && key == "Device Max":
			gpu.OwnGeneration = value
		case section == "PCIe Generation" && key == "Current":
			gpu.Generation = value
		case section == "Link Width" && key == "Max":
			gpu.MaxWidth = value
		case section == "Link Width" && key == "Current":
			gpu.Width = value
		}
	}
	return addAll(d, gpus, attached, driver, picksGPUs(in.Command))
}

func isFabricLine(section, line string) bool {
	inBlock := section == "Fabric" || section == "Platform Info"
	return inBlock && (strings.Contains(line, ":") || line == "Health")
}

func isNvidiaCSVHead(line string) bool {
	return strings.Contains(line, ", ") && !strings.Contains(line, "--query") &&
		fact.HasAny(line, "pcie.link.", "pci.bus_id", "fabric.state")
}

func isNvidiaCSV(head string) bool {
	return anyLine(head, "pci", isNvidiaCSVHead) || anyLine(head, "fabric.state", isNvidiaCSVHead)
}

func readNvidiaCSV(d *dump, in fact.Input) error {
	var heads []string
	read := 0
	for line, ended := range lines(in.Text) {
		cells := strings.Split(line, ", ")
		if isNvidiaCSVHead(line) {
			heads = cells
			continue
		}
		if heads == nil || len(cells) != len(heads) || !ended {
			continue
		}
		cell := func(name string) string {
			if i := slices.Index(heads, name); i >= 0 {
				return cells[i]
			}
			return ""
		}
		number, numbered := gpuIndex(cell("index"))
		if !numbered {
			number = read
		}
		gpu := nvidiaGPU{
			Address: cell("pci.bus_id"), Model: cell("name"), DeviceID: cell("pci.device_id"),
			Generation:    cmp.Or(cell("pcie.link.gen.current"), cell("pcie.link.gen.gpucurrent")),
			MaxGeneration: cell("pcie.link.gen.max"), OwnGeneration: cell("pcie.link.gen.gpumax"),
			Width: cell("pcie.link.width.current"), MaxWidth: cell("pcie.link.width.max"),
		}
		for i, head := range heads {
			if fact.StartsWithAny(head, "fabric.", "platform.") {
				gpu.fabric.set(head[strings.LastIndexByte(head, '.')+1:], cells[i])
			}
		}
		gpu.add(d, number)
		d.host.GPUDriver = intern(cell("driver_version"))
		read++
	}
	if read == 0 {
		return message.Error("hostdump.no-gpu")
	}
	return nil
}

// driverFaults are what nvidia-smi says of a GPU that has fallen off the bus, and of a driver that does not work.
var driverFaults = []string{
	"Unable to determine the device handle for", "GPU is lost", "NVIDIA-SMI has failed", "Driver/library version mismatch",
}

func isDriverFault(head string) bool { return fact.HasAny(head, driverFaults...) }

func readDriverFault(d *dump, in fact.Input) error {
	for line := range lines(in.Text) {
		if isDriverFault(line) {
			d.host.DriverFault = fact.Quote(line)
			return nil
		}
	}
	return message.Error("hostdump.no-gpu")
}

// jobMark starts the line that the live command prints inside a Slurm job, with the number of GPUs that the job was given.
const jobMark = "railcheck-job-gpus:"

var gpusAskedFor = screen.Pattern(`(?:--gpus(?:-per-node)?[= ]|-G ?|--gres[= ]gpu:)(?:[\w-]+:)?(\d+)`)

// noteJob records that the driver was asked from inside a job: the output has our mark, or the command is srun's.
func (d *dump) noteJob(in fact.Input) {
	if len(d.host.GPUs) == 0 || d.host.GPUs[0].Port != "" {
		return
	}
	if strings.Contains(in.Text, jobMark) {
		given, _ := gpuIndex(screen.After(in.Text, jobMark))
		d.host.JobGPUs = &given
	} else if slices.Contains(strings.Fields(in.Command), "srun") {
		given := append(matched(gpusAskedFor(), in.Command), 0)
		d.host.JobGPUs = &given[0]
	}
}
