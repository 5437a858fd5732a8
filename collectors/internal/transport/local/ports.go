package local

import (
	"path"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// addPorts serves a host without iproute2, as most containers are.
func (m Machine) addPorts(b *fact.Builder) {
	for _, file := range m.glob("/sys/class/net/*/operstate") {
		folder := path.Dir(file)
		virtual := len(m.glob(folder+"/lower_*")) > 0 || m.exists(folder+"/device/physfn")
		value := func(file string) string { return m.value(folder + "/" + file) }
		port := b.Port(path.Base(folder))
		*port = linux.SysfsPort(port.Name, virtual, value).Overlay(*port)
		// RDMA devices with no interface are not among these, but neither does ip list them.
		b.Tables.Ports = snapshot.Table{State: snapshot.Complete}
		if port.Counters != nil {
			b.Tables.Counters = snapshot.Table{State: max(b.Tables.Counters.State, snapshot.Partial)}
		}
	}
}
