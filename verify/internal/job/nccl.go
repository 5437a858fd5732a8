package job

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// mergeNCCL adds one file to what is known of a host, since NCCL_DEBUG_FILE gives each process its own.
func mergeNCCL(all *snapshot.NCCLHost, more snapshot.NCCLHost) *snapshot.NCCLHost {
	if all == nil {
		all = &snapshot.NCCLHost{}
	}
	all.Address, all.Sockets, all.RDMA = cmp.Or(all.Address, more.Address), all.Sockets || more.Sockets, all.RDMA || more.RDMA
	all.Failures = append(all.Failures, more.Failures...)
	for _, nic := range more.NICs {
		at, found := slices.BinarySearchFunc(all.NICs, nic, func(a, b snapshot.NCCLNIC) int { return portname.Compare(a.Name, b.Name) })
		if !found {
			all.NICs = slices.Insert(all.NICs, at, nic)
			continue
		}
		known := &all.NICs[at]
		known.Used = known.Used || nic.Used
		if known.GPUDirect == nil || isDirect(nic) {
			known.GPUDirect = nic.GPUDirect
		}
	}
	return all
}

func isDirect(nic snapshot.NCCLNIC) bool   { return nic.GPUDirect != nil && *nic.GPUDirect }
func isIndirect(nic snapshot.NCCLNIC) bool { return nic.GPUDirect != nil && !*nic.GPUDirect }
func isUsed(nic snapshot.NCCLNIC) bool     { return nic.Used }
func lacksFacts(nic *routes.NIC) bool      { return nic.Port.Facts == nil }

// nicNames lists the NICs of a host's log that keep accepts.
func (j *Job) nicNames(d *fabric.Device, keep func(snapshot.NCCLNIC) bool) []string {
	var names []string
	for _, nic := range j.nccl[d].NICs {
		if keep(nic) {
			names = append(names, nic.Name)
		}
	}
	return names
}

// showsSetUp reports whether a host's log says which network NCCL chose, as it does only with NCCL_DEBUG=INFO.
func (j *Job) showsSetUp(d *fabric.Device) bool {
	log := j.nccl[d]
	return log != nil && (log.Sockets || log.RDMA || len(log.NICs) > 0)
}

func (j *Job) checkNCCLSetUp() {
	onSockets := j.hostsWhere(func(d *fabric.Device) bool { return j.showsSetUp(d) && j.nccl[d].Sockets })
	// A job on one host sends nothing over the network.
	j.reportHosts(report.KindSockets, "", errorIf(len(j.Hosts)+len(j.unknown) > 1), onSockets, func(d *fabric.Device) plan.Text {
		return message.New("diagnose.sockets", "device", d.Name)
	})
	onRDMA := j.hostsWhere(func(d *fabric.Device) bool { return j.showsSetUp(d) && !j.nccl[d].Sockets && len(j.nccl[d].NICs) > 0 })
	j.checkGPUDirect(onRDMA)
	j.checkNICs(onRDMA)
}

// reportHosts gives each host a finding. Where it is true of every host that was logged, the first speaks for all.
func (j *Job) reportHosts(kind, part string, severity report.Severity, hosts []*fabric.Device, says func(*fabric.Device) plan.Text) {
	if len(hosts) > 1 && len(hosts) == len(j.hostsWhere(j.showsSetUp)) {
		text := words.Sentences(says(hosts[0]), message.New("diagnose.all-hosts", "count", len(hosts)))
		finding := check.DeviceFinding(kind, severity, hosts[0], part, text)
		finding.Devices = fabric.NamesOf(hosts)
		j.add(finding)
		return
	}
	for _, d := range hosts {
		j.add(check.DeviceFinding(kind, severity, d, part, says(d)))
	}
}

