package heading

// Side is an end of a link.
type Side int

// The two ends, and the side of a column that belongs to neither.
const (
	A Side = iota
	Z
	None
)

// The fields that are not plain columns of a plan.
const (
	Device      = "device"
	Port        = "port"
	Slot        = "slot"        // the first part of a port that is only a number
	Type        = "type"        // a role, or in NetBox a kind of termination
	Termination = "termination" // interface, front port, power outlet and so on
	Location    = "location"    // a rack unit or a room
	LengthUnit  = "length_unit"
	Status      = "status"
	Result      = "result"  // what a report found
	Purpose     = "purpose" // data, power or console
	Enabled     = "enabled"
	RowKind     = "row_kind" // "device" on a row that describes a device with no cable
	FrontPort   = "front_port"
	RearPort    = "rear_port"
	Position    = "rear_port_position"
	DeviceExtra = "device_extra"

	cableID = "cable_id"
	panel   = "panel"
	ignored = "ignored"
)

// The prefixes that mark a kept column of a link, and after "a_" or "z_" one of a device.
const (
	ExtraPrefix       = "extra."
	DeviceExtraPrefix = "_device."
)

// Kind is what a table lists.
type Kind int

// The kinds of table.
const (
	Links Kind = iota
	Devices
	Panels // the front ports of patch panels, each with its rear port
)

// Column is a column of a table. One with no Field is unknown, and is kept under its Title.
type Column struct {
	Index int
	// More lists the further columns that the value is spread over.
	More  []int
	Title string
	Side  Side
	Field string
	// Unit is that of a bare number, where the header gives it.
	Unit string
	Use  Use
}

// Table is a recognised header.
type Table struct {
	Kind    Kind
	Columns []Column
	// Native is set for railcheck's own four headers, and NetBox for those of NetBox's export.
	Native, NetBox bool
	// Doubled is the title of a device or port column that occurs twice, so that neither can be trusted.
	Doubled string
}

// Find is the column of a field, or nil.
func (t *Table) Find(side Side, field string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Side == side && t.Columns[i].Field == field {
			return &t.Columns[i]
		}
	}
	return nil
}

// Missing lists which of a link's four columns the table lacks.
func (t *Table) Missing() []string {
	var missing []string
	for side, prefix := range []string{"a_", "z_"} {
		for _, field := range []string{Device, Port} {
			if t.Find(Side(side), field) == nil {
				missing = append(missing, prefix+field)
			}
		}
	}
	return missing
}
