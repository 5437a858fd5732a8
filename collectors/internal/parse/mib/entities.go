package mib

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

var entityColumns = []Column{entDescr, entParent, entClass, entName, entSerial, entMaker, entModel, entAliasedTo}

// The two sensor tables share their columns: type, scale, precision, value and status.
const (
	standardSensors entry = mib2 + "99.1.1.1."
	ciscoSensors    entry = enterprise + "9.9.91.1.1.1.1."
	// aristaLimits holds low warning, low alarm, high warning and high alarm.
	aristaLimits entry = enterprise + "30065.3.12.1.1.1."
	// ciscoLimits holds severity, relation and value in columns 2 to 4, indexed by sensor and a number.
	ciscoLimits entry = enterprise + "9.9.91.1.2.1.1."
)

// maxNesting bounds the climb through entPhysicalContainedIn, which a faulty agent can make circular.
const maxNesting = 8

// entities ties the rows of ENTITY-MIB to ports.
type entities struct {
	*device
	aliased map[string]*snapshot.Port
}

func (d *device) newEntities() entities {
	e := entities{d, map[string]*snapshot.Port{}}
	for _, index := range d.indexes(entAliasedTo) {
		physical, _, _ := strings.Cut(index, ".")
		oid := d.get(entAliasedTo, index).bytes
		if port := d.ports[oid[strings.LastIndexByte(oid, '.')+1:]]; port != nil && e.aliased[physical] == nil {
			e.aliased[physical] = port
		}
	}
	return e
}

// own is the port that an entity itself names: by the alias table, its name, "... for PORT" or "PORT ...".
func (e entities) own(index string) *snapshot.Port {
	if port := e.aliased[index]; port != nil {
		return port
	}
	description := e.get(entDescr, index).text()
	first, _, _ := strings.Cut(description, " ")
	var last string
	if i := strings.LastIndex(description, " for "); i >= 0 {
		last = description[i+len(" for "):]
	}
	// EOS names a cage by its number, and the port in it by the cage and the first lane.
	for _, name := range []string{e.get(entName, index).text(), last, last + "/1", first} {
		ifIndex := e.byName[name]
		isLane := e.quirks.UnusedLanesNotPresent && strings.Contains(name, "/")
		unusedLane := isLane && e.get(ifOperStatus, ifIndex).int() == notPresent
		if port := e.ports[ifIndex]; port != nil && looksLikeName(name) && !port.NoCable && !unusedLane {
			return port
		}
	}
	return nil
}

func (e entities) port(index string) *snapshot.Port {
	for range maxNesting {
		if port := e.own(index); port != nil || !e.get(entParent, index).isNumber() {
			return port
		}
		index = e.get(entParent, index).digits()
	}
	return nil
}

func (e entities) readModule(index string, port *snapshot.Port) {
	description, serial, model := e.get(entDescr, index).text(), stated(e.get(entSerial, index)), stated(e.get(entModel, index))
	isModule := serial != "" || model != "" && (strings.Contains(description, " for ") || hasPrefix(description, "transceiver"))
	if port == nil || !isModule {
		return
	}
	optic := fact.Ensure(&port.Optic)
	optic.Present = new(true)
	optic.Serial, optic.Part = cmp.Or(optic.Serial, serial), cmp.Or(optic.Part, model)
	optic.Vendor = cmp.Or(optic.Vendor, stated(e.get(entMaker, index)))
}

func (e entities) read() {
	for _, index := range e.indexes(entDescr) {
		e.readModule(index, e.port(index))
	}
	limits := e.ciscoLimitRows()
	for _, table := range []entry{standardSensors, ciscoSensors} {
		columns := table.columns(1, 2, 3, 4, 5)
		// With a column missing, a reading could be off by powers of ten.
		if e.cut(columns...) != nil {
			continue
		}
		lanes := map[*snapshot.Port]*lanesSeen{}
		for _, index := range e.indexes(columns[3]) {
			port := e.port(index)
			if port == nil {
				continue
			}
			if parent := e.get(entParent, index).digits(); hasPrefix(e.get(entDescr, parent).text(), "transceiver") {
				e.readModule(parent, port) // on NX-OS only the module's sensors may name the port
			}
			lanes[port] = cmp.Or(lanes[port], new(lanesSeen))
			e.readSensor(e.sensor(columns, index), port, lanes[port], limits[index])
		}
	}
}