// checkGPUDirect suspects a host that lacks GPUDirect where another has it. Where none has it, the GPUs may not offer it.
func (j *Job) checkGPUDirect(hosts []*fabric.Device) {
	directSomewhere := map[string]bool{}
	for _, d := range hosts {
		for _, name := range j.nicNames(d, isDirect) {
			directSomewhere[name] = true
		}
	}
	lost := func(d *fabric.Device) []string {
		hasNone := !slices.ContainsFunc(j.nccl[d].NICs, isDirect)
		return j.nicNames(d, func(nic snapshot.NCCLNIC) bool { return isIndirect(nic) && (hasNone || directSomewhere[nic.Name]) })
	}
	lacking := slices.DeleteFunc(slices.Clone(hosts), func(d *fabric.Device) bool { return len(lost(d)) == 0 })
	j.reportHosts(report.KindNoGPUDirect, "", errorIf(len(directSomewhere) > 0), lacking, func(d *fabric.Device) plan.Text {
		return message.New("diagnose.no-gpudirect", "device", d.Name, "nics", words.SomeOf(lost(d)))
	})
}

// checkNICs holds the NICs that NCCL took against the plan, and against those that it took on the other hosts.
func (j *Job) checkNICs(hosts []*fabric.Device) {
	all := func(d *fabric.Device) []string { return j.nicNames(d, func(snapshot.NCCLNIC) bool { return true }) }
	listed := func(d *fabric.Device) string { return strings.Join(all(d), " ") }
	usual, count := tally.Of(hosts, listed).Top()
	usualNames := strings.Fields(usual)
	var elsewhere, odd, short []*fabric.Device
	for _, d := range hosts {
		switch {
		case len(j.nicsOffGPUNetworks(d)) > 0:
			elsewhere = append(elsewhere, d)
		case 2*count > len(hosts) && j.differsInNICs(d, all(d), usualNames):
			odd = append(odd, d)
		case len(all(d)) < j.railCount(d):
			short = append(short, d)
		}
	}
	j.reportHosts(report.KindWrongNICs, "network", report.Error, elsewhere, func(d *fabric.Device) plan.Text {
		return message.New("diagnose.nics-elsewhere", "device", d.Name, "nics", words.SomeOf(j.nicsOffGPUNetworks(d)))
	})
	j.reportHosts(report.KindWrongNICs, "odd", report.Error, odd, func(d *fabric.Device) plan.Text {
		var texts []plan.Text
		if lacking := without(usualNames, all(d)); len(lacking) > 0 {
			texts = append(texts, message.New("diagnose.nics-lacking", "device", d.Name, "nics", words.SomeOf(lacking)))
		}
		if extra := without(all(d), usualNames); len(extra) > 0 {
			texts = append(texts, message.New("diagnose.nics-extra", "device", d.Name, "nics", words.SomeOf(extra)))
		}
		return words.Sentences(texts...)
	})
	// A job may have been given only some NICs of every host.
	j.reportHosts(report.KindWrongNICs, "few", errorIf(len(short) < len(hosts)), short, func(d *fabric.Device) plan.Text {
		return message.New("diagnose.nics-few", "device", d.Name, "count", len(all(d)), "rails", j.railCount(d))
	})
}

// mayCarry reports whether a NIC carries traffic, or may do so in a log that shows no channels.
func (j *Job) mayCarry(d *fabric.Device) func(snapshot.NCCLNIC) bool {
	showsChannels := slices.ContainsFunc(j.nccl[d].NICs, isUsed)
	return func(nic snapshot.NCCLNIC) bool { return nic.Used || !showsChannels }
}

// nicsOffGPUNetworks lists the NICs in use that the plan puts on another network, such as that for storage.
func (j *Job) nicsOffGPUNetworks(d *fabric.Device) []string {
	return slices.DeleteFunc(j.nicNames(d, j.mayCarry(d)), func(name string) bool {
		p := d.Port(name)
		return p == nil || p.PlannedPeer() == nil || j.isForGPUs(p)
	})
}

// differsInNICs is false for a host that only has other names for its rails, or a further NIC that carries nothing.
func (j *Job) differsInNICs(d *fabric.Device, own, usual []string) bool {
	isUnknown := func(name string) bool { return d.Port(name) == nil || !j.isForGPUs(d.Port(name)) }
	if len(own) >= len(usual) && !slices.ContainsFunc(own, isUnknown) {
		return false
	}
	return len(without(usual, own)) > 0 || len(without(j.nicNames(d, j.mayCarry(d)), usual)) > 0
}

func (j *Job) railCount(d *fabric.Device) int {
	rails := map[int]bool{}
	for _, nic := range j.nics[d] {
		rails[railOf(j.f, nic.Port.Cable).number] = true
	}
	return len(rails)
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
