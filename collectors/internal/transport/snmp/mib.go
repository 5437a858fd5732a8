package snmp

import "sync"

// column is the OID of a table's column or of a scalar, without a leading dot.
type column string

const (
	mib2       = "1.3.6.1.2.1."
	enterprise = "1.3.6.1.4.1."
	lldp       = "1.0.8802.1.1.2.1."
	ifEntry    = mib2 + "2.2.1."
	ifXEntry   = mib2 + "31.1.1.1."
	entity     = mib2 + "47.1.1.1.1."
	mauEntry   = "1.3.111.2.802.3.1.13.1.2.1.1."
)

// Scalars.
const (
	sysDescr                 column = mib2 + "1.1"
	sysObjectID              column = mib2 + "1.2"
	sysUpTime                column = mib2 + "1.3"
	sysName                  column = mib2 + "1.5"
	lldpStatsRemTablesChange column = lldp + "2.1"
	lldpStatsRemTablesDrops  column = lldp + "2.4"
	lldpLocChassisIDSubtype  column = lldp + "3.1"
	lldpLocChassisID         column = lldp + "3.2"
	lldpLocSysName           column = lldp + "3.3"
	lldpV2LocChassisSubtype  column = "1.3.111.2.802.1.1.13.1.3.1"
	lldpV2LocChassisID       column = "1.3.111.2.802.1.1.13.1.3.2"
)

// Interfaces, by ifIndex.
const (
	ifDescr             column = ifEntry + "2"
	ifType              column = ifEntry + "3"
	ifMtu               column = ifEntry + "4"
	ifSpeed             column = ifEntry + "5"
	ifPhysAddress       column = ifEntry + "6"
	ifAdminStatus       column = ifEntry + "7"
	ifOperStatus        column = ifEntry + "8"
	ifLastChange        column = ifEntry + "9"
	ifInDiscards        column = ifEntry + "13"
	ifInErrors          column = ifEntry + "14"
	ifOutDiscards       column = ifEntry + "19"
	ifOutErrors         column = ifEntry + "20"
	ifName              column = ifXEntry + "1"
	ifHCInOctets        column = ifXEntry + "6"
	ifHCOutOctets       column = ifXEntry + "10"
	ifHighSpeed         column = ifXEntry + "15"
	ifAlias             column = ifXEntry + "18"
	ifDiscontinuityTime column = ifXEntry + "19"
	dot3FCSErrors       column = mib2 + "10.7.2.1.3"
	dot3SymbolErrors    column = mib2 + "10.7.2.1.18"
	dot3HCFCSErrors     column = mib2 + "10.7.11.1.2"
	dot3HCSymbolErrors  column = mib2 + "10.7.11.1.6"
	aggPortAttachedID   column = "1.2.840.10006.300.43.1.2.1.1.13"
	aggPortActorState   column = "1.2.840.10006.300.43.1.2.1.1.21"
	aristaOperChanges   column = enterprise + "30065.3.15.1.1.1.8"
	aristaErrDisabled   column = enterprise + "30065.3.15.1.1.1.10"
	ciscoTransitions    column = enterprise + "9.9.276.1.1.2.1.4"
	ciscoAccessVLAN     column = enterprise + "9.9.68.1.2.2.1.2"
	huaweiBERMantissa   column = enterprise + "2011.5.25.157.1.14.1.1.56"
	huaweiBERExponent   column = enterprise + "2011.5.25.157.1.14.1.1.57"
)

// Tables with other indexes.
const (
	lldpLocPortIDSubtype column = lldp + "3.7.1.2"        // LLDP port
	lldpLocPortID        column = lldp + "3.7.1.3"        // LLDP port
	lldpLocPortDesc      column = lldp + "3.7.1.4"        // LLDP port
	lldpRemManAddr       column = lldp + "4.2.1.3"        // time mark, LLDP port, neighbour, family, length, address
	ifStackStatus        column = mib2 + "31.1.2.1.3"     // higher ifIndex, lower ifIndex
	basePortIfIndex      column = mib2 + "17.1.4.1.2"     // bridge port
	dot1dFdbPort         column = mib2 + "17.4.3.1.2"     // MAC
	dot1qFdbPort         column = mib2 + "17.7.1.2.2.1.2" // database, MAC
	dot1qEgressPorts     column = mib2 + "17.7.1.4.3.1.2" // VLAN
	dot1qPvid            column = mib2 + "17.7.1.4.5.1.1" // bridge port
	mauFECMode           column = mauEntry + "16"         // ifIndex, MAU
	mauFECCorrected      column = mauEntry + "17"
	mauFECUncorrectable  column = mauEntry + "18"
)

