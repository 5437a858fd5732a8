package script

import (
	"cmp"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// tool is what sets one traffic tool apart. Its commands are in the file of its name.
type tool struct {
	usesMPI, needsAddress, needsNPU bool
}

var tools = map[string]tool{
	"perftest":   {},
	"iperf3":     {needsAddress: true},
	"nccl-tests": {usesMPI: true},
	"hccl-test":  {usesMPI: true, needsNPU: true},
}

// Tools lists the traffic tools that a script can run.
func Tools() []string { return slices.Sorted(maps.Keys(tools)) }

// limit is the seconds after which a test is ended. A collective sends a fixed amount, so a slow link takes longer.
func (t tool) limit(seconds int) int {
	if t.usesMPI {
		return 120 + 10*seconds
	}
	return 30 + seconds
}

var (
	plainName = regexp.MustCompile(`^\w[\w.:/-]*$`)
	npuPort   = regexp.MustCompile(`(?i)^(?:npu|eth|device)\D?(\d+)$`)
)

func (t tool) check(nic *report.NIC) error {
	// ssh and the tools would take such a name for an option.
	for _, name := range []string{nic.Device, hostOf(nic), nameOf(nic)} {
		if strings.HasPrefix(strings.TrimSpace(name), "-") {
			return message.Error("script.bad-name", "name", name)
		}
	}
	switch {
	case t.needsAddress && addressOf(nic) == "":
		return message.Error("script.no-address", "device", nic.Device, "port", nic.Port)
	case t.needsNPU && t.gpuOf(nic) == "":
		return message.Error("script.no-npu", "device", nic.Device, "port", nic.Port)
	// mpirun hands host names to a shell, and a rank's settings are split into words.
	case t.usesMPI && !plainName.MatchString(hostOf(nic)):
		return message.Error("script.bad-name", "name", hostOf(nic))
	case t.usesMPI && !t.needsNPU && !plainName.MatchString(nameOf(nic)):
		return message.Error("script.bad-name", "name", nameOf(nic))
	}
	return nil
}

// arguments describes one end of a test to the part of the script that runs on the hosts.
func (t tool) arguments(nic *report.NIC) string {
	host := hostOf(nic)
	if t.needsAddress {
		host = nic.Device // only messages use it
	}
	return quote(host) + " " + quote(nameOf(nic)) + " " + quote(addressOf(nic)) + " " + quote(t.gpuOf(nic))
}

// hostOf is where another host reaches this one to set a test up.
func hostOf(nic *report.NIC) string {
	if _, err := netip.ParseAddr(nic.HostAddress); err == nil {
		return nic.HostAddress
	}
	return nic.Device
}

func nameOf(nic *report.NIC) string { return cmp.Or(nic.RDMAName, nic.Interface, nic.Port) }

func addressOf(nic *report.NIC) string {
	if _, err := netip.ParseAddr(nic.Address); err != nil {
		return ""
	}
	return nic.Address
}

// gpuOf is empty where the host must find the GPU itself.
func (t tool) gpuOf(nic *report.NIC) string {
	if nic.GPU != nil {
		return strconv.Itoa(*nic.GPU)
	}
	if match := npuPort.FindStringSubmatch(nameOf(nic)); t.needsNPU && match != nil {
		return match[1]
	}
	return ""
}
