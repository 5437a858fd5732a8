package portname

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// PCIAddress rewrites 19:00.0 or 00000000:19:00.0 as 0000:19:00.0.
func PCIAddress(s string) (string, bool) {
	start := len(s) - len("19:00.0")
	if start < 0 || start > len("00000000:") || !isBusAddress(s[start:]) {
		return "", false
	}
	domain := "0000"
	if start > 0 {
		digits, separated := strings.CutSuffix(s[:start], ":")
		if !separated || len(digits) < 4 || !isHex(digits) {
			return "", false
		}
		domain = digits
		for len(domain) > 4 && domain[0] == '0' {
			domain = domain[1:]
		}
	}
	return strings.ToLower(domain + ":" + s[start:]), true
}

// isBusAddress checks the seven characters of 19:00.0.
func isBusAddress(s string) bool {
	if s[2] != ':' || s[5] != '.' {
		return false
	}
	bus, device, function := s[:2], s[3:5], s[6]
	return isHex(bus) && isHex(device) && function >= '0' && function <= '7'
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdefABCDEF") == "" }

var (
	pathName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:en|ib|roce|rdma)(?:P(\d{1,5}))?p(\d{1,3})s(\d{1,2})(?:f([0-7]))?(?:np\d+|d\d+)?$`)
	})
	virtualFunctionName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:en|ib)[opsP]\d\w*v\d+$`) })
)

// AddressIn reads the PCI address out of a name that udev made of it, such as enp41s0f1np1. It is empty for any other name.
func AddressIn(name string) string {
	if len(name) < 6 || !strings.Contains(name, "p") {
		return ""
	}
	match := pathName().FindStringSubmatch(name)
	if match == nil {
		return ""
	}
	var parts [4]int
	for i := range parts {
		parts[i], _ = strconv.Atoi(match[i+1])
	}
	address, _ := PCIAddress(fmt.Sprintf("%04x:%02x:%02x.%d", parts[0], parts[1], parts[2], parts[3]))
	return address
}

// IsVirtualFunction knows udev's name for an SR-IOV function, such as ens1f0v3.
func IsVirtualFunction(name string) bool {
	return strings.Contains(name, "v") && virtualFunctionName().MatchString(name)
}

// MSTFolder holds the device files by which NVIDIA's firmware tools name an adapter or a switch.
const MSTFolder = "/dev/mst/"

// CompareAdapters orders a host's ports as Compare does, but names that udev made go by PCI address. udev leaves out
// a PCI domain of 0, so by name alone ibp3s0 would come after ibP2p3s0.
func CompareAdapters(a, b string) int {
	return cmp.Or(Compare(withPCIDomain(a), withPCIDomain(b)), Compare(a, b))
}

func withPCIDomain(name string) string {
	at := strings.IndexByte(name, 'p')
	if at < 0 || !slices.Contains([]string{"en", "ib", "roce", "rdma"}, name[:at]) {
		return name
	}
	// The name may be a Key, in lower case: ibp2p3s0 has its domain.
	if rest := name[at+1:]; !strings.HasPrefix(rest[digits(rest):], "s") {
		return name
	}
	return name[:at] + "P0" + name[at:]
}
