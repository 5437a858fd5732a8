package plan

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/plan/internal/heading"
)

// Cord is one of the cables that make up a path through patch panels: a jumper, or a trunk between two panels.
type Cord struct {
	// A and Z are the panel ports that it is plugged into. The first cord has no A and the last no Z: those are the link's.
	A       PanelPort `json:"a,omitzero"`
	Z       PanelPort `json:"z,omitzero"`
	Label   string    `json:"label,omitempty"`
	Cable   string    `json:"cable,omitempty"`
	Media   string    `json:"media,omitempty"`
	LengthM float64   `json:"length,omitempty"`
}

// PanelPort is a port of a patch panel, and where that panel is.
type PanelPort struct {
	Panel string `json:"panel"`
	Port  string `json:"port"`
	Room  string `json:"room,omitempty"`
	Rack  string `json:"rack,omitempty"`
	U     int    `json:"u,omitempty"`
}

func (at PanelPort) text() string {
	place := at.Rack
	if at.U != 0 {
		place = strings.TrimSpace(place + " U" + strconv.Itoa(at.U))
	}
	if place == "" {
		return at.Panel + " " + at.Port
	}
	return at.Panel + " " + at.Port + " (" + place + ")"
}

// Stops lists the cords' labels and the panel ports that lie between a link's ends, from A to Z.
func (l *Link) Stops() []string {
	var stops []string
	var last PanelPort
	for _, cord := range l.Cords {
		// A path may leave a panel by a rear port of another name.
		if cord.A != last {
			stops = append(stops, cord.A.text())
		}
		if cord.Label != "" {
			stops = append(stops, cord.Label)
		}
		last = cord.Z
		if last.Panel != "" {
			stops = append(stops, last.text())
		}
	}
	return stops
}

// reversed gives the cords of a path from its other end.
func reversed(cords []Cord) []Cord {
	cords = slices.Clone(cords)
	slices.Reverse(cords)
	for i := range cords {
		cords[i].A, cords[i].Z = cords[i].Z, cords[i].A
	}
	return cords
}

// CordsText is the cell of the column panel_cords, in which a written plan keeps a path's cords while the path stays one row.
func (l *Link) CordsText() string { return formatCords(l.Cords) }

func formatCords(cords []Cord) string {
	if len(cords) == 0 {
		return ""
	}
	text, _ := json.Marshal(cords) // it holds only strings and finite numbers
	return string(text)
}

func parseCords(text string) (cords []Cord, ok bool) {
	if json.Unmarshal([]byte(text), &cords) != nil || len(cords) < 2 || len(cords) > maxPanels {
		return nil, false
	}
	for i, cord := range cords {
		if (cord.A.Panel == "") != (i == 0) || (cord.Z.Panel == "") != (i == len(cords)-1) {
			return nil, false
		}
	}
	return cords, true
}

// LabelAt is the label on the plug at the A end (side 0) or the Z end (side 1). On a path through panels, the two differ.
func (l *Link) LabelAt(side int) string {
	if len(l.Cords) == 0 {
		return l.Label
	}
	return l.Cords[side*(len(l.Cords)-1)].Label
}

// PanelLabelAt is the name printed beside the port at the A end (side 0) or the Z end (side 1), if the plan gives one.
func (l *Link) PanelLabelAt(side int) string { return l.Extra[heading.PanelLabelColumns[side]] }

// SetPanelLabel changes that name. It leaves the old Extra as it was, since copies of a link share it.
func (l *Link) SetPanelLabel(side int, label string) {
	if label == l.PanelLabelAt(side) {
		return
	}
	extra := map[string]string{}
	maps.Copy(extra, l.Extra)
	extra[heading.PanelLabelColumns[side]] = label
	maps.DeleteFunc(extra, func(_, value string) bool { return value == "" })
	l.Extra = extra
}

// Pieces lists the cables that a crew runs for these links: a link itself, or each cord of its path as a link of its own.
// A cord that several paths share, as they do a trunk, is listed once.
func Pieces(links []*Link) []*Link {
	pieces := make([]*Link, 0, len(links))
	listed := map[[2]string]bool{}
	for _, link := range links {
		if len(link.Cords) == 0 {
			pieces = append(pieces, link)
		}
		for i := range link.Cords {
			piece := link.piece(i)
			a, z := piece.A.name(), piece.Z.name()
			if ends := [2]string{min(a, z), max(a, z)}; !listed[ends] {
				listed[ends] = true
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

// piece is one cord as a link, whose Cords hold that cord alone. A trunk has no speed, since it may carry several.
func (l *Link) piece(i int) *Link {
	cord := l.Cords[i]
	piece := &Link{
		A: End{Device: cord.A.Panel, Port: cord.A.Port}, Z: End{Device: cord.Z.Panel, Port: cord.Z.Port},
		Label: cord.Label, Cable: cord.Cable, Media: cmp.Or(cord.Media, l.Media), LengthM: cord.LengthM,
		Network: l.Network, Source: l.Source, Cords: l.Cords[i : i+1],
	}
	for side, isDevice := range [2]bool{i == 0, i == len(l.Cords)-1} {
		if isDevice {
			*piece.end(side), piece.SpeedMbps = *l.end(side), l.SpeedMbps
			piece.SetPanelLabel(side, l.PanelLabelAt(side))
		}
	}
	return piece
}

// isTrunk reports whether a piece runs between two panels.
func (l *Link) isTrunk() bool {
	return len(l.Cords) == 1 && l.Cords[0].A.Panel != "" && l.Cords[0].Z.Panel != ""
}
