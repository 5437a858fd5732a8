package mib

import "sync"

// Column is the OID of a table's column or of a scalar, without a leading dot.
type Column string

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
	sysDescr                 Column = mib2 + "1.1"
	sysObjectID              Column = mib2 + "1.2"
	sysUpTime                Column = mib2 + "1.3"
	sysName                  Column = mib2 + "1.5"
	lldpStatsRemTablesChange Column = lldp + "2.1"
	lldpStatsRemTablesDrops  Column = lldp + "2.4"
	lldpLocChassisIDSubtype  Column = lldp + "3.1"
	lldpLocChassisID         Column = lldp + "3.2"
	lldpLocSysName           Column = lldp + "3.3"
	lldpV2LocChassisSubtype  Column = "1.3.111.2.802.1.1.13.1.3.1"
	lldpV2LocChassisID       Column = "1.3.111.2.802.1.1.13.1.3.2"
)

// Interfaces, by ifIndex.
const (
	ifDescr             Column = ifEntry + "2"
	ifType              Column = ifEntry + "3"
	ifMtu               Column = ifEntry + "4"
	ifSpeed             Column = ifEntry + "5"
	ifPhysAddress       Column = ifEntry + "6"
	ifAdminStatus       Column = ifEntry + "7"
	ifOperStatus        Column = ifEntry + "8"
	ifLastChange        Column = ifEntry + "9"
	ifInDiscards        Column = ifEntry + "13"
	ifInErrors          Column = ifEntry + "14"
	ifOutDiscards       Column = ifEntry + "19"
	ifOutErrors         Column = ifEntry + "20"
	ifName              Column = ifXEntry + "1"
	ifHCInOctets        Column = ifXEntry + "6"
	ifHCOutOctets       Column = ifXEntry + "10"
	ifHighSpeed         Column = ifXEntry + "15"
	ifAlias             Column = ifXEntry + "18"
	ifDiscontinuityTime Column = ifXEntry + "19"
	dot3FCSErrors       Column = mib2 + "10.7.2.1.3"
	dot3SymbolErrors    Column = mib2 + "10.7.2.1.18"
	dot3HCFCSErrors     Column = mib2 + "10.7.11.1.2"
	dot3HCSymbolErrors  Column = mib2 + "10.7.11.1.6"
	aggPortAttachedID   Column = "1.2.840.10006.300.43.1.2.1.1.13"
	aggPortActorState   Column = "1.2.840.10006.300.43.1.2.1.1.21"
	aristaOperChanges   Column = enterprise + "30065.3.15.1.1.1.8"
	aristaErrDisabled   Column = enterprise + "30065.3.15.1.1.1.10"
	ciscoTransitions    Column = enterprise + "9.9.276.1.1.2.1.4"
	ciscoAccessVLAN     Column = enterprise + "9.9.68.1.2.2.1.2"
	huaweiBERMantissa   Column = enterprise + "2011.5.25.157.1.14.1.1.56"
	huaweiBERExponent   Column = enterprise + "2011.5.25.157.1.14.1.1.57"
)

// Tables with other indexes.
const (
	lldpLocPortIDSubtype Column = lldp + "3.7.1.2"        // LLDP port
	lldpLocPortID        Column = lldp + "3.7.1.3"        // LLDP port
	lldpLocPortDesc      Column = lldp + "3.7.1.4"        // LLDP port
	lldpRemManAddr       Column = lldp + "4.2.1.3"        // time mark, LLDP port, neighbour, family, length, address
	ifStackStatus        Column = mib2 + "31.1.2.1.3"     // higher ifIndex, lower ifIndex
	basePortIfIndex      Column = mib2 + "17.1.4.1.2"     // bridge port
	dot1dFdbPort         Column = mib2 + "17.4.3.1.2"     // MAC
	dot1qFdbPort         Column = mib2 + "17.7.1.2.2.1.2" // database, MAC
	dot1qEgressPorts     Column = mib2 + "17.7.1.4.3.1.2" // VLAN
	dot1qPvid            Column = mib2 + "17.7.1.4.5.1.1" // bridge port
	mauFECMode           Column = mauEntry + "16"         // ifIndex, MAU
	mauFECCorrected      Column = mauEntry + "17"
	mauFECUncorrectable  Column = mauEntry + "18"
)

// Entities, by entPhysicalIndex.
const (
	entDescr     Column = entity + "2"
	entParent    Column = entity + "4"
	entClass     Column = entity + "5"
	entName      Column = entity + "7"
	entSerial    Column = entity + "11"
	entMaker     Column = entity + "12"
	entModel     Column = entity + "13"
	entAliasedTo Column = mib2 + "47.1.3.2.1.2"
)

var scalars = []Column{
	sysDescr, sysObjectID, sysUpTime, sysName,
	lldpStatsRemTablesChange, lldpStatsRemTablesDrops, lldpLocChassisIDSubtype, lldpLocChassisID, lldpLocSysName,
}

// objectNames is what snmpwalk prints in place of numbers when it has the MIBs.
var objectNames = sync.OnceValue(func() map[string]Column {
	names := map[string]Column{
		"iso": "1", "org": "1.3", "internet": "1.3.6.1", "mib-2": "1.3.6.1.2.1",
		"transmission": mib2 + "10", "enterprises": "1.3.6.1.4.1",
		"sysDescr": sysDescr, "sysObjectID": sysObjectID,
		"sysUpTime": sysUpTime, "sysUpTimeInstance": sysUpTime + ".0", "sysName": sysName,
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
		names["lldpRem"+name], names["lldpV2Rem"+name] = lldpNeighbors.columns()[i], lldpV2Neighbors.columns()[i]
	}
	return names
})
