package gpu

import (
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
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
	word := w.next()
	for ; word != "" && word != "CPU" && !slices.Contains(m.heads, word); word = w.next() {
		gpu, isGPU := index(strings.TrimPrefix(word, w.prefix))
		if !isGPU || word == strings.TrimPrefix(word, w.prefix) {
			if gpu = -1; isCell(word) || isDigit(word[0]) || !isDigit(word[len(word)-1]) || len(m.heads) > maxNICs {
				return nil
			}
		}
		m.heads, m.gpus = append(m.heads, word), append(m.gpus, gpu)
	}
	for skipped := 0; word != "" && !strings.HasPrefix(word, "Legend") && skipped < 12 && len(m.rows) < len(m.heads); {
		row := matrixRow{head: slices.Index(m.heads, word)}
		word = w.next()
		if row.head < 0 {
			skipped++
			continue
		}
		for ; isCell(word); word = w.next() {
			row.cells = append(row.cells, word)
		}
		// At the very end of the text, NV1 may be what is left of NV18.
		cut := word == "" && !w.ended && len(row.cells) > 0 && strings.HasPrefix(row.cells[len(row.cells)-1], "NV")
		for ; word != "" && (isDigit(word[0]) || word == "N/A"); word = w.next() {
			row.tail = append(row.tail, word)
		}
		if len(row.cells) == len(m.heads) && row.cells[row.head] == "X" && !cut {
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

// words splits a table into its cells, even where they have been glued together.
type words struct {
	rest, glued, prefix string
	ended               bool // the last word had a separator after it
}

var cellWords = [...]string{"PIX", "PXB", "PHB", "NODE", "SYS", "SOC", "C2C", "HCCS_SW", "HCCS", "SIO", "UB", "NA", "X"}

func isCell(word string) bool {
	return slices.Contains(cellWords[:], word) || numbered(word, "NV") == len(word) && word != ""
}

// numbered is the length of the prefix and the digits after it, or 0 if the word does not start so.
func numbered(word, prefix string) int {
	if !strings.HasPrefix(word, prefix) {
		return 0
	}
	n := len(prefix)
	for n < len(word) && isDigit(word[n]) {
		n++
	}
	if n == len(prefix) {
		return 0
	}
	return n
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || r == '|' || r == '\x1b' || r == '>' || r == '`' || r == '*' || r == unicode.ReplacementChar
}

func (w *words) next() string {
	for w.glued == "" {
		if w.rest = strings.TrimLeftFunc(w.rest, isSeparator); w.rest == "" {
			return ""
		}
		end := strings.IndexFunc(w.rest, isSeparator)
		if w.ended = end >= 0; !w.ended {
			end = len(w.rest)
		}
		// A Markdown table has a row of dashes, and the heads' underlining may have lost its escape byte.
		w.glued, w.rest = strings.TrimSuffix(strings.Trim(w.rest[:end], "-:"), "[0m"), w.rest[end:]
	}
	n := 0
	for _, prefix := range [...]string{w.prefix, "NIC", "NV", "mlx5_", "mlx4_", "mlx5_bond_"} {
		n = max(n, numbered(w.glued, prefix))
	}
	for _, cell := range cellWords {
		if strings.HasPrefix(w.glued, cell) {
			n = max(n, len(cell))
		}
	}
	if n == 0 {
		n = len(w.glued)
	}
	word := w.glued[:n]
	w.glued = w.glued[n:]
	return word
}

func distance(cell string) snapshot.Distance {
	var d snapshot.Distance
	if cell == "SOC" {
		return snapshot.SYS
	}
	if len(cell) > 4 || strings.HasPrefix(cell, "NV") || cell == "X" || d.UnmarshalText([]byte(cell)) != nil {
		return 0
	}
	return d
}

func (m *matrix) readGPUs(d *dump) {
	for _, gpu := range m.gpus {
		if gpu >= 0 {
			d.gpu(gpu)
		}
	}
	for _, row := range m.rows {
		if gpu := m.gpus[row.head]; gpu >= 0 && len(row.tail) > 0 && row.tail[0] != "N/A" {
			d.gpu(gpu).CPUs = keep(row.tail[0])
		}
		for column, cell := range row.cells {
			if from, to := m.gpus[row.head], m.gpus[column]; from >= 0 && to >= 0 && cell != "NA" {
				if distance(cell) != 0 {
					cell = snapshot.NoPeerLink
				}
				d.setPeer(from, to, cell)
			}
		}
	}
	d.host.GPUCount = len(d.host.GPUs)
}

func isGPUMatrix(head string) bool {
	return strings.Contains(head, "GPU0") && findMatrix(head, "GPU") != nil
}

func readGPUMatrix(d *dump, in fact.Input) error {
	m := findMatrix(in.Text, "GPU")
	if m == nil {
		return message.Error("hostdump.no-matrix")
	}
	m.readGPUs(d)
	names := nicLegend(in.Text)
	for column, head := range m.heads {
		if m.gpus[column] >= 0 {
			continue
		}
		if name, ok := names[head]; ok {
			head = name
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
			d.gpu(gpu).NUMA = node(first)
			// Only a GPU that shares its memory with a Grace CPU is a NUMA node itself.
			if len(row.tail) >= 3 && node(row.tail[2]) != nil {
				d.host.Layout = snapshot.CPUAttached
			}
		}
	}
	if d.host.Layout == "" && m.flat() {
		d.host.Layout = snapshot.FlatTree
	}
	return nil
}

// flat reports whether the table is a virtual machine's: no switch anywhere, and either one root complex
// for many GPUs and a NIC, or every device at one and the same distance from every other.
func (m *matrix) flat() bool {
	var seen, betweenNICs [snapshot.SYS + 1]int
	underOneRoot := make([]int, len(m.heads))
	for _, row := range m.rows {
		for column, cell := range row.cells {
			switch far := distance(cell); {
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
	return numa == 0 && (slices.Max(underOneRoot) >= 3 || phb > 1 && sys == 0) ||
		phb+numa == 0 && sys > 0 && betweenNICs[snapshot.SYS] > 0
}

// nicLegend maps NIC0 to its RDMA name.
func nicLegend(text string) map[string]string {
	if at := strings.Index(text, "NIC Legend"); at >= 0 {
		text = text[at:]
	} else if at = strings.Index(text, "NIC0:"); at >= 0 {
		text = text[at:]
	} else {
		return nil
	}
	names, taken := map[string]string{}, map[string]bool{}
	fields := strings.FieldsFunc(head(text), isSeparator)
	for i := 0; i+1 < len(fields); i++ {
		key, ok := strings.CutSuffix(fields[i], ":")
		name := fields[i+1]
		// The last word of a file that was cut may be mlx5_1 for mlx5_10, or just mlx.
		doubtful := i+2 == len(fields) && strings.HasSuffix(text, name) && (!isDigit(name[len(name)-1]) || len(name) < len(fields[max(i-1, 0)]))
		if ok && numbered(key, "NIC") == len(key) && names[key] == "" && !taken[name] && !doubtful {
			names[key], taken[name] = name, true
		}
	}
	return names
}

func isNPUMatrix(head string) bool {
	return containsAny(head, "NPU0", "Phy-ID0", "HCCS") && findMatrix(head, "NPU", "Phy-ID") != nil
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
