package gpu

import (
	"cmp"
	"encoding/json"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// npu finds or adds an Ascend card, whose own port is named npu0 and so on.
func (d *dump) npu(index int) *snapshot.GPU {
	gpu := d.gpu(index)
	gpu.Port = keep("npu" + strconv.Itoa(index))
	return gpu
}

func isNPUInfo(head string) bool {
	return strings.Contains(head, "NPU") && containsAny(head, "Chip Logic ID", "PCIe Bus Info", "| npu-smi")
}

// readNPUInfo reads npu-smi info: its plain table, the map of -m, and -t board.
func readNPUInfo(d *dump, in fact.Input) error {
	var model string
	card, numbers, read := -1, 0, false
	// A card with two chips has a port for each, and only the map and the table number those.
	twoChips := strings.Contains(in.Text, "Phy-ID")
	for line, ended := range lines(in.Text) {
		key, value := keyValue(line)
		fields := strings.Fields(line)
		cells := strings.Split(line, "|")
		switch {
		case !ended:
		case strings.Contains(line, "Chip Logic ID"):
			numbers = strings.Count(line, "ID")
		case numbers > 0 && len(fields) > numbers && isDigit(line[0]):
			if gpu, ok := index(fields[numbers-1]); ok {
				// In a container the logic id starts at 0 whichever cards it was given. hccn_tool takes the card's.
				if own, ok := index(fields[0]); ok && !twoChips && fields[1] == "0" && !strings.Contains(line, "910C") {
					gpu = own
				}
				d.npu(gpu).Model, read = keep(strings.Join(fields[numbers:], " ")), true
			}
		case key == "NPU ID":
			if gpu, ok := index(value); ok {
				card = gpu
			}
		case key == "PCIe Bus Info" && card >= 0 && !twoChips:
			if address, ok := pciAddress(value); ok {
				d.npu(card).Address, read = address, true
			}
		case len(cells) == 5:
			left := strings.Fields(cells[1])
			address, located := pciAddress(strings.TrimSpace(cells[2]))
			if len(left) == 0 {
				continue
			}
			gpu, ok := index(left[len(left)-1])
			if first, isCard := index(left[0]); !located && isCard && len(left) == 2 {
				card, model = first, left[1]
			} else if located && card >= 0 {
				if !ok || len(left) == 1 {
					gpu = card
				}
				npu := d.npu(gpu)
				npu.Address, npu.Model, read = address, cmp.Or(npu.Model, keep("Ascend "+strings.TrimPrefix(model, "Ascend"))), true
			}
		default:
			numbers = 0
		}
	}
	if !read {
		return message.Error("hostdump.no-gpu")
	}
	return nil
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
		if gpu, valid := index(number); ok && valid {
			if saved := prefix(address, settings["netmask_"+number]); saved != "" {
				d.npu(gpu).SavedAddress, read = saved, true
			}
		}
	}
	if !read {
		return message.Error("hostdump.no-address")
	}
	return nil
}

func isRankTable(head string) bool {
	return strings.HasPrefix(strings.TrimSpace(head), "{") && strings.Contains(head, `"server_list"`) && strings.Contains(head, `"device_id"`)
}

// readRankTable reads HCCL's table. Its numbers should be strings, but some tools write them bare; json.Number takes both.
func readRankTable(d *dump, in fact.Input) error {
	var table struct {
		Servers []struct {
			ID      string `json:"server_id"`
			Devices []struct {
				Device  json.Number `json:"device_id"`
				Address string      `json:"device_ip"`
				Rank    json.Number `json:"rank_id"`
			} `json:"device"`
		} `json:"server_list"`
	}
	if err := json.Unmarshal([]byte(in.Text), &table); err != nil {
		return message.Error("hostdump.bad-rank-table", "error", err)
	}
	var seen []string
	for _, server := range table.Servers {
		id := server.ID
		// Published tables mask their ids alike. The servers must still be told apart.
		if slices.Contains(seen[max(len(seen)-1, 0):], id) {
			id += " #" + strconv.Itoa(len(seen)+1)
		}
		seen = append(seen, server.ID)
		for _, device := range server.Devices {
			gpu, ok := index(device.Device.String())
			rank, err := strconv.Atoi(device.Rank.String())
			if !ok || err != nil {
				return message.Error("hostdump.bad-rank", "server", server.ID)
			}
			d.host.Ranks = append(d.host.Ranks, snapshot.Rank{Rank: rank, Server: id, GPU: gpu, Address: device.Address})
		}
	}
	if len(d.host.Ranks) == 0 {
		return message.Error("hostdump.no-gpu")
	}
	return nil
}
