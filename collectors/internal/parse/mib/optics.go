package mib

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

const maxLanes = 16

const (
	juniperOptics entry = enterprise + "2636.3.60.1.1.1.1."    // by ifIndex
	juniperLanes  entry = enterprise + "2636.3.60.1.2.1.1."    // by ifIndex and lane
	huaweiOptics  entry = enterprise + "2011.5.25.31.1.1.3.1." // by entity
	h3cOptics     entry = enterprise + "25506.2.70.1.1.1."     // by ifIndex
)

func (d *device) opticColumns() []Column {
	return slices.Concat(entityColumns, standardSensors.columns(1, 2, 3, 4, 5), vendorMIBs[d.vendor].optics)
}

func (d *device) readOptics() snapshot.Table {
	entities := d.newEntities()
	entities.read()
	d.readJuniperOptics()
	d.readHuaweiOptics(entities)
	d.readH3COptics()
	found := slices.ContainsFunc(d.out.Ports, func(port snapshot.Port) bool { return port.Optic != nil })
	missing := &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("snmp.no-optics")}
	return d.state(found, missing, d.opticColumns()...)
}

// plausible drops the limits of a module that has none, for which agents give one filler value throughout.
func plausible(limits snapshot.Thresholds) snapshot.Thresholds {
	if limits.LowAlarm != nil && limits.HighAlarm != nil && *limits.LowAlarm >= *limits.HighAlarm {
		return snapshot.Thresholds{}
	}
	return limits
}

// scaled reads a number in some unit. The largest 32-bit integer stands for "not supported".
func scaled(v Value, convert func(float64) float64) *float64 {
	if !v.isNumber() || v.int() == math.MaxInt32 {
		return nil
	}
	return fact.Rounded(convert(float64(v.int())))
}

func fromHundredthsDBm(n float64) float64 { return fact.Milliwatts(n / 100) }

func unchanged(n float64) float64 { return n }

// thresholds reads the columns of low alarm, low warning, high warning and high alarm.
func thresholds(cell func(int) Value, convert func(float64) float64, columns [4]int) snapshot.Thresholds {
	limit := func(i int) *float64 { return scaled(cell(columns[i]), convert) }
	return plausible(snapshot.Thresholds{LowAlarm: limit(0), LowWarning: limit(1), HighWarning: limit(2), HighAlarm: limit(3)})
}

func (d *device) readJuniperOptics() {
	for _, index := range d.indexes(juniperOptics.at(5)) {
		cell := func(number int) Value { return d.get(juniperOptics.at(number), index) }
		port := d.ports[index]
		if port == nil || cell(5).number|cell(7).number|cell(8).number == 0 { // a module without diagnostics reads all zero
			continue
		}
		port.Optic = &snapshot.Optic{
			Present: new(true), TemperatureC: scaled(cell(8), unchanged),
			Lanes:              []snapshot.Lane{{RxMW: scaled(cell(5), fromHundredthsDBm), TxMW: scaled(cell(7), fromHundredthsDBm)}},
			RxLimitsMW:         thresholds(cell, fromHundredthsDBm, [4]int{10, 12, 11, 9}),
			TxLimitsMW:         thresholds(cell, fromHundredthsDBm, [4]int{18, 20, 19, 17}),
			TemperatureLimitsC: thresholds(cell, unchanged, [4]int{22, 24, 23, 21}),
		}
	}
	for _, index := range d.indexes(juniperLanes.at(6)) {
		_, digits, _ := strings.Cut(index, ".")
		rx, tx := d.get(juniperLanes.at(6), index), d.get(juniperLanes.at(8), index)
		port := d.portOf(index)
		if port == nil || rx.number|tx.number == 0 {
			continue
		}
		if number, err := strconv.Atoi(digits); err == nil && number >= 0 && number < maxLanes {
			lane := fact.Lane(fact.Ensure(&port.Optic), number)
			lane.RxMW, lane.TxMW = scaled(rx, fromHundredthsDBm), scaled(tx, fromHundredthsDBm)
		}
	}
}

func (d *device) readHuaweiOptics(entities entities) {
	const noPower, noTemperature = -1, -255
	for _, index := range d.rows(huaweiOptics.columns(4, 8)...) {
		cell := func(number int) Value { return d.get(huaweiOptics.at(number), index) }
		port, measured := entities.port(index), cell(8).isNumber() && cell(8).int() != noPower
		if port == nil || !measured && stated(cell(4)) == "" {
			continue
		}
		optic := fact.Ensure(&port.Optic)
		optic.Present = new(true)
		optic.Serial = cmp.Or(stated(cell(4)), optic.Serial)
		optic.Vendor = cmp.Or(stated(cell(24)), optic.Vendor)
		optic.Part = cmp.Or(stated(cell(25)), optic.Part)
		if !measured {
			continue
		}
		if cell(5).int() != noTemperature {
			optic.TemperatureC = scaled(cell(5), unchanged)
		}
		optic.RxLimitsMW = thresholds(cell, fromHundredthsDBm, [4]int{13, 20, 21, 14})
		optic.TxLimitsMW = thresholds(cell, fromHundredthsDBm, [4]int{15, 22, 23, 16})
		for lane, power := range huaweiLanes(cell(32), cell(8)) {
			fact.Lane(optic, lane).RxMW = power
		}
		for lane, power := range huaweiLanes(cell(33), cell(9)) {
			fact.Lane(optic, lane).TxMW = power
		}
	}
}

// huaweiLanes prefers the list of lanes, in 0.01 dBm. The single value is in that unit by the MIB, but
// real switches give microwatts, which are never negative.
func huaweiLanes(list, single Value) []*float64 {
	var lanes []*float64
	for field := range strings.SplitSeq(list.text(), ",") {
		if n, err := strconv.ParseFloat(strings.TrimSpace(field), 64); err == nil && len(lanes) < maxLanes {
			lanes = append(lanes, fact.Rounded(fromHundredthsDBm(n)))
		}
	}
	switch {
	case len(lanes) > 0 || single.int() == -1:
		return lanes
	case single.int() < 0:
		return []*float64{scaled(single, fromHundredthsDBm)}
	}
	return []*float64{scaled(single, func(microwatts float64) float64 { return microwatts / 1000 })}
}

func (d *device) readH3COptics() {
	fromTenthsMicrowatt := func(n float64) float64 { return n / 10_000 }
	for _, index := range d.rows(h3cOptics.columns(5, 12)...) {
		cell := func(number int) Value { return d.get(h3cOptics.at(number), index) }
		port := d.ports[index]
		lane := snapshot.Lane{RxMW: scaled(cell(12), fromHundredthsDBm), TxMW: scaled(cell(9), fromHundredthsDBm)}
		if port == nil || lane.RxMW == nil && stated(cell(5)) == "" {
			continue
		}
		port.Optic = &snapshot.Optic{Present: new(true), Type: stated(cell(2)), Vendor: stated(cell(4)), Serial: stated(cell(5))}
		if lane.RxMW != nil {
			port.Optic.Lanes, port.Optic.TemperatureC = []snapshot.Lane{lane}, scaled(cell(15), unchanged)
			port.Optic.RxLimitsMW = thresholds(cell, fromTenthsMicrowatt, [4]int{35, 0, 0, 34})
		}
	}
}