// Entities, by entPhysicalIndex.
const (
	entDescr     column = entity + "2"
	entParent    column = entity + "4"
	entClass     column = entity + "5"
	entName      column = entity + "7"
	entSerial    column = entity + "11"
	entMaker     column = entity + "12"
	entModel     column = entity + "13"
	entAliasedTo column = mib2 + "47.1.3.2.1.2"
)

// The enterprise numbers in sysObjectID that select a vendor's tables.
const (
	cisco    = "9"
	huawei   = "2011"
	juniper  = "2636"
	nokia    = "6527"
	netSNMP  = "8072"
	h3c      = "25506"
	arista   = "30065"
	mellanox = "33049"
	cumulus  = "40310"
)

var scalars = []column{
	sysDescr, sysObjectID, sysUpTime, sysName,
	lldpStatsRemTablesChange, lldpStatsRemTablesDrops, lldpLocChassisIDSubtype, lldpLocChassisID, lldpLocSysName,
}

// objectNames is what snmpwalk prints in place of numbers when it has the MIBs.
var objectNames = sync.OnceValue(func() map[string]column {
	names := map[string]column{
		"iso": "1", "org": "1.3", "internet": "1.3.6.1", "mib-2": "1.3.6.1.2.1", "transmission": mib2 + "10", "enterprises": "1.3.6.1.4.1",
		"sysDescr": sysDescr, "sysObjectID": sysObjectID, "sysUpTime": sysUpTime, "sysUpTimeInstance": sysUpTime + ".0", "sysName": sysName,
		"lldpStatsRemTablesDrops": lldpStatsRemTablesDrops, "lldpLocChassisIdSubtype": lldpLocChassisIDSubtype,
		"lldpLocChassisId": lldpLocChassisID, "lldpLocSysName": lldpLocSysName, "lldpLocPortIdSubtype": lldpLocPortIDSubtype,
		"lldpLocPortId": lldpLocPortID, "lldpLocPortDesc": lldpLocPortDesc,
		"ifDescr": ifDescr, "ifType": ifType, "ifMtu": ifMtu, "ifSpeed": ifSpeed, "ifPhysAddress": ifPhysAddress,
		"ifAdminStatus": ifAdminStatus, "ifOperStatus": ifOperStatus, "ifLastChange": ifLastChange,
		"ifInDiscards": ifInDiscards, "ifInErrors": ifInErrors, "ifOutDiscards": ifOutDiscards, "ifOutErrors": ifOutErrors,
		"ifName": ifName, "ifHCInOctets": ifHCInOctets, "ifHCOutOctets": ifHCOutOctets, "ifHighSpeed": ifHighSpeed,
		"ifAlias": ifAlias, "ifCounterDiscontinuityTime": ifDiscontinuityTime, "ifStackStatus": ifStackStatus,
		"dot3StatsFCSErrors": dot3FCSErrors, "dot3StatsSymbolErrors": dot3SymbolErrors,
		"dot3HCStatsFCSErrors": dot3HCFCSErrors, "dot3HCStatsSymbolErrors": dot3HCSymbolErrors,
		"dot1dBasePortIfIndex": basePortIfIndex, "dot1qPvid": dot1qPvid, "dot1qVlanStaticEgressPorts": dot1qEgressPorts,
		"entPhysicalDescr": entDescr, "entPhysicalContainedIn": entParent, "entPhysicalClass": entClass, "entPhysicalName": entName,
		"entPhysicalSerialNum": entSerial, "entPhysicalMfgName": entMaker, "entPhysicalModelName": entModel,
		"entAliasMappingIdentifier": entAliasedTo,
	}
	for i, name := range []string{"Type", "Scale", "Precision", "Value", "OperStatus"} {
		names["entPhySensor"+name] = standardSensors.at(i + 1)
	}
	for i, name := range []string{"ChassisIdSubtype", "ChassisId", "PortIdSubtype", "PortId", "PortDesc", "SysName"} {
		names["lldpRem"+name], names["lldpV2Rem"+name] = neighborTables[0].columns()[i], neighborTables[1].columns()[i]
	}
	return names
})
