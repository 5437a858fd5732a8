package hosts

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// rdmaAddress is the address of a port that carries RDMA.
type rdmaAddress struct {
	dev  *fabric.Device
	name string
	// port is nil for a card that is known only from its saved settings.
	port   *fabric.Port
	prefix netip.Prefix
	// suspect is set where the plan or the saved settings give the port another address.
	suspect bool
}

func parseAddress(s string) (netip.Addr, bool) {
	if prefix, err := netip.ParsePrefix(s); err == nil {
		return prefix.Addr(), true
	}
	address, err := netip.ParseAddr(s)
	return address, err == nil
}

// rdmaAddresses lists a host's addresses on its rails, its RDMA devices and its accelerators' own ports.
func rdmaAddresses(f *fabric.Fabric, d *fabric.Device) []rdmaAddress {
	var list []rdmaAddress
	add := func(name string, p *fabric.Port, addresses ...string) {
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address); err == nil && prefix.Addr().IsGlobalUnicast() {
				list = append(list, rdmaAddress{dev: d, name: name, port: p, prefix: prefix})
			}
		}
	}
	var own []*fabric.Port
	if d.Host != nil {
		for _, gpu := range d.Host.GPUs {
			if p := d.Port(gpu.Port); p != nil && len(p.Detail().Addresses) > 0 {
				own = append(own, p)
			} else {
				add(gpu.Port, p, gpu.SavedAddress)
			}
		}
	}
	for _, p := range d.Ports {
		if detail := p.Detail(); len(detail.Addresses) > 0 {
			if _, onRail := railOf(f, p); onRail || detail.RDMAName != "" || slices.Contains(own, p) {
				add(p.Name, p, detail.Addresses...)
			}
		}
	}
	return list
}

// checkAddresses finds RDMA addresses that are used twice, are not the planned ones, or lie outside the subnet of like ports.
func checkAddresses(run *hostRun) {
	var all []rdmaAddress
	checked := 0
	for _, d := range run.f.Devices {
		if d.Tier() > 0 {
			continue
		}
		own := rdmaAddresses(run.f, d)
		if len(own) > 0 && d.InScope {
			checked++
		}
		all = append(all, own...)
		own = all[len(all)-len(own):]
		for i := range own {
			own[i].suspect = isUnplanned(own, i) || savedOtherwise(&own[i]) != ""
		}
	}
	// One fault is enough to say of a port.
	told := map[report.Endpoint]bool{}
	tell := func(a *rdmaAddress, kind string, severity report.Severity, why plan.Text) {
		at := report.Endpoint{Device: a.dev.Name, Port: a.name}
		if a.dev.InScope && !told[at] {
			told[at] = true
			finding := check.DeviceFinding(kind, severity, a.dev, a.name,
				message.New("host.about-port", "host", a.dev.Name, "port", a.name, "what", why))
			finding.Port = a.name
			run.Findings = append(run.Findings, finding)
			if severity == report.Error {
				run.job("readdress", report.Network, a.dev,
					message.New("host.job-readdress", "place", a.dev.Place(), "port", a.name), why, finding)
			}
		}
	}
	run.duplicates(all, tell)
	for i := range all {
		if a := &all[i]; a.suspect && savedOtherwise(a) == "" {
			text := message.New("host.ip-unplanned", "address", a.prefix.String(), "planned", a.port.PlannedEnd().IP)
			tell(a, report.KindWrongIP, report.Error, text)
		}
	}
	strayAddresses(all, tell)
	for i := range all {
		if saved := savedOtherwise(&all[i]); saved != "" {
			text := message.New("host.ip-saved", "address", all[i].prefix.String(), "saved", saved)
			tell(&all[i], report.KindSavedIP, report.Warning, text)
		}
	}
	if checked > 0 {
		run.Coverage = append(run.Coverage, report.Coverage{
			Check: "rdma-address", Title: message.New("host.title-rdma-address"), Checked: checked, Of: checked,
		})
	}
}

type addressTeller func(a *rdmaAddress, kind string, severity report.Severity, why plan.Text)

// isUnplanned reports whether the plan gives a port an address of this family, and the port has no such address.
func isUnplanned(own []rdmaAddress, i int) bool {
	p := own[i].port
	if p == nil || p.PlannedEnd() == nil {
		return false
	}
	want, ok := parseAddress(p.PlannedEnd().IP)
	return ok && want.Is4() == own[i].prefix.Addr().Is4() &&
		!slices.ContainsFunc(own, func(a rdmaAddress) bool { return a.port == p && a.prefix.Addr() == want })
}

// savedOtherwise is the address that the port gets at the next boot, if that is another.
func savedOtherwise(a *rdmaAddress) string {
	if a.dev.Host == nil || a.port == nil {
		return ""
	}
	for _, gpu := range a.dev.Host.GPUs {
		if gpu.SavedAddress != "" && a.dev.Port(gpu.Port) == a.port && len(a.port.Detail().Addresses) > 0 &&
			!slices.Contains(a.port.Detail().Addresses, gpu.SavedAddress) {
			return gpu.SavedAddress
		}
	}
	return ""
}

