package fact

import (
	"reflect"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// Finish is the last step of every source, live or saved, so that the same facts give the same reading.
// It marks the management ports and the ports that take no cable, says how much of an MTU is header,
// completes the modules, and drops the parts that stayed empty.
//
// The platform is nil if it is not known. Finishing a reading again changes nothing.
func Finish(reading *snapshot.Reading, platform *Platform) {
	if platform == nil {
		platform = &unknownPlatform
	}
	reading.FactoryName = reading.FactoryName || FactoryName(reading.Name)
	joinNumberedPorts(reading)
	for i := range reading.Ports {
		port := &reading.Ports[i]
		markPort(port, platform)
		if port.MTU != 0 && port.MTUHeaderBytes == nil {
			port.MTUHeaderBytes = platform.MTUHeaderBytes
		}
		if port.Optic != nil {
			finishOptic(port.Optic)
		}
		if port.Detail != nil {
			dropEmpty(&port.Detail.QoS)
		}
		dropEmpty(&port.Detail)
		dropEmpty(&port.Counters)
		dropEmpty(&port.Optic)
	}
}

// A device of which nothing is known may be a host, so its ports' names say as little as a host's.
var unknownPlatform = Platform{Host: true}

// markPort goes by the port's name. A host's names are its owner's choice: there, "em1" and "eth0" may carry a rail.
func markPort(port *snapshot.Port, platform *Platform) {
	if platform.TakesNoCable(port.Name) {
		port.NoCable = true
	}
	if !port.NoCable && portname.IsManagement(port.Name, !platform.Host) {
		Ensure(&port.Detail).Management = true
	}
}

func finishOptic(optic *snapshot.Optic) {
	measured := func(lane snapshot.Lane) bool { return lane != snapshot.Lane{} }
	if !slices.ContainsFunc(optic.Lanes, measured) {
		optic.Lanes = nil
	}
	if optic.Media == "" && optic.Type != "" {
		optic.Media = Media(optic.Type)
	}
	// A lane's BER comes from the switch chip, and is there with an empty cage too.
	hasPower := func(lane snapshot.Lane) bool { return lane.RxMW != nil || lane.TxMW != nil }
	answered := optic.Serial != "" || optic.Part != "" || slices.ContainsFunc(optic.Lanes, hasPower)
	if optic.Present == nil && answered {
		optic.Present = new(true)
	}
}

func dropEmpty[T any](field **T) {
	if *field != nil && reflect.ValueOf(*field).Elem().IsZero() {
		*field = nil
	}
}
