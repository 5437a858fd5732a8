package snapshot

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
)

// The enums that every port and neighbour carries are bytes in memory and words in files.

// TableState says how much of a table was read.
type TableState uint8

// The states of a table, from the least to the most that was learned.
const (
	NotAsked TableState = iota
	Failed
	Partial
	Complete
)

// Status is the administrative or operational state of a port. Zero is unknown.
type Status uint8

// The states of a port.
const (
	Up Status = iota + 1
	Down
)

// LogicalState says how far a subnet manager has brought an InfiniBand link that is up. Zero is unknown.
type LogicalState uint8

// Only an Active link carries data. NoLID is for tools that print no state, but show that no address was given out.
const (
	Active LogicalState = iota + 1
	Initialize
	Armed
	NoLID
)

// IDKind says how to read an identifier. Zero is unknown.
type IDKind uint8

// The kinds of identifier. All but GUID are LLDP's subtypes.
const (
	MAC IDKind = iota + 1
	GUID
	Address
	InterfaceName
	InterfaceAlias
	Component
	CircuitID
	Local
)

// Learned says how a neighbour became known. Zero is unknown.
type Learned uint8

// The ways to learn a neighbour. One learned from a MAC table has the MAC as its port id.
const (
	ByLLDP Learned = iota + 1
	ByInfiniBand
	ByMACTable
	BySerial
)

var (
	tableStates   = names{"", "failed", "partial", "complete"}
	statuses      = names{"", "up", "down"}
	logicalStates = names{"", "active", "initialize", "armed", "no-lid"}
	idKinds       = names{"", "mac", "guid", "address", "interface-name", "interface-alias", "component", "circuit-id", "local"}
	learnedWays   = names{"", "lldp", "infiniband", "mac-table", "serial"}
)

type names []string

func (n names) of(value uint8) string {
	if int(value) >= len(n) {
		return ""
	}
	return n[value]
}

func (n names) parse(text []byte, into *uint8) error {
	i := slices.Index(n, string(text))
	if i < 0 {
		return message.Error("snapshot.unknown-value", "value", string(text), "known", []string(n[1:]))
	}
	*into = uint8(i)
	return nil
}

// String is the word that files use.
func (v TableState) String() string { return tableStates.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v TableState) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *TableState) UnmarshalText(text []byte) error { return tableStates.parse(text, (*uint8)(v)) }

// String is the word that files use.
func (v Status) String() string { return statuses.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v Status) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Status) UnmarshalText(text []byte) error { return statuses.parse(text, (*uint8)(v)) }

// String is the word that files use.
func (v LogicalState) String() string { return logicalStates.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v LogicalState) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *LogicalState) UnmarshalText(text []byte) error {
	return logicalStates.parse(text, (*uint8)(v))
}

// String is the word that files use.
func (v IDKind) String() string { return idKinds.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v IDKind) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *IDKind) UnmarshalText(text []byte) error { return idKinds.parse(text, (*uint8)(v)) }

// String is the word that files use.
func (v Learned) String() string { return learnedWays.of(uint8(v)) }

// MarshalText implements encoding.TextMarshaler.
func (v Learned) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (v *Learned) UnmarshalText(text []byte) error { return learnedWays.parse(text, (*uint8)(v)) }
