package access

import (
	"cmp"
	"math"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// SplitAddress reads a host with or without a port. A bare IPv6 address is all host.
func SplitAddress(address string) (host string, port int, ok bool) {
	host, digits, err := net.SplitHostPort(address)
	if err != nil {
		host = strings.TrimSuffix(strings.TrimPrefix(address, "["), "]")
	} else {
		port, err = strconv.Atoi(digits)
		if err != nil || port < 1 || port > math.MaxUint16 {
			return "", 0, false
		}
	}
	foreign := func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\@[],;"'`, r) }
	return host, port, host != "" && !strings.ContainsFunc(host, foreign)
}

// MaskAddress hides what comes before the host in an address that was written user:password@host.
func MaskAddress(address string) string {
	if at := strings.LastIndexByte(address, '@'); at >= 0 {
		return mask + address[at:]
	}
	return address
}

// An adapter's name goes into a command line, so it may hold nothing that a shell or a tool would act on.
var adapterPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z][A-Za-z0-9_-]{0,62})(?:[:/]([1-9]))?$`)
})

// SplitAdapter reads an InfiniBand adapter, written "mlx5_0" or, with its port, "mlx4_0:2". The default port is 1.
func SplitAdapter(adapter string) (name, port string, err error) {
	parts := adapterPattern().FindStringSubmatch(adapter)
	if parts == nil {
		return "", "", message.Error("infiniband.bad-adapter", "adapter", textfile.Printable(adapter))
	}
	return parts[1], cmp.Or(parts[2], "1"), nil
}

// CheckTransports reports a name that is not one of the ways to reach a device.
func CheckTransports(names []string) error {
	known := []string{"snmp", "gnmi", "ssh"}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return message.Error("live.unknown-transport", "name", textfile.Printable(name), "known", known)
		}
	}
	return nil
}
