package gpu

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

const mstAddressKey = "domain:bus:dev.fn="

func isMSTStatus(head string) bool {
	isTable := strings.Contains(head, "DEVICE_TYPE") && strings.Contains(head, " MST ")
	return isTable || strings.Contains(head, mstAddressKey)
}

// readMSTStatus reads which PCI function each mst device is. With -v a row also has the RDMA name and the interface:
//
//	ConnectX7(rev:0)  /dev/mst/mt4129_pciconf0  3a:00.0  mlx5_2  net-ens4np0  0
func readMSTStatus(d *dump, in fact.Input) error {
	device, read := "", false
	for line, ended := range lines(in.Text) {
		words := strings.Fields(line)
		for i, word := range words {
			if strings.HasPrefix(word, portname.MSTFolder) {
				device = word
			}
			address, isAddress := pciAddress(strings.TrimPrefix(word, mstAddressKey))
			if !isAddress || !ended && i+3 >= len(words) {
				continue
			}
			if device != "" {
				d.addMSTDevice(address, device)
			}
			if rest := words[i+1:]; len(rest) > 0 && strings.HasPrefix(rest[0], "mlx") {
				d.addMSTRow(address, rest)
			}
			device, read = "", true
		}
	}
	if !read {
		return message.Error("hostdump.no-device")
	}
	return nil
}

func (d *dump) addMSTDevice(address, device string) {
	detail := d.Detail(address)
	detail.PCIAddress, detail.Aliases = address, append(detail.Aliases, intern(device))
}

// addMSTRow takes the RDMA name and the interface. Both functions of a bond have the bond's, which names neither port.
func (d *dump) addMSTRow(address string, names []string) {
	if strings.Contains(names[0], "bond") {
		return
	}
	nic := d.nic(names[0])
	nic.Address = address
	if len(names) > 1 && strings.HasPrefix(names[1], "net-") {
		first, _, _ := strings.Cut(strings.TrimPrefix(names[1], "net-"), ",")
		nic.Port = intern(first)
	}
}
