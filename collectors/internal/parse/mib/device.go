package mib

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// device turns a walk into a reading.
type device struct {
	*walk
	out snapshot.Reading
	// vendor is the enterprise number in sysObjectID.
	vendor string
	// platform is nil if it is not known.
	platform *fact.Platform
	quirks   fact.SNMPQuirks
	// ports is keyed by ifIndex. byName gives the ifIndex of an ifName or an ifDescr.
	ports  map[string]*snapshot.Port
	byName map[string]string
}

func newDevice(w *walk, platform *fact.Platform) *device {
	d := &device{walk: w, vendor: w.enterprise(), platform: platform}
	if platform != nil {
		d.quirks, d.out.System.Platform = platform.SNMP, platform.Name
	}
	return d
}

func (w *walk) enterprise() string {
	rest, ok := strings.CutPrefix(w.scalar(sysObjectID).bytes, enterprise)
	if !ok {
		return ""
	}
	number, _, _ := strings.Cut(rest, ".")
	return number
}

// Detect picks the device's platform out of some, or nil.
func (w *walk) Detect(platforms []*fact.Platform) *fact.Platform {
	description := w.scalar(sysDescr).text()
	for _, p := range platforms {
		if p.Detect != nil && description != "" && p.Detect(description) {
			return p
		}
	}
	// An operator can set sysDescr to anything, but not sysObjectID.
	for _, p := range platforms {
		if p.SNMP.Enterprise != "" && p.SNMP.Enterprise == w.enterprise() {
			return p
		}
	}
	return nil
}

// interpret may be called once.
func (d *device) interpret(tables fact.TableSet) *snapshot.Reading {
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
	fact.Finish(&d.out, d.platform)
	// A copy, so that the reading does not keep the walk alive.
	return new(d.out)
}

var osVersion = sync.OnceValue(func() *regexp.Regexp {
	const before = `(?:[Vv]ersion:? +|JUNOS |Cumulus[- ]Linux |^Linux \S+ |TiMOS-\w-|SRLinux-v)`
	return regexp.MustCompile(before + `((?:SONiC\.)?[\w.()+~-]*\d[\w.()+~-]*)`)
})

func (d *device) readSystem() {
	d.out.Name = strings.Clone(cmp.Or(d.scalar(sysName).text(), d.scalar(lldpLocSysName).text()))
	d.out.System.UptimeSeconds = d.scalar(sysUpTime).int() / 100
	if match := osVersion().FindStringSubmatch(d.scalar(sysDescr).text()); match != nil {
		d.out.System.OSVersion = strings.Clone(match[1])
	}
	for _, pair := range [][2]Column{{lldpLocChassisIDSubtype, lldpLocChassisID}, {lldpV2LocChassisSubtype, lldpV2LocChassisID}} {
		if id, kind := decodeID(fact.ChassisKind, d.scalar(pair[0]), d.scalar(pair[1])); id != "" && kind != 0 {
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
func stated(v Value) string {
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
func (d *device) state(found bool, missing *snapshot.Failure, columns ...Column) snapshot.Table {
	switch cut := d.cut(columns...); {
	case !found:
		return snapshot.Table{State: snapshot.Failed, Failure: new(*cmp.Or(cut, missing))}
	case cut != nil:
		return snapshot.Table{State: snapshot.Partial, Failure: new(*cut)}
	}
	return snapshot.Table{State: snapshot.Complete}
}
