package fact

// SNMPQuirks says how a platform's SNMP agent differs from the standards. The zero value assumes nothing.
type SNMPQuirks struct {
	// Enterprise is the number in sysObjectID that identifies the platform when sysDescr does not.
	Enterprise string
	// LLDPPorts says what the local port numbers in LLDP-MIB are.
	LLDPPorts LLDPPortNumbers
	// PauseMIB is the enterprise number of the PFC table that the agent serves, whatever its sysObjectID says.
	PauseMIB string
	// VLANPortsAsText is set if a VLAN's ports may be listed as "1,2,7" instead of as a bitmap.
	VLANPortsAsText bool
	// UnusedLanesNotPresent is set if each lane of a cage has an interface, which is "notPresent" while it is not in use.
	UnusedLanesNotPresent bool
}

// LLDPPortNumbers is the meaning of lldpRemLocalPortNum.
type LLDPPortNumbers uint8

// The meanings. The MIB allows a bridge port or an ifIndex, so by default a number counts if only one of them fits it.
const (
	IfIndexOrBridgePort LLDPPortNumbers = iota
	IfIndex
	BridgePort
	// OwnNumbers may be neither. Such a number counts only if both meanings lead to the same port.
	OwnNumbers
)

// GNMIQuirks says where a platform's gNMI server listens and what to ask it. The zero value is plain OpenConfig.
type GNMIQuirks struct {
	// Ports lists where the server listens out of the box, or where the maker's guide has it listen.
	Ports []int
	// ModelMarks is a regular expression for the name of a model, in lower case, that only this platform supports.
	ModelMarks string
	// Native is the platform's own model, which is asked for before OpenConfig.
	Native *GNMIModel
	// Extra lists the queries to add to OpenConfig's.
	Extra []GNMIQuery
}

// GNMIModel is a family of paths.
type GNMIModel struct {
	Origin  string
	Queries []GNMIQuery
}

// GNMIQuery is one call. A server fails a whole call for one path that it lacks, so each asks for little.
type GNMIQuery struct {
	// Database is the prefix's target, by which SONiC picks a Redis database.
	Database string
	// Paths are alternatives, the widest first. One of them may hold several paths, with blanks between.
	Paths []string
	// Gives is the tables that the query adds to. With none it identifies the device, and always runs.
	Gives TableSet
	// Whole is the tables of which the answer holds every row.
	Whole TableSet
}