func (run *hostRun) duplicates(all []rdmaAddress, tell addressTeller) {
	// Networks and planes that no switch joins may use the same addresses.
	type key struct {
		network, plane string
		address        netip.Addr
	}
	holders := map[key]*rdmaAddress{}
	for i := range all {
		a := &all[i]
		k := key{address: a.prefix.Addr()}
		if a.port != nil && a.port.PlannedPeer() != nil {
			k.network = run.f.Design.Network(a.port.Cable.Row)
			k.plane = run.f.Design.Plane(a.port.Cable.Row)
		}
		first := holders[k]
		if first == nil {
			holders[k] = a
			continue
		}
		if first.dev == a.dev && first.name == a.name {
			continue
		}
		if !a.dev.InScope || first.suspect && !a.suspect && first.dev.InScope {
			first, a, holders[k] = a, first, a
		}
		tell(a, report.KindDuplicateIP, report.Error,
			message.New("host.ip-twice", "address", k.address.String(), "host", first.dev.Name, "port", first.name))
	}
}

// strayAddresses finds the one port outside a subnet that all the ports like it share. Where each port has its own, none does.
func strayAddresses(all []rdmaAddress, tell addressTeller) {
	type likePorts struct {
		leaf, host *fabric.Device
		port       string
		v4         bool
	}
	groups := map[likePorts][]*rdmaAddress{}
	var order []likePorts
	for i := range all {
		a := &all[i]
		byPort := likePorts{port: a.name, v4: a.prefix.Addr().Is4()}
		if a.port != nil {
			if peer := cmp.Or(a.port.PlannedPeer(), a.port.Peer); peer != nil {
				byPort.leaf = peer.Device
			}
		}
		for _, k := range []likePorts{byPort, {host: a.dev, v4: byPort.v4}} {
			groups[k] = append(groups[k], a)
			if len(groups[k]) == 1 && (k.host == nil || len(gpuPorts(a.dev)) > 0) {
				order = append(order, k)
			}
		}
	}
	// Ports on one leaf are the surest guide, so they go first.
	slices.SortStableFunc(order, func(a, b likePorts) int { return cmp.Compare(rankOf(a.host != nil), rankOf(b.host != nil)) })
	for _, k := range order {
		group := groups[k]
		subnet := func(a *rdmaAddress) netip.Prefix { return a.prefix.Masked() }
		usual, count := tally.Of(group, subnet).Top()
		// Without a leaf in common, it takes one more port to agree, and only one may differ.
		enough := count >= fewestAgreeing && count+1 >= len(group)
		if k.leaf != nil {
			enough = count >= fewestAgreeing-1
		}
		if !enough || !tally.TwoThirds.Reached(count, len(group)) {
			continue
		}
		inside := map[*fabric.Port]bool{}
		for _, a := range group {
			inside[a.port] = inside[a.port] || subnet(a) == usual && a.port != nil
		}
		for _, a := range group {
			planned := a.port != nil && a.port.PlannedEnd() != nil && a.port.PlannedEnd().IP != "" && !a.suspect
			if subnet(a) == usual || inside[a.port] || planned {
				continue
			}
			severity := report.Warning
			if k.leaf != nil {
				severity = report.Error
			}
			tell(a, report.KindWrongSubnet, severity,
				message.New("host.ip-stray", "address", a.prefix.String(), "subnet", usual.String(), "count", count))
		}
	}
}

func rankOf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// gpuPorts lists the accelerators that have a port of their own.
func gpuPorts(d *fabric.Device) []snapshot.GPU {
	if d.Host == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Host.GPUs), func(g snapshot.GPU) bool { return g.Port == "" })
}

// checkNetHealth reports the cards that fail their own test of reachability. A cable's fault explains that by itself.
func checkNetHealth(run *hostRun) {
	coverage := run.coverageOf("net-health")
	var lacking []string
	for _, s := range run.judged {
		if !s.needsNoNIC() {
			continue
		}
		whole := true
		var failed []string
		for _, gpu := range gpuPorts(s.Device) {
			p := s.Port(gpu.Port)
			whole = whole && gpu.NetHealth != 0
			if gpu.NetHealth == snapshot.Down && !hasBadCable(p) {
				failed = append(failed, gpu.Port+" ("+gpu.NetHealthDetail+")")
			}
		}
		coverage.Of++
		if whole {
			coverage.Checked++
		} else {
			lacking = append(lacking, s.Name)
		}
		if len(failed) > 0 {
			why := message.New("host.net-health", "cards", failed, "count", len(failed))
			finding := run.report(report.KindNetHealth, report.Error,
				s, "", message.New("host.about", "host", s.Name, "what", why))
			run.job("net-health", report.Network, s.Device, message.New("host.job-net-health", "place", s.Place()), why, finding)
		}
	}
	run.gap("net-health-unknown", lacking)
	if coverage.Of > 0 {
		run.Coverage = append(run.Coverage, coverage)
	}
}

func hasBadCable(p *fabric.Port) bool {
	if p == nil {
		return false
	}
	if isPlanned(p) {
		return p.Cable.Status == report.Down || p.Cable.Status == report.Miswired
	}
	return p.IsDown()
}
