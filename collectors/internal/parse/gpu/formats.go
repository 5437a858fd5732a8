// Package gpu reads what tools print about the inside of a server: its GPUs, its NICs and the PCIe tree between them.
package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// layout is the output of one tool.
type layout struct {
	name      string
	recognise func(head string) bool
	read      func(d *dump, in fact.Input) error
	// fillsFile marks a layout that is alone in its file. The others are often pasted one after another.
	fillsFile bool
}

func layouts() []layout {
	return []layout{
		{"sysfs-pci", isSysfs, readSysfs, true},
		{"hwloc-xml", isHwloc, readHwloc, true},
		{"nccl-xml", isNCCL, readNCCL, true},
		{"nvidia-smi-xml", isNvidiaXML, readNvidiaXML, true},
		{"hccn-tool", isHCCN, readHCCN, false},
		{"hccn-conf", isHCCNConf, readHCCNConf, false},
		{"npu-smi", isNPUInfo, readNPUInfo, false},
		{"npu-smi-topo", isNPUMatrix, readNPUMatrix, false},
		{"npu-smi-super-pod", isSuperPod, readSuperPod, false},
		{"nvidia-imex-ctl", isIMEX, readIMEX, false},
		{"nvidia-smi-topo", isGPUMatrix, readGPUMatrix, false},
		{"nvidia-smi-q", isNvidiaQuery, readNvidiaQuery, false},
		{"nvidia-smi-csv", isNvidiaCSV, readNvidiaCSV, false},
		{"rocm-smi", isROCm, readROCm, false},
		{"lspci", isLspci, readLspci, false},
		{"lspci-tree", isLspciTree, readLspciTree, false},
		{"ibdev2netdev", isIbdev2netdev, readIbdev2netdev, false},
		{"rdma-link", isRDMALink, readRDMALink, false},
		{"rdma-statistic", isRDMAStatistic, readRDMAStatistic, false},
		{"ibstat", isIbstat, readIbstat, false},
		{"mst-status", isMSTStatus, readMSTStatus, false},
		{"nvidia-smi-fault", isDriverFault, readDriverFault, false},
	}
}

// headBytes is how far into a text its layout must show. Bug reports put a matrix after pages of versions.
const headBytes = 64 << 10

func head(text string) string { return text[:min(len(text), headBytes)] }

// Formats lists the layouts of host dumps, and of a job's rank table.
func Formats() []fact.Format {
	formats := []fact.Format{rankTable}
	for _, l := range layouts() {
		formats = append(formats, fact.Format{
			Name:      l.name,
			Recognise: func(in fact.Input) bool { return l.recognise(head(in.Text)) },
			Parse:     l.parse,
		})
	}
	return formats
}

func (l layout) givesDomain() bool {
	return l.name == "npu-smi-super-pod" || l.name == "nvidia-imex-ctl"
}

func (l layout) parse(in fact.Input) ([]*snapshot.Reading, error) {
	var d dump
	err := l.read(&d, in)
	if l.fillsFile {
		if err != nil {
			return nil, err
		}
		return d.done()
	}
	if err != nil && l.givesDomain() {
		d.unplaced = err
	}
	for _, other := range layouts() {
		if other.fillsFile || other.name == l.name || !other.recognise(head(in.Text)) {
			continue
		}
		// One layout that can be read is enough, but a domain that was not read must not pass for none.
		if otherErr := other.read(&d, in); otherErr == nil {
			err = nil
		} else if other.givesDomain() {
			d.unplaced = otherErr
		}
	}
	if err != nil {
		return nil, err
	}
	d.noteJob(in)
	return d.done()
}

// parseLive reads a command's reply. A tool that is missing prints nothing, and that is no failure.
func parseLive(reads ...func(*dump, fact.Input) error) fact.Parser {
	return func(in fact.Input) ([]*snapshot.Reading, error) {
		var d dump
		if strings.TrimSpace(in.Text) == "" {
			return d.Done(), nil
		}
		var failure error
		understood := false
		for _, read := range reads {
			if err := read(&d, in); err == nil {
				understood = true
			} else if failure == nil {
				failure = err
			}
		}
		if !understood {
			return nil, failure
		}
		d.noteJob(in)
		return d.done()
	}
}
