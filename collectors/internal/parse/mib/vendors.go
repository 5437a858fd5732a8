package mib

// The enterprise numbers in sysObjectID that select a vendor's own MIBs.
const (
	cisco    = "9"
	huawei   = "2011"
	juniper  = "2636"
	nokia    = "6527"
	h3c      = "25506"
	arista   = "30065"
	mellanox = "33049"
	cumulus  = "40310"
)

// vendorMIB is the columns that a vendor's own MIBs add to each table. Those of PFC are in pauseTables.
type vendorMIB struct{ neighbors, ports, counters, optics []Column }

var vendorMIBs = map[string]vendorMIB{
	arista: {
		ports:    []Column{aristaErrDisabled},
		counters: []Column{aristaOperChanges},
		optics:   aristaLimits.columns(1, 2, 3, 4),
	},
	cisco: {
		ports:    []Column{ciscoAccessVLAN},
		counters: []Column{ciscoTransitions},
		optics:   append(ciscoSensors.columns(1, 2, 3, 4, 5), ciscoLimits.columns(2, 3, 4)...),
	},
	huawei: {
		counters: []Column{huaweiBERMantissa, huaweiBERExponent},
		optics:   huaweiOptics.columns(4, 5, 8, 9, 13, 14, 15, 16, 20, 21, 22, 23, 24, 25, 32, 33),
	},
	juniper: {
		optics: append(juniperOptics.columns(5, 7, 8, 9, 10, 11, 12, 17, 18, 19, 20, 21, 22, 23, 24), juniperLanes.columns(6, 8)...),
	},
	h3c:   {optics: h3cOptics.columns(2, 4, 5, 9, 12, 15, 34, 35)},
	nokia: {neighbors: nokiaNeighbors.columns()},
}
