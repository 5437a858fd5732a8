package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/openconfig/gnmi/proto/gnmi"

	"github.com/railcheck/railcheck/plan"
)

type leaves map[string]any

// openConfig gives the leaves of a device that lie below any of the wanted paths.
func (f *Fabric) openConfig(d *device, wanted [][]*gnmi.PathElem) []*gnmi.Notification {
	var found []*gnmi.Notification
	add := func(prefix []*gnmi.PathElem, values func() leaves) {
		if !slices.ContainsFunc(wanted, func(want []*gnmi.PathElem) bool { return agree(want, prefix) }) {
			return
		}
		notification := &gnmi.Notification{Timestamp: time.Now().UnixNano(), Prefix: &gnmi.Path{Elem: prefix}}
		for path, value := range values() {
			below := elems(path)
			whole := slices.Concat(prefix, below)
			covers := func(want []*gnmi.PathElem) bool { return len(want) <= len(whole) && agree(want, whole) }
			if slices.ContainsFunc(wanted, covers) {
				notification.Update = append(notification.Update, &gnmi.Update{Path: &gnmi.Path{Elem: below}, Val: typed(value)})
			}
		}
		if len(notification.Update) > 0 {
			found = append(found, notification)
		}
	}
	add(elems("system/state"), func() leaves { return leaves{"hostname": d.name, "boot-time": uint64(f.booted.UnixNano())} })
	add(elems("lldp/state"), func() leaves {
		return leaves{"system-name": d.name, "chassis-id": d.chassis().String(), "chassis-id-type": "MAC_ADDRESS"}
	})
	for _, p := range d.ports {
		add(keyed("interfaces/interface", "name", p.name), p.interfaceLeaves)
		if p.peer != nil && p.hasModule() {
			p.addModule(add)
		}
		if p.peer != nil {
			local := keyed("lldp/interfaces/interface", "name", p.name)
			add(slices.Concat(local, keyed("neighbors/neighbor", "id", "1")), p.neighborLeaves)
		}
	}
	return found
}

func (p *port) interfaceLeaves() leaves {
	values := leaves{
		"state/type": "ethernetCsmacd", "state/ifindex": uint64(p.index), "state/mtu": uint64(p.mtu),
		"state/admin-status": "UP", "state/oper-status": either(p.peer != nil, "UP", "DOWN"),
		"state/last-change":        uint64(p.changed.UnixNano()),
		"state/counters/in-octets": p.bytes(), "state/counters/out-octets": p.bytes(),
		"state/counters/in-errors": p.crcErrors, "state/counters/in-fcs-errors": p.crcErrors,
		"state/counters/carrier-transitions": p.transitions,
		"ethernet/state/hw-mac-address":      p.mac().String(),
	}
	if p.peer != nil {
		speed := fmt.Sprintf("SPEED_%dMB", p.speedMbps)
		if p.speedMbps%1000 == 0 {
			speed = fmt.Sprintf("SPEED_%dGB", p.speedMbps/1000)
		}
		reedSolomon := either(p.link.FEC == plan.FECRS528, "FEC_RS528", "FEC_RS544")
		values["ethernet/state/port-speed"] = speed
		values["ethernet/state/fec-mode"] = p.fecName("FEC_DISABLED", "FEC_FC", reedSolomon)
	}
	if p.peer != nil && p.isFast() {
		values["ethernet/state/pre-fec-ber/instant"] = p.ber()
	}
	if p.peer != nil && p.hasModule() {
		values["state/transceiver"] = p.moduleName()
	}
	return values
}

func (p *port) fecName(off, baseR, reedSolomon string) string {
	switch p.link.FEC {
	case plan.FECOff:
		return off
	case plan.FECBaseR:
		return baseR
	}
	return reedSolomon
}

func (p *port) neighborLeaves() leaves {
	return leaves{
		"state/system-name": p.peer.device.name,
		"state/chassis-id":  p.peer.device.chassis().String(), "state/chassis-id-type": "MAC_ADDRESS",
		"state/port-id": p.peer.name, "state/port-id-type": "INTERFACE_NAME",
		"state/age": uint64(p.neighborAge().Seconds()), "state/ttl": uint64(120),
	}
}

func elems(path string) []*gnmi.PathElem {
	var list []*gnmi.PathElem
	for name := range strings.SplitSeq(path, "/") {
		list = append(list, &gnmi.PathElem{Name: name})
	}
	return list
}

func keyed(path, key, value string) []*gnmi.PathElem {
	list := elems(path)
	list[len(list)-1].Key = map[string]string{key: value}
	return list
}

// agree reports whether two paths are the same as far as both go.
func agree(want, have []*gnmi.PathElem) bool {
	for i := range min(len(want), len(have)) {
		if want[i].GetName() != "*" && want[i].GetName() != have[i].GetName() {
			return false
		}
		for key, value := range want[i].GetKey() {
			if value != "*" && value != have[i].GetKey()[key] {
				return false
			}
		}
	}
	return true
}

func typed(value any) *gnmi.TypedValue {
	if n, ok := value.(uint64); ok {
		return &gnmi.TypedValue{Value: &gnmi.TypedValue_UintVal{UintVal: n}}
	}
	return &gnmi.TypedValue{Value: &gnmi.TypedValue_StringVal{StringVal: fmt.Sprint(value)}}
}
