package logs

import (
	"cmp"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

var (
	// A launcher may put its own prefix before host:pid:tid [gpu].
	ncclProcess = regexp.MustCompile(`([A-Za-z0-9][\w.-]*):(\d+):\d+ \[-?\d+\] `)

	ncclListed   = regexp.MustCompile(`^NET/\w+ ?: Using(?: \[\w+\][^\s;]*)*(?: ?; OOB \S+)?`)
	ncclAdapter  = regexp.MustCompile(`\[(\d+)\]([\w.+-]+):\d+/`)
	ncclAddress  = regexp.MustCompile(`(?:OOB|^Bootstrap ?: Using) (?:\[\d+\])?[^\s:]+:([0-9a-fA-F.:]+)\S*`)
	ncclVirtual  = regexp.MustCompile(`^NET/\w+ ?: Made virtual device \[(\d+)\] name=(\S+)`)
	ncclNetwork  = regexp.MustCompile(`^Using network (\w+)`)
	ncclChannel  = regexp.MustCompile(`^(?:Channel|Ring|CollNet) .* via NET/([^/]+)/(\d+)\S*`)
	ncclNoDirect = regexp.MustCompile(`^NET/\w+ ?: GPU Direct RDMA Disabled for HCA \d+ '([^']+)'`)

	ncclCompletion = regexp.MustCompile(
		`Got completion (?:from peer ([0-9a-fA-F.:]+)\S* )?with (?:error |status=(?:\w+\()?)(\d+)`)
	ncclEnd     = regexp.MustCompile(`(localGid|remoteGids?|hca) ?([\w.:+-]+)`)
	ncclConnect = regexp.MustCompile(`[Cc]onnect to ([0-9a-fA-F.:]+)\S* failed`)
)

func isNCCL(in fact.Input) bool {
	for line := range strings.Lines(in.Text) {
		if process, _, _ := splitNCCL(line); process != nil {
			return true
		}
	}
	return false
}

// splitNCCL gives the match of ncclProcess, the level and the message. The match is nil for a line that is not NCCL's.
func splitNCCL(line string) (process []string, level, said string) {
	for _, level := range [...]string{"NCCL INFO ", "NCCL WARN "} {
		if before, said, found := strings.Cut(line, level); found {
			return ncclProcess.FindStringSubmatch(before), level, strings.TrimSpace(said)
		}
	}
	return nil, "", ""
}

type ncclReader map[string]*ncclHost

func newNCCLReader() ncclReader { return ncclReader{} }

type ncclHost struct {
	snapshot.NCCLHost
	nics map[string]*snapshot.NCCLNIC
	// devices gives the NICs behind each of NCCL's device numbers, which each process gives out for itself.
	devices  map[ncclDevice][]string
	failures map[snapshot.NCCLFailure]int
}

type ncclDevice struct{ pid, number string }

// NCCL reads the lines that NCCL wrote into a text, and gives its hosts in order of name.
func NCCL(text string) []snapshot.NCCLHost {
	r := newNCCLReader()
	for line := range strings.Lines(text) {
		r.read(line)
	}
	var hosts []snapshot.NCCLHost
	for _, name := range slices.SortedFunc(maps.Keys(r), portname.Compare) {
		h := r[name]
		for _, nic := range slices.SortedFunc(maps.Keys(h.nics), portname.Compare) {
			h.NICs = append(h.NICs, *h.nics[nic])
		}
		hosts = append(hosts, h.NCCLHost)
	}
	return hosts
}

// read takes the facts of one line, and returns the part of it that gave them.
func (r ncclReader) read(line string) string {
	process, level, said := splitNCCL(line)
	if process == nil {
		return ""
	}
	h, isKnown := r[process[1]]
	if !isKnown {
		h = &ncclHost{
			nics: map[string]*snapshot.NCCLNIC{}, devices: map[ncclDevice][]string{}, failures: map[snapshot.NCCLFailure]int{},
		}
		h.Host = strings.Clone(process[1])
		r[h.Host] = h
	}
	used := h.readSetUp(process[2], said)
	if used == "" {
		used = h.readFailure(said)
	}
	if used == "" && isKnown {
		return ""
	}
	return process[0] + level + used
}

func (h *ncclHost) nic(name string) *snapshot.NCCLNIC {
	if h.nics[name] == nil {
		name = strings.Clone(name)
		h.nics[name] = &snapshot.NCCLNIC{Name: name}
	}
	return h.nics[name]
}

// addDevice takes a device's name, which is "mlx5_0+mlx5_1" where NCCL has merged two ports.
func (h *ncclHost) addDevice(pid, number, name string) {
	names := strings.Split(name, "+")
	h.devices[ncclDevice{pid, number}] = names
	for _, name := range names {
		h.nic(name)
	}
}

func (h *ncclHost) readSetUp(pid, said string) string {
	if m := ncclChannel.FindStringSubmatch(said); m != nil {
		h.Sockets = h.Sockets || m[1] == "Socket"
		for _, name := range h.devices[ncclDevice{pid, m[2]}] {
			// Some platforms use GPUDirect only to receive, so one such channel is enough.
			nic := h.nic(name)
			nic.Used, nic.GPUDirect = true, new(fact.Or0(nic.GPUDirect) || strings.Contains(m[0], "/GDRDMA"))
		}
		return m[0]
	}
	if m := ncclNetwork.FindStringSubmatch(said); m != nil {
		h.Sockets, h.RDMA = h.Sockets || m[1] == "Socket", h.RDMA || m[1] != "Socket"
		return m[0]
	}
	if m := ncclVirtual.FindStringSubmatch(said); m != nil {
		h.addDevice(pid, m[1], m[2])
		return m[0]
	}
	if m := ncclNoDirect.FindStringSubmatch(said); m != nil {
		for name := range strings.SplitSeq(m[1], "+") {
			h.nic(name).GPUDirect = new(fact.Or0(h.nic(name).GPUDirect))
		}
		return m[0]
	}
	used := ncclListed.FindString(said)
	for _, m := range ncclAdapter.FindAllStringSubmatch(used, -1) {
		h.addDevice(pid, m[1], m[2])
	}
	if used == "" && !strings.HasPrefix(said, "Bootstrap") {
		return ""
	}
	if m := ncclAddress.FindStringSubmatch(said); m != nil {
		h.Address, used = ipAddress(m[1]), cmp.Or(used, m[0])
	}
	return used
}

func (h *ncclHost) readFailure(said string) string {
	if m := ncclConnect.FindStringSubmatch(said); m != nil && !strings.Contains(said, "retrying") {
		h.addFailure(snapshot.NCCLFailure{Peer: ipAddress(m[1])})
		return m[0]
	}
	m := ncclCompletion.FindStringSubmatch(said)
	if m == nil || fact.Int(m[2]) == 0 {
		return ""
	}
	failure, used := snapshot.NCCLFailure{Peer: ipAddress(m[1]), Status: fact.Int(m[2])}, m[0]
	for _, end := range ncclEnd.FindAllStringSubmatch(said, -1) {
		switch end[1] {
		case "hca":
			failure.NIC = strings.Clone(end[2])
		case "localGid":
			failure.Local = ipAddress(end[2])
		default:
			failure.Remote = ipAddress(end[2])
		}
		used += " " + end[0]
	}
	h.addFailure(failure)
	return used
}

func (h *ncclHost) addFailure(failure snapshot.NCCLFailure) {
	at, known := h.failures[failure]
	if !known {
		at = len(h.Failures)
		h.failures[failure], h.Failures = at, append(h.Failures, failure)
	}
	h.Failures[at].Count++
}

// ipAddress writes the GID ::ffff:10.0.0.1 as 10.0.0.1. It is empty for what is no address.
func ipAddress(text string) string {
	address, err := netip.ParseAddr(text)
	if err != nil || address.IsUnspecified() {
		return ""
	}
	return address.Unmap().String()
}
