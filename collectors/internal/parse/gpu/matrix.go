package gpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// matrix is the table of nvidia-smi topo -m or of npu-smi info -t topo.
type matrix struct {
	heads []string
	gpus  []int // each head's GPU index, or -1 for a NIC
	rows  []matrixRow
}

type matrixRow struct {
	head  int
	cells []string
	tail  []string // CPU affinity, NUMA affinity and the GPU's own NUMA node
}

// findMatrix reads the table as a stream of words and not of lines, since pasting wraps lines, joins them,
// turns tabs into blanks or bars, and drops some altogether.
func findMatrix(text string, prefixes ...string) *matrix {
	for _, prefix := range prefixes {
		for rest, tries := text, 0; tries < 20; tries++ {
			at := strings.Index(rest, prefix)
			if at < 0 {
				break
			}
			rest = rest[at:]
			if len(rest) > len(prefix) && isDigit(rest[len(prefix)]) {
				if m := readMatrix(&words{rest: rest, prefix: prefix}); m != nil {
					return m
				}
			}
			rest = rest[len(prefix):]
		}
	}
	return nil
}

func readMatrix(w *words) *matrix {
	m := &matrix{}
	w.advance()
	if !m.readHeads(w) {
		return nil
	}
	// Some words between rows belong to no row. After many of them, the table has ended.
	const maxSkipped = 12
	for skipped := 0; skipped < maxSkipped && len(m.rows) < len(m.heads); {
		if w.word == "" || strings.HasPrefix(w.word, "Legend") {
			break
		}
		if row, ok := m.readRow(w); ok {
			m.rows, skipped = append(m.rows, row), 0
		} else {
			skipped++
		}
	}
	if len(m.rows) == 0 {
		return nil
	}
	return m
}

// readHeads reads up to "CPU Affinity", or to the first row, which repeats a head.
func (m *matrix) readHeads(w *words) bool {
	for w.word != "" && w.word != "CPU" && !slices.Contains(m.heads, w.word) {
		digits, hasPrefix := strings.CutPrefix(w.word, w.prefix)
		gpu, isNumber := gpuIndex(digits)
		if !hasPrefix || !isNumber {
			if !isNICHead(w.word) || len(m.heads) > maxNICs {
				return false
			}
			gpu = -1
		}
		m.heads, m.gpus = append(m.heads, w.word), append(m.gpus, gpu)
		w.advance()
	}
	return true
}

// isNICHead knows a name such as NIC0 or mlx5_0.
func isNICHead(word string) bool {
	return !isCell(word) && !isDigit(word[0]) && isDigit(word[len(word)-1])
}

// readRow reads at least one word, and reports whether it read a whole row.
func (m *matrix) readRow(w *words) (matrixRow, bool) {
	row := matrixRow{head: slices.Index(m.heads, w.word)}
	w.advance()
	if row.head < 0 {
		return row, false
	}
	for isCell(w.word) {
		row.cells = append(row.cells, w.word)
		w.advance()
	}
	stopsInCell := w.word == "" && !w.ended
	for w.word == "N/A" || w.word != "" && isDigit(w.word[0]) {
		row.tail = append(row.tail, w.word)
		w.advance()
	}
	if len(row.cells) != len(m.heads) || row.cells[row.head] != "X" {
		return row, false
	}
	// At the very end of the text, NV1 may be what is left of NV18.
	cut := stopsInCell && strings.HasPrefix(row.cells[len(row.cells)-1], "NV")
	return row, !cut
}

// distance is zero for a cell that gives no PCIe distance, such as NV18 or X.
func distance(cell string) snapshot.Distance { return distances[cell] }

var distances = map[string]snapshot.Distance{
	"PIX": snapshot.PIX, "PXB": snapshot.PXB, "PHB": snapshot.PHB, "NODE": snapshot.NODE, "SYS": snapshot.SYS,
	"SOC": snapshot.SYS, // as older drivers write it
}

func (m *matrix) readGPUs(d *dump) {
	for _, gpu := range m.gpus {
		if gpu >= 0 {
			d.gpu(gpu)
		}
	}
	for _, row := range m.rows {
		if gpu := m.gpus[row.head]; gpu >= 0 && len(row.tail) > 0 && row.tail[0] != "N/A" {
			d.gpu(gpu).CPUs = intern(row.tail[0])
		}
		for column, cell := range row.cells {
			from, to := m.gpus[row.head], m.gpus[column]
			if from >= 0 && to >= 0 && cell != "NA" {
				if distance(cell) != 0 {
					cell = snapshot.NoPeerLink
				}
				d.setPeer(from, to, cell)
			}
		}
	}
	d.host.GPUCount = len(d.host.GPUs)
	// The NICs' rows and the legend repeat or explain what the GPUs' rows hold.
	lastRow := m.rows[len(m.rows)-1]
	d.cut = d.cut || lastRow.head < len(d.host.GPUs)-1
}

// showsPCIeOnly knows the matrix of nvidia-smi topo -mp, which leaves out NVLink. Its legend does too.
func showsPCIeOnly(in fact.Input) bool {
	if fact.HasAny(in.Command+" ", " -mp ", " --matrix_pci ") || fact.HasAny(in.File, "-mp.", "_mp.", ".mp.") {
		return true
	}
	_, legend, _ := strings.Cut(in.Text, "Legend:")
	return strings.Contains(legend, "PIX") && !strings.Contains(legend, "NV")
}

func isDirectLink(link string) bool { return link != "" && link != snapshot.NoPeerLink }

func isGPUMatrix(head string) bool {
	return strings.Contains(head, "GPU0") && findMatrix(head, "GPU") != nil
}

