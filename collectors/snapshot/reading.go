// Package snapshot holds what was seen: the data model of evidence, and its file format.
//
// Unknown is the zero value of every type, and is left out of the file. Where zero is a possible
// measurement the field is a pointer, or a Counter.
package snapshot

import (
	"time"

	"github.com/railcheck/railcheck/plan"
)

// Snapshot is a list of readings. They are never merged here: deciding which are one device is verify's job.
type Snapshot struct {
	Readings []*Reading
}

// Time is that of the newest reading. Copying changes a file's time, so that counts only where no reading has a better one.
func (s *Snapshot) Time() time.Time {
	var dated, filed time.Time
	for _, r := range s.Readings {
		switch {
		case r.Clock == FileClock && r.Time.After(filed):
			filed = r.Time
		case r.Clock != FileClock && r.Time.After(dated):
			dated = r.Time
		}
	}
	if dated.IsZero() {
		return filed
	}
	return dated
}

// Reading is what one source said at one time. Its subject is one device, or the fabric: see OfFabric.
type Reading struct {
	// Name is the name that the content gives, such as a prompt or sysName.
	Name string `json:"name,omitempty"`
	// FactoryName marks a Name that many devices share, such as "localhost". It identifies nothing.
	FactoryName bool `json:"factory_name,omitempty"`
	// FiledAs is the name from a flag, an inventory row, a file's name or, failing those, its folder.
	FiledAs string `json:"filed_as,omitempty"`
	// Folder is the name of the file's folder, set when FiledAs came from the file's name.
	// It wins if the plan names it and does not name FiledAs.
	Folder string `json:"folder,omitempty"`
	// IDs identify the device as a whole.
	IDs []ID `json:"ids,omitempty"`

	Source Source    `json:"source"`
	Time   time.Time `json:"time,omitzero"`
	Clock  Clock     `json:"clock,omitempty"`
	// Failure is set when the subject was asked and gave nothing.
	Failure *Failure `json:"failure,omitempty"`
	Tables  Tables   `json:"tables,omitzero"`

	System    System     `json:"system,omitzero"`
	Ports     []Port     `json:"ports,omitempty"`
	Neighbors []Neighbor `json:"neighbors,omitempty"`
	Host      *Host      `json:"host,omitempty"`
	QoS       *DeviceQoS `json:"qos,omitempty"`

	// Fabric is set in place of a device's facts when the subject is the fabric.
	Fabric *Fabric `json:"fabric,omitempty"`
}

// System describes the device itself.
type System struct {
	Platform      string `json:"platform,omitempty"`
	Model         string `json:"model,omitempty"`
	Serial        string `json:"serial,omitempty"`
	OSVersion     string `json:"os_version,omitempty"`
	UptimeSeconds int64  `json:"uptime_seconds,omitempty"`
	// Role is set where the source itself tells, as InfiniBand discovery does of a host's adapter.
	Role plan.Role `json:"role,omitempty"`
}

// ID is a typed identifier. MACs are written 02:00:00:00:00:0a, and GUIDs 0x followed by 16 digits.
type ID struct {
	Kind  IDKind `json:"kind"`
	Value string `json:"value"`
}

// Source says how a reading was got.
type Source struct {
	Kind SourceKind `json:"kind"`
	// Location is an address, or a file's path.
	Location string `json:"location,omitempty"`
	// Format names the layout of saved output, such as "lldpctl-keyvalue".
	Format string `json:"format,omitempty"`
}

// SourceKind is a way of getting a reading.
type SourceKind string

// The kinds of source. FromUser is a table that a person supplied, not a device's own output.
const (
	FromSNMP  SourceKind = "snmp"
	FromGNMI  SourceKind = "gnmi"
	FromSSH   SourceKind = "ssh"
	FromLocal SourceKind = "local"
	FromFile  SourceKind = "file"
	FromUser  SourceKind = "user"
)

// Clock says where a reading's time came from.
type Clock string

// The clocks, from the most to the least trusted.
const (
	CollectorClock Clock = "collector"
	ContentClock   Clock = "content"
	FileClock      Clock = "file"
)

// Tables says how much of each kind of fact a reading holds.
type Tables struct {
	Ports     Table `json:"ports,omitzero"`
	Neighbors Table `json:"neighbors,omitzero"`
	Counters  Table `json:"counters,omitzero"`
	Optics    Table `json:"optics,omitzero"`
	Host      Table `json:"host,omitzero"`
}

// Table is the state of one kind of fact. Only a complete table proves that something is absent.
type Table struct {
	State TableState `json:"state,omitempty"`
	// Failure says why the table failed, or why it stops short.
	Failure *Failure `json:"failure,omitempty"`
}

// Failure says why something was not read.
type Failure struct {
	Cause Cause `json:"cause"`
	// Message gives the cause and the remedy, without naming the device. It never holds a secret.
	Message plan.Text `json:"message,omitzero"`
}

// Cause is a short code for a failure. The set grows.
type Cause string

// The causes of failure.
const (
	CauseTimeout       Cause = "timeout"
	CauseNoRoute       Cause = "no-route"
	CauseRefused       Cause = "refused"
	CauseLogin         Cause = "login"
	CauseHostKey       Cause = "host-key"
	CauseTLS           Cause = "tls"
	CausePermission    Cause = "permission"
	CauseUnavailable   Cause = "unavailable" // the device does not offer the table: LLDP off, a narrow view
	CauseCutShort      Cause = "cut-short"
	CauseTooLarge      Cause = "too-large"
	CauseNotUnderstood Cause = "not-understood"
	CauseInterrupted   Cause = "interrupted" // the run ended before the device had its turn
	// CauseUnsure is for output that was read whole, but cannot show that it lacks nothing: a walk has no end mark,
	// and a narrow column shortens names.
	CauseUnsure Cause = "unsure"
)

// LosesFacts reports whether the device had more to tell than was read. It is false for nil, and where the
// device does not offer a table, or not to this account.
func (f *Failure) LosesFacts() bool {
	if f == nil {
		return false
	}
	return f.Cause != CauseUnavailable && f.Cause != CausePermission && f.Cause != CauseUnsure
}
