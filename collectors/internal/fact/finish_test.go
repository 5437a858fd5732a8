package fact

import (
	"reflect"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestFinishTellsPortsByTheirNamesOnlyOnASwitch(t *testing.T) {
	const data, management, noCable = "data", "management", "no cable"
	use := func(name string, platform *Platform) string {
		reading := &snapshot.Reading{Ports: []snapshot.Port{{Name: name}}}
		Finish(reading, platform)
		switch port := reading.Ports[0]; {
		case port.NoCable:
			return noCable
		case Or0(port.Detail).Management:
			return management
		}
		return data
	}
	for _, c := range []struct{ name, onSwitch, onHost string }{
		{"swp1", data, data},
		{"Ethernet0", data, data},
		{"mge-0/0/1", data, data},
		{"eth0", management, data},
		{"em1", management, data},
		{"fxp0", management, data},
		{"MEth0/0/0", management, data},
		{"M-GigabitEthernet0/0/0", management, data},
		{"M-Ethernet0/0/0", management, data},
		{"re0:mgmt-0", management, management},
		{"mgmt0", management, management},
		{"Port-Channel4", noCable, data},
		{"em0.0", noCable, data},
	} {
		if got := use(c.name, &Platform{}); got != c.onSwitch {
			t.Errorf("%s on a switch: %s, want %s", c.name, got, c.onSwitch)
		}
		for _, platform := range []*Platform{{Host: true}, nil} {
			if got := use(c.name, platform); got != c.onHost {
				t.Errorf("%s on %v: %s, want %s", c.name, platform, got, c.onHost)
			}
		}
	}
}

func TestFinishCompletesAReadingOnce(t *testing.T) {
	reading := &snapshot.Reading{Name: "cumulus", Ports: []snapshot.Port{
		{
			Name: "et-0/0/1", MTU: 9014,
			Optic: &snapshot.Optic{Type: "400GBASE-DR4", Serial: "X1", Lanes: make([]snapshot.Lane, 4)},
		},
		{Name: "et-0/0/2", MTU: 9000, MTUHeaderBytes: new(0)},
		{Name: "et-0/0/3", Detail: &snapshot.PortDetail{}, Counters: &snapshot.Counters{}, Optic: &snapshot.Optic{}},
	}}
	module := &snapshot.Optic{Type: "400GBASE-DR4", Serial: "X1", Media: snapshot.SingleMode, Present: new(true)}
	want := &snapshot.Reading{Name: "cumulus", FactoryName: true, Ports: []snapshot.Port{
		{Name: "et-0/0/1", MTU: 9014, MTUHeaderBytes: new(14), Optic: module},
		{Name: "et-0/0/2", MTU: 9000, MTUHeaderBytes: new(0)},
		{Name: "et-0/0/3"},
	}}
	for pass := range 2 {
		Finish(reading, &Platform{MTUHeaderBytes: new(14)})
		if !reflect.DeepEqual(reading, want) {
			t.Errorf("pass %d gives %+v", pass, reading.Ports)
		}
	}
}