func readGPUMatrix(d *dump, in fact.Input) error {
	m := findMatrix(in.Text, "GPU")
	if m == nil {
		return message.Error("hostdump.no-matrix")
	}
	m.readGPUs(d)
	if showsPCIeOnly(in) {
		for i := range d.host.GPUs {
			if gpu := &d.host.GPUs[i]; !slices.ContainsFunc(gpu.Peers, isDirectLink) {
				gpu.Peers = nil
			}
		}
	}
	names := nicLegend(in.Text)
	for column, head := range m.heads {
		if m.gpus[column] >= 0 {
			continue
		}
		if name, ok := names[head]; ok {
			head = name
		} else if portname.IsMatrixLabel(head) && strings.Contains(in.Text, "Legend:") {
			d.cut = true // the legend stops before it names the NIC
		}
		nic := d.nic(head)
		for _, row := range m.rows {
			if gpu := m.gpus[row.head]; gpu >= 0 {
				nic.Distances = setAt(nic.Distances, gpu, distance(row.cells[column]))
				continue
			}
			// The table is symmetric, so a NIC's own row fills in for a GPU's that was damaged.
			for other, gpu := range m.gpus {
				if row.head == column && gpu >= 0 {
					nic.Distances = setAt(nic.Distances, gpu, distance(row.cells[other]))
				}
			}
		}
	}
	for _, row := range m.rows {
		if gpu := m.gpus[row.head]; gpu >= 0 && len(row.tail) >= 2 {
			first, _, _ := strings.Cut(row.tail[1], ",")
			d.gpu(gpu).NUMA = numaNode(first)
			// Only a GPU that shares its memory with a Grace CPU is a NUMA node itself.
			if len(row.tail) >= 3 && numaNode(row.tail[2]) != nil {
				d.host.Layout = snapshot.CPUAttached
			}
		}
	}
	if m.isTray() {
		d.host.Layout = snapshot.CPUAttached
	}
	if d.host.Layout == "" && m.flat() {
		d.host.Layout = snapshot.FlatTree
	}
	return nil
}

// isTray knows a tray of an NVL72 rack: four GPUs with 18 or more NVLinks each, and every NIC behind a root complex of
// its own. Boards of four GPUs for other CPUs have 6 links at most.
func (m *matrix) isTray() bool {
	const trayGPUs, trayLinks = 4, 18
	gpus := 0
	for _, row := range m.rows {
		if m.gpus[row.head] < 0 {
			continue
		}
		gpus++
		for column, cell := range row.cells {
			links, _ := strconv.Atoi(strings.TrimPrefix(cell, "NV"))
			fitsTray := links >= trayLinks || column == row.head
			if m.gpus[column] < 0 {
				fitsTray = distance(cell) >= snapshot.NODE
			}
			if !fitsTray {
				return false
			}
		}
	}
	return gpus == trayGPUs
}

// flat reports whether the table is a virtual machine's: no switch anywhere, and either one root complex
// for many GPUs and a NIC, or every device at one and the same distance from every other.
func (m *matrix) flat() bool {
	var seen, betweenNICs [snapshot.SYS + 1]int
	underOneRoot := make([]int, len(m.heads))
	for _, row := range m.rows {
		for column, cell := range row.cells {
			far := distance(cell)
			switch {
			case m.gpus[column] >= 0:
			case m.gpus[row.head] < 0:
				betweenNICs[far]++
			default:
				seen[far]++
				if far == snapshot.PHB {
					underOneRoot[column]++
				}
			}
		}
	}
	if seen[snapshot.PIX]+seen[snapshot.PXB] > 0 {
		return false
	}
	phb, numa, sys := seen[snapshot.PHB], seen[snapshot.NODE], seen[snapshot.SYS]
	oneRootComplex := slices.Max(underOneRoot) >= 3 || phb > 1 && sys == 0
	allFarApart := phb == 0 && sys > 0 && betweenNICs[snapshot.SYS] > 0
	return numa == 0 && (oneRootComplex || allFarApart)
}

// nicLegend maps NIC0 to its RDMA name.
func nicLegend(text string) map[string]string {
	at := strings.Index(text, "NIC Legend")
	if at < 0 {
		at = strings.Index(text, "NIC0:")
	}
	if at < 0 {
		return nil
	}
	text = text[at:]
	names, taken := map[string]string{}, map[string]bool{}
	fields := strings.FieldsFunc(head(text), isSeparator)
	for i := 0; i+1 < len(fields); i++ {
		key, ok := strings.CutSuffix(fields[i], ":")
		name := fields[i+1]
		if !ok || numbered(key, "NIC") != len(key) {
			continue
		}
		// The last word of a file that was cut may be mlx5_1 for mlx5_10, or just mlx.
		endsFile := i+2 == len(fields) && strings.HasSuffix(text, name)
		looksCut := !isDigit(name[len(name)-1]) || len(name) < len(fields[max(i-1, 0)])
		if endsFile && looksCut {
			continue
		}
		if names[key] == "" && !taken[name] {
			names[key], taken[name] = name, true
		}
	}
	return names
}

func isNPUMatrix(head string) bool {
	return fact.HasAny(head, "NPU0", "Phy-ID0", "HCCS") && findMatrix(head, "NPU", "Phy-ID") != nil
}

func readNPUMatrix(d *dump, in fact.Input) error {
	m := findMatrix(in.Text, "NPU", "Phy-ID")
	if m == nil {
		return message.Error("hostdump.no-matrix")
	}
	m.readGPUs(d)
	for _, gpu := range m.gpus {
		if gpu >= 0 {
			d.npu(gpu)
		}
	}
	return nil
}
