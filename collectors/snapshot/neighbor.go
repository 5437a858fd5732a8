package snapshot

// Neighbor is what a device knows of the far end of one of its ports. A port may have several.
// Identifiers and names are as the far end sent them, except that MACs and GUIDs are spelled as in ID.
type Neighbor struct {
	// LocalPort is an interface name, never an index.
	LocalPort       string `json:"local_port"`
	SystemName      string `json:"system_name,omitempty"`
	ChassisID       string `json:"chassis_id,omitempty"`
	PortID          string `json:"port_id,omitempty"`
	PortDescription string `json:"port_description,omitempty"`
	// Address is the far end's management address.
	Address string `json:"address,omitempty"`
	// AgeSeconds is how long before the reading the entry was made or last changed.
	AgeSeconds *int64 `json:"age_seconds,omitempty"`
	TTLSeconds int32  `json:"ttl_seconds,omitempty"`

	ChassisKind IDKind  `json:"chassis_kind,omitempty"`
	PortKind    IDKind  `json:"port_kind,omitempty"`
	Learned     Learned `json:"learned,omitempty"`
	// FactoryName marks a SystemName that many devices share. It identifies nothing.
	FactoryName bool `json:"factory_name,omitempty"`
	// CutOff marks an entry whose name or id may be only the start of the real one. It is shown, and proves nothing.
	CutOff bool `json:"cut_off,omitempty"`
	// LastCell names the value in which a table ended with no line end after it, so that it may have lost its end.
	LastCell NeighborPart `json:"last_cell,omitempty"`
}

// NeighborPart is one of the four names in a neighbour's entry. Zero is none.
type NeighborPart uint8

// The parts. Files name them as the columns of "show neighbors".
const (
	OwnDevice NeighborPart = iota + 1
	OwnPort
	FarDevice
	FarPort
)

var neighborParts = names{"", "device", "local_port", "remote_system", "remote_port"}

// String is the word that files use.
func (v NeighborPart) String() string { return neighborParts.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v NeighborPart) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *NeighborPart) UnmarshalText(text []byte) error {
	return neighborParts.parse(text, (*uint8)(v))
}
