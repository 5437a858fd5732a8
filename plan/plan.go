// Package plan holds what should be: devices, the links between them, and the design that they form.
package plan

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
)

// Text is something to say to a person. Its In method words it in "en" or "zh", and String in English.
type Text = message.Text

// Plan is a cabling plan. Every device that a link names is in Devices, spelled the same.
type Plan struct {
	Devices []Device
	Links   []Link
	// Problems lists the rows that were skipped or refused, and those that contradict each other.
	Problems []Problem
	// Files lists what the plan was read from.
	Files []string
	// Recoded lists those of Files that were not UTF-8, and were read in the Encoding of LoadOptions.
	Recoded []string
	// IgnoredColumns lists the titles of the columns whose values are kept, and that nothing is checked against.
	IgnoredColumns []string
	// LastCells lists the cells that may have lost their end.
	LastCells []LastCell
}

// LastCell is the cell in which a file ends, with no line end after it. Only evidence can show that it was cut short.
type LastCell struct {
	Source Source
	// Column is a_device, a_port, z_device, z_port, speed or mtu.
	Column string
	Text   string
}

// IsWhole is false if a row was refused. A cable that such a plan lacks may be that row's.
func (p *Plan) IsWhole() bool {
	return !slices.ContainsFunc(p.Problems, func(problem Problem) bool { return problem.Kind == Refused })
}

// Role is a device's place in the fabric. A plan may use roles other than the constants.
type Role string

// The roles that railcheck reasons about.
const (
	Host  Role = "host"
	Leaf  Role = "leaf"
	Spine Role = "spine"
	Core  Role = "core"
)

func (r Role) isKnown() bool { return r == Host || r == Leaf || r == Spine || r == Core }

// Standard is the one of the four roles that a role's words name, as Leaf for "参数面Leaf" or "border-leaf", or "".
func (r Role) Standard() Role {
	return map[clue]Role{clueMaybeHost: Host, clueHost: Host, clueLeaf: Leaf, clueSpine: Spine, clueCore: Core}[nameClue(string(r))]
}

// Device is a host or a switch. Only Name is required; zero values mean that the plan does not say.
type Device struct {
	Name      string
	Role      Role
	Room      string
	Rack      string
	U         int // the lowest rack unit that it fills
	Height    int // in rack units
	PortCount int
	Address   string // for management
	Platform  string
	Model     string
	Serial    string
	// Domain names the hosts whose accelerators share one scale-up fabric: an NVLink domain, or an Ascend super pod.
	Domain string
	Extra  map[string]string // columns that railcheck does not know
}

// Link is one row of a plan, which reports call a cable. Zero values mean that the plan does not say.
type Link struct {
	A, Z      End
	SpeedMbps int
	FEC       FEC
	MTU       int // payload bytes, without the Ethernet header
	Network   string
	Rail      *int
	Plane     string
	Unit      string
	VLAN      int
	Label     string
	Cable     string // links that share it are the legs of one breakout cable
	Media     string
	LengthM   float64
	Cords     []Cord            // of a path through patch panels, from A to Z; LengthM is then their sum
	Extra     map[string]string // columns that railcheck does not know
	Source    Source
}

// End is one end of a link.
type End struct {
	Device    string
	Port      string
	MAC       string // of the port or of the chassis
	IP        string
	GPU       *int
	SpeedMbps int // where it differs from the link's
}

func (e End) name() string { return e.Device + " " + e.Port }

// FEC is a mode of forward error correction. The empty mode is unknown.
type FEC string

// The FEC modes. FECRS is Reed-Solomon of a variant that was not stated.
const (
	FECOff   FEC = "off"
	FECBaseR FEC = "baser"
	FECRS    FEC = "rs"
	FECRS528 FEC = "rs528"
	FECRS544 FEC = "rs544"
	FECRS272 FEC = "rs272"
)

// Source is a place in a plan's file.
type Source struct {
	File  string `json:"file,omitempty"`
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
}

// Text names the place for people: the file, the sheet and the row, as far as they are known.
func (s Source) Text() Text {
	switch {
	case s.Sheet != "" && s.Row > 0:
		return message.New("source.sheet-row", "file", s.File, "sheet", s.Sheet, "row", s.Row)
	case s.Sheet != "":
		return message.New("source.sheet", "file", s.File, "sheet", s.Sheet)
	case s.Row > 0:
		return message.New("source.row", "file", s.File, "row", s.Row)
	}
	return message.Verbatim(s.File)
}

// ProblemKind says what became of a row.
type ProblemKind string

// The kinds of problem.
const (
	// Skipped is a row that holds no network cable, such as a power cord or a mirror of another row.
	Skipped ProblemKind = "skipped"
	// Refused is a row that may hold a cable but could not be read. The plan is incomplete without it.
	Refused ProblemKind = "refused"
	// Conflict is a row that was kept although it contradicts another.
	Conflict ProblemKind = "conflict"
)

// Problem is a remark on one row of a plan.
type Problem struct {
	Kind    ProblemKind
	Reason  string // a short code, such as "mirror" or "port-used-twice"
	Source  Source
	Message Text // the cause and the remedy, without the place
	// Kept is the row that stands for one that was skipped for listing the same cable again.
	Kept Source
}
