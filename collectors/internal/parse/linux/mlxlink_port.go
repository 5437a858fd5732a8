package linux

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/internal/portname"
)

var (
	// An mst device is named for its PCI device id, in decimal. Those of switch chips have five digits and start with 5.
	switchChip     = screen.Pattern(`(?i)mt(5\d{4})_`)
	adapterInName  = screen.Pattern(`mt\d+_pci(?:conf|_cr)\d+(?:\.\d\b)?|(?:[0-9a-fA-F]{4}:)?[0-9a-fA-F]{2}:[0-9a-fA-F]{2}\.[0-7]`)
	infiniBandChip = []string{"52000", "53000", "54000", "54002", "54004"}
	// twinPortChip has two ports in each cage.
	twinPortChip = []string{"54002", "54004"}
)

// option gives the value of a flag that is written "-d x" or "--device=x".
func option(words []string, flags ...string) string {
	for i, word := range words {
		flag, value, joined := strings.Cut(word, "=")
		switch {
		case !slices.Contains(flags, flag):
		case joined:
			return strings.Trim(value, `"'`)
		case i+1 < len(words):
			return strings.Trim(words[i+1], `"'`)
		}
	}
	return ""
}

// adapterName gives one spelling to what mlxlink takes after -d.
func adapterName(device string) string {
	if address, ok := portname.PCIAddress(device); ok {
		return address
	}
	if strings.HasPrefix(device, "mt") && strings.Contains(device, "_pci") {
		return portname.MSTFolder + device
	}
	return strings.TrimPrefix(device, "net-")
}

// mlxlinkPort names the port that -d and -p choose. On a switch, -p is the number on the panel, with a leg after a slash.
func mlxlinkPort(device, number string) string {
	device = adapterName(device)
	cage, leg, _ := strings.Cut(number, "/")
	chip := ""
	if match := switchChip().FindStringSubmatch(device); match != nil {
		chip = match[1]
	}
	_, isAddress := portname.PCIAddress(device)
	switch {
	case strings.Contains(path.Base(device), "lid-"):
		// This is some other device of the subnet, so its port must not pass for one of this device's.
		return device + "/" + cmp.Or(number, "1")
	case chip == "" && (!isAddress || integer(cage) <= 2 && leg == ""):
		if number == "" || number == "1" {
			return device
		}
		return device + "/" + number
	case cage == "":
		return "swp1"
	case slices.Contains(twinPortChip, chip), slices.Contains(infiniBandChip, chip) && leg != "":
		return "sw" + cage + "p" + cmp.Or(leg, "1")
	case leg != "":
		return "swp" + cage + "s" + strconv.Itoa(integer(leg)-1)
	}
	return "swp" + cage
}

var panelPort = screen.Pattern(`^sw(?:p(\d+)(?:s([0-7]))?|(\d+)p([\d/]+))$`)

// nameMlxlinkPort records what a port's name tells of its other names.
func nameMlxlinkPort(b *fact.Builder, port string) {
	function, _, _ := strings.Cut(port, "/")
	if address, ok := portname.PCIAddress(function); ok {
		b.Detail(port).PCIAddress = strings.Clone(address)
	}
	if strings.HasPrefix(port, "mlx") {
		b.Detail(port).RDMAName = strings.Clone(port)
	}
	// SONiC calls panel port 6 etp6 and its second leg etp6b. InfiniBand switches call them 1/6 and 1/6/2.
	switch match := panelPort().FindStringSubmatch(port); {
	case match == nil:
	case match[3] != "":
		b.Detail(port).Aliases = []string{"1/" + match[3] + "/" + match[4]}
	case match[2] != "":
		b.Detail(port).Aliases = []string{"etp" + match[1] + string(rune('a'+integer(match[2])))}
	default:
		b.Detail(port).Aliases = []string{"etp" + match[1]}
	}
}
