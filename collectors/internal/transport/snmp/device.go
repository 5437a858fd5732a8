package snmp

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// device turns a walk into a reading.
type device struct {
	*walk
	out      snapshot.Reading
	vendor   string
	platform string
	// Ports by ifIndex, and ifIndexes by ifName and ifDescr.
	ports  map[string]*snapshot.Port
	byName map[string]string
}

func identify(w *walk, platformName string) *device {
	d := &device{walk: w}
	if rest, ok := strings.CutPrefix(w.scalar(sysObjectID).bytes, enterprise); ok {
		d.vendor, _, _ = strings.Cut(rest, ".")
	}
	if named := platform.Named(platformName); named != nil {
		d.platform = named.Name
	} else {
		d.platform = detectPlatform(w.scalar(sysDescr).text(), d.vendor)
	}
	return d
}

func detectPlatform(description, vendor string) string {
	for _, p := range platform.All() {
		if p.Detect != nil && description != "" && p.Detect(description) {
			return p.Name
		}
	}
	// An operator can set sysDescr to anything.
	return map[string]string{arista: "eos", juniper: "junos", huawei: "huawei", h3c: "comware", cumulus: "cumulus", netSNMP: "linux"}[vendor]
}

func interpret(w *walk, platformName string, tables fact.TableSet) *snapshot.Reading {
	d := identify(w, platformName)
	d.readSystem()
	d.readPorts()
	if tables&fact.Ports != 0 {
		d.out.Tables.Ports = d.portsTable()
		d.readAggregates()
		d.readVLANs()
	}
	if tables&fact.Neighbors != 0 {
		d.out.Tables.Neighbors = d.readNeighbors()
		d.readLearnedMACs()
	}
	if tables&fact.Counters != 0 {
		d.out.Tables.Counters = d.readCounters()
	}
	if tables&fact.Optics != 0 {
		d.out.Tables.Optics = d.readOptics()
	}
	// A copy, so that the reading does not keep the walk alive.
	return new(d.out)
}

var osVersion = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[Vv]ersion:? +|JUNOS |Cumulus[- ]Linux |^Linux \S+ |TiMOS-\w-|SRLinux-v)((?:SONiC\.)?[\w.()+~-]*\d[\w.()+~-]*)`)
})

func (d *device) readSystem() {
	d.out.Name = strings.Clone(cmp.Or(d.scalar(sysName).text(), d.scalar(lldpLocSysName).text()))
	d.out.FactoryName = fact.FactoryName(d.out.Name)
	d.out.System = snapshot.System{Platform: d.platform, UptimeSeconds: d.scalar(sysUpTime).int() / 100}
	if match := osVersion().FindStringSubmatch(d.scalar(sysDescr).text()); match != nil {
		d.out.System.OSVersion = strings.Clone(match[1])
	}
	for _, pair := range [][2]column{{lldpLocChassisIDSubtype, lldpLocChassisID}, {lldpV2LocChassisSubtype, lldpV2LocChassisID}} {
		if id, kind := decodeID(chassisKinds, d.scalar(pair[0]), d.scalar(pair[1])); id != "" && kind != 0 {
			d.out.IDs = append(d.out.IDs, snapshot.ID{Kind: kind, Value: id})
			break
		}
	}
	const chassisClass = 3
	for _, index := range d.indexes(entClass) {
		if d.get(entClass, index).int() == chassisClass {
			d.out.System.Model, d.out.System.Serial = stated(d.get(entModel, index)), stated(d.get(entSerial, index))
			break
		}
	}
}

// stated is a value's text, unless it is an agent's way of saying that it has none.
func stated(v value) string {
	text := v.text()
	for _, placeholder := range []string{"N/A", "NA", "None", "Not Advertised", "unknown"} {
		if strings.EqualFold(text, placeholder) {
			return ""
		}
	}
	return strings.Clone(text)
}

// secondsSince turns a sysUpTime value into an age. Zero is from before the agent started, and so unknown.
func (d *device) secondsSince(ticks int64) *int64 {
	if now := d.scalar(sysUpTime).int(); ticks > 0 && ticks <= now {
		return new((now - ticks) / 100)
	}
	return nil
}

// state is that of a table whose facts come from some columns.
func (d *device) state(found bool, missing *snapshot.Failure, columns ...column) snapshot.Table {
	switch cut := d.cut(columns...); {
	case !found:
		return snapshot.Table{State: snapshot.Failed, Failure: new(*cmp.Or(cut, missing))}
	case cut != nil:
		return snapshot.Table{State: snapshot.Partial, Failure: new(*cut)}
	}
	return snapshot.Table{State: snapshot.Complete}
}