// The types of sensor that a module has.
const (
	watts   = 6
	celsius = 8
	dBm     = 14
)

type sensor struct {
	index  string
	kind   int64
	factor float64
	// reading is in milliwatts or degrees, and nil where the sensor has none.
	reading *float64
}

func (e entities) sensor(columns []Column, index string) sensor {
	const units, working = 9, 1
	kind, scale, precision := e.get(columns[0], index).int(), e.get(columns[1], index), e.get(columns[2], index).int()
	s := sensor{index: index, kind: kind, factor: math.Pow(10, float64(3*(scale.int()-units)-precision))}
	raw, state := e.get(columns[3], index), e.get(columns[4], index)
	// NX-OS gives exactly zero for a port that it does not measure.
	unmeasured := raw.int() == 0 && (kind == dBm || e.vendor == cisco)
	if scale.isNumber() && !unmeasured && (!state.isNumber() || state.int() == working) {
		s.reading = s.convert(raw)
	}
	return s
}

func (s sensor) convert(raw Value) *float64 {
	const overflow = 1_000_000_000
	if !raw.isNumber() || raw.int() <= -overflow || raw.int() >= overflow {
		return nil
	}
	n := float64(raw.int()) * s.factor
	switch s.kind {
	case watts:
		n *= 1000
	case dBm:
		n = fact.Milliwatts(n)
	}
	return fact.Rounded(n)
}

// lanesSeen counts the power sensors of a module that have been read.
type lanesSeen struct{ rx, tx int }

// readSensor relies on an agent listing a module's lanes in order.
func (e entities) readSensor(s sensor, port *snapshot.Port, lanes *lanesSeen, ciscoRows []string) {
	words := strings.Fields(strings.ToLower(e.get(entDescr, s.index).text()))
	says := func(either, or string) bool { return slices.Contains(words, either) || slices.Contains(words, or) }
	isPower := s.kind == watts || s.kind == dBm
	rx, tx := isPower && says("rx", "receive"), isPower && says("tx", "transmit")
	lane := 0
	switch {
	case rx:
		lane = lanes.rx
		lanes.rx++
	case tx:
		lane = lanes.tx
		lanes.tx++
	case s.kind != celsius:
		return
	}
	if s.reading == nil || lane >= maxLanes {
		return
	}
	optic, limits := fact.Ensure(&port.Optic), e.limits(s, ciscoRows)
	optic.Present = new(true)
	switch {
	case rx:
		fact.Lane(optic, lane).RxMW, optic.RxLimitsMW = s.reading, limits
	case tx:
		fact.Lane(optic, lane).TxMW, optic.TxLimitsMW = s.reading, limits
	default:
		optic.TemperatureC, optic.TemperatureLimitsC = s.reading, limits
	}
}

func (e entities) ciscoLimitRows() map[string][]string {
	rows := map[string][]string{}
	for _, index := range e.indexes(ciscoLimits.at(4)) {
		sensor, _, _ := strings.Cut(index, ".")
		rows[sensor] = append(rows[sensor], index)
	}
	return rows
}

func (e entities) limits(s sensor, ciscoRows []string) snapshot.Thresholds {
	arista := func(number int) *float64 { return s.convert(e.get(aristaLimits.at(number), s.index)) }
	limits := snapshot.Thresholds{LowWarning: arista(1), LowAlarm: arista(2), HighWarning: arista(3), HighAlarm: arista(4)}
	const minor = 10
	for _, row := range ciscoRows {
		severity, relation := e.get(ciscoLimits.at(2), row).int(), e.get(ciscoLimits.at(3), row).int()
		limit := s.convert(e.get(ciscoLimits.at(4), row))
		below := relation == 1 || relation == 2 // less than, less or equal
		above := relation == 3 || relation == 4 // greater than, greater or equal
		switch {
		case below && severity == minor:
			limits.LowWarning = limit
		case below && severity > minor:
			limits.LowAlarm = limit
		case above && severity == minor:
			limits.HighWarning = limit
		case above && severity > minor:
			limits.HighAlarm = limit
		}
	}
	return plausible(limits)
}
