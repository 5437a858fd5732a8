package snapshot

import (
	"cmp"
	"reflect"
	"slices"
)

// Overlay returns the port with every fact that newer knows laid over it. Neither port is changed.
func (p Port) Overlay(newer Port) Port {
	if newer.MTU != 0 {
		p.MTU, p.MTUHeaderBytes = newer.MTU, newer.MTUHeaderBytes
	}
	p.Name = cmp.Or(p.Name, newer.Name)
	p.Description = cmp.Or(newer.Description, p.Description)
	p.MAC = cmp.Or(newer.MAC, p.MAC)
	p.FEC = cmp.Or(newer.FEC, p.FEC)
	p.Index = cmp.Or(newer.Index, p.Index)
	p.SpeedMbps = cmp.Or(newer.SpeedMbps, p.SpeedMbps)
	p.Admin = cmp.Or(newer.Admin, p.Admin)
	p.Oper = cmp.Or(newer.Oper, p.Oper)
	// The tools that show a missing LID say nothing once the port has one.
	if newer.Logical != 0 || p.Logical == NoLID && newer.Oper != 0 {
		p.Logical = newer.Logical
	}
	p.NoCable = p.NoCable || newer.NoCable
	p.Detail = overlayDetail(p.Detail, newer.Detail)
	p.Counters = overlayCounters(p.Counters, newer.Counters)
	p.Optic = overlayOptic(p.Optic, newer.Optic)
	return p
}

func overlayDetail(older, newer *PortDetail) *PortDetail {
	merged := overlayFields(older, newer)
	if older != nil && newer != nil {
		merged.Aliases = slices.Compact(slices.Sorted(slices.Values(slices.Concat(older.Aliases, newer.Aliases))))
		merged.QoS = older.QoS.Overlay(newer.QoS)
	}
	return merged
}

func overlayCounters(older, newer *Counters) *Counters {
	merged := overlayFields(older, newer)
	if older != nil && newer != nil {
		merged.Queues = overlayFields(older.Queues, newer.Queues)
	}
	return merged
}

// overlayOptic drops all that was known of a module that has since been pulled or replaced.
func overlayOptic(older, newer *Optic) *Optic {
	if older != nil && newer != nil {
		pulled := newer.Present != nil && !*newer.Present
		replaced := older.Serial != "" && newer.Serial != "" && older.Serial != newer.Serial
		if pulled || replaced {
			return newer
		}
	}
	merged := overlayFields(older, newer)
	if older != nil && newer != nil {
		merged.Lanes = overlayLanes(older.Lanes, newer.Lanes)
	}
	return merged
}

// overlayLanes keeps each measure that the newer lanes lack, since light and BER often come from two commands.
func overlayLanes(older, newer []Lane) []Lane {
	lanes := slices.Clone(newer)
	for _, measure := range []func(*Lane) **float64{
		func(l *Lane) **float64 { return &l.RxMW },
		func(l *Lane) **float64 { return &l.TxMW },
		func(l *Lane) **float64 { return &l.PreFECBER },
	} {
		has := func(l Lane) bool { return *measure(&l) != nil }
		if slices.ContainsFunc(newer, has) || !slices.ContainsFunc(older, has) {
			continue
		}
		lanes = append(lanes, make([]Lane, max(0, len(older)-len(lanes)))...)
		for i := range older {
			*measure(&lanes[i]) = *measure(&older[i])
		}
	}
	return lanes
}

// overlayFields relies on unknown being the zero value of every field.
func overlayFields[T any](older, newer *T) *T {
	if older == nil || newer == nil {
		return cmp.Or(newer, older)
	}
	merged := *older
	into, from := reflect.ValueOf(&merged).Elem(), reflect.ValueOf(newer).Elem()
	for i := range from.NumField() {
		if field := from.Field(i); !field.IsZero() {
			into.Field(i).Set(field)
		}
	}
	return &merged
}
