package gpu

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// npu finds or adds an Ascend card, whose own port is named npu0 and so on.
func (d *dump) npu(index int) *snapshot.GPU {
	gpu := d.gpu(index)
	gpu.Port = intern("npu" + strconv.Itoa(index))
	return gpu
}

func isNPUInfo(head string) bool {
	return strings.Contains(head, "NPU") && fact.HasAny(head, "Chip Logic ID", "PCIe Bus Info", "| npu-smi")
}

// npuInfo reads npu-smi info: its plain table, the map of -m, and -t board.
type npuInfo struct {
	*dump
	// twoChips marks cards with two chips. Each chip has a port, and only the map and the table number the chips.
	twoChips bool
	// idColumns is how many columns of ids the map has, or zero outside the map.
	idColumns int
	// card is the number of the card being read, or -1, and model is its name.
	card   int
	model  string
	sawNPU bool
}

func readNPUInfo(d *dump, in fact.Input) error {
	info := npuInfo{dump: d, card: -1, twoChips: strings.Contains(in.Text, "Phy-ID")}
	for line, ended := range lines(in.Text) {
		if ended {
			info.readLine(line)
		}
	}
	if !info.sawNPU {
		return message.Error("hostdump.no-gpu")
	}
	return nil
}

func (info *npuInfo) readLine(line string) {
	key, value := keyValue(line)
	fields, cells := strings.Fields(line), strings.Split(line, "|")
	switch {
	case strings.Contains(line, "Chip Logic ID"):
		info.idColumns = strings.Count(line, "ID")
	case info.idColumns > 0 && len(fields) > info.idColumns && isDigit(line[0]):
		info.readMapRow(fields)
	case key == "NPU ID":
		if card, ok := gpuIndex(value); ok {
			info.card = card
		}
	case key == "PCIe Bus Info" && info.card >= 0 && !info.twoChips:
		if address, ok := pciAddress(value); ok {
			info.npu(info.card).Address = address
			info.sawNPU = true
		}
	case len(cells) == 5:
		info.readTableRow(strings.Fields(cells[1]), strings.TrimSpace(cells[2]))
	default:
		info.idColumns = 0
	}
}

// readMapRow reads the card's id, the chip's id on the card, its other ids, and its name.
func (info *npuInfo) readMapRow(fields []string) {
	number, ok := gpuIndex(fields[info.idColumns-1])
	if !ok {
		return
	}
	model := strings.Join(fields[info.idColumns:], " ")
	// In a container the logic id starts at 0 whichever cards it was given. hccn_tool takes the card's id.
	onlyChip := !info.twoChips && fields[1] == "0" && !strings.Contains(model, "910C")
	if card, ok := gpuIndex(fields[0]); ok && onlyChip {
		number = card
	}
	info.npu(number).Model = intern(model)
	info.sawNPU = true
}

// readTableRow reads either of a chip's two rows. The first starts "0 910B3", and the second has the PCI address.
func (info *npuInfo) readTableRow(first []string, second string) {
	if len(first) == 0 {
		return
	}
	address, isChipRow := pciAddress(second)
	if !isChipRow {
		if card, ok := gpuIndex(first[0]); ok && len(first) == 2 {
			info.card, info.model = card, first[1]
		}
		return
	}
	if info.card < 0 {
		return
	}
	number, ok := gpuIndex(first[len(first)-1])
	if !ok || len(first) == 1 {
		number = info.card
	}
	npu := info.npu(number)
	npu.Address = address
	npu.Model = cmp.Or(npu.Model, intern("Ascend "+strings.TrimPrefix(info.model, "Ascend")))
	info.sawNPU = true
}

// prefix writes an address with the length of its mask, or nothing if either is not valid.
func prefix(address, mask string) string {
	ip, err := netip.ParseAddr(address)
	bits, size := net.IPMask(net.ParseIP(mask).To4()).Size()
	if err != nil || size == 0 || ip.IsUnspecified() {
		return ""
	}
	return netip.PrefixFrom(ip, bits).String()
}

func isHCCNConf(head string) bool {
	return anyLine(head, "address_", func(line string) bool {
		key, _, _ := strings.Cut(line, "=")
		return numbered(key, "address_") == len(key)
	}) && strings.Contains(head, "netmask_")
}

func readHCCNConf(d *dump, in fact.Input) error {
	settings := map[string]string{}
	for line, ended := range lines(in.Text) {
		if key, value, ok := strings.Cut(line, "="); ok && (ended || strings.HasPrefix(key, "netmask_")) {
			settings[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	read := false
	for key, address := range settings {
		number, ok := strings.CutPrefix(key, "address_")
		if gpu, valid := gpuIndex(number); ok && valid {
			if saved := prefix(address, settings["netmask_"+number]); saved != "" {
				d.npu(gpu).SavedAddress = saved
				read = true
			}
		}
	}
	if !read {
		return message.Error("hostdump.no-address")
	}
	return nil
}
