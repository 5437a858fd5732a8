package plan

import "github.com/railcheck/railcheck/plan/internal/value"

// field is one value of a T under the name that it has in every format. Its set reports whether
// it could read the text, and changes nothing if it could not.
type field[T any] struct {
	name string
	get  func(*T) string
	set  func(*T, string) bool
}

func textField[T any](name string, at func(*T) *string) field[T] {
	return field[T]{name, func(t *T) string { return *at(t) }, func(t *T, s string) bool {
		*at(t) = s
		return true
	}}
}

func parsedField[T, V any](name string, at func(*T) *V, parse func(string) (V, bool), format func(V) string) field[T] {
	return field[T]{name, func(t *T) string { return format(*at(t)) }, func(t *T, s string) bool {
		parsed, ok := parse(s)
		if ok {
			*at(t) = parsed
		}
		return ok
	}}
}

func wholeField[T any](name string, at func(*T) *int, words ...string) field[T] {
	return parsedField(name, at, func(s string) (int, bool) { return value.ParseWhole(s, words...) }, value.FormatWhole)
}

func optionalField[T any](name string, at func(*T) **int, words ...string) field[T] {
	return parsedField(name, at, func(s string) (*int, bool) {
		n, ok := value.ParseWhole(s, words...)
		return &n, ok
	}, value.FormatOptional)
}

func linkFields() []field[Link] {
	return []field[Link]{
		parsedField("speed", func(l *Link) *int { return &l.SpeedMbps }, value.ParseSpeed, value.FormatSpeed),
		parsedField("fec", func(l *Link) *FEC { return &l.FEC }, parseFEC, func(f FEC) string { return string(f) }),
		parsedField("mtu", func(l *Link) *int { return &l.MTU }, value.ParseMTU, value.FormatWhole),
		textField("network", func(l *Link) *string { return &l.Network }),
		optionalField("rail", func(l *Link) **int { return &l.Rail }, "rail", "轨道", "r"),
		textField("plane", func(l *Link) *string { return &l.Plane }),
		textField("unit", func(l *Link) *string { return &l.Unit }),
		wholeField("vlan", func(l *Link) *int { return &l.VLAN }, "vlan"),
		textField("label", func(l *Link) *string { return &l.Label }),
		textField("cable", func(l *Link) *string { return &l.Cable }),
		textField("media", func(l *Link) *string { return &l.Media }),
		parsedField("length", func(l *Link) *float64 { return &l.LengthM }, value.ParseLength, value.FormatLength),
		parsedField("panel_cords", func(l *Link) *[]Cord { return &l.Cords }, parseCords, formatCords),
	}
}

// endFields are those of an end other than its device and port, which every end has.
func endFields() []field[End] {
	return []field[End]{
		textField("mac", func(e *End) *string { return &e.MAC }),
		textField("ip", func(e *End) *string { return &e.IP }),
		optionalField("gpu", func(e *End) **int { return &e.GPU }, "gpu"),
		parsedField("speed", func(e *End) *int { return &e.SpeedMbps }, value.ParseSpeed, value.FormatSpeed),
	}
}

// deviceFields are those of a device other than its name.
func deviceFields() []field[Device] {
	return []field[Device]{
		{"role", func(d *Device) string { return string(d.Role) }, setRole},
		textField("room", func(d *Device) *string { return &d.Room }),
		textField("rack", func(d *Device) *string { return &d.Rack }),
		{"u", func(d *Device) string { return value.FormatWhole(d.U) }, setU},
		wholeField("height", func(d *Device) *int { return &d.Height }, "ru", "u"),
		wholeField("port_count", func(d *Device) *int { return &d.PortCount }, "ports"),
		{"address", func(d *Device) string { return d.Address }, setAddress},
		textField("platform", func(d *Device) *string { return &d.Platform }),
		textField("model", func(d *Device) *string { return &d.Model }),
		textField("serial", func(d *Device) *string { return &d.Serial }),
		textField("domain", func(d *Device) *string { return &d.Domain }),
	}
}

func setRole(d *Device, s string) bool {
	d.Role = ParseRole(s)
	return true
}

func setU(d *Device, s string) bool {
	u, height, ok := value.ParseU(s)
	if ok {
		d.U, d.Height = u, max(d.Height, height)
	}
	return ok
}

func fieldNamed[T any](fields []field[T], name string) *field[T] {
	for i := range fields {
		if fields[i].name == name {
			return &fields[i]
		}
	}
	return nil
}

// sides are the prefixes of the two ends' columns.
var sides = [2]string{"a", "z"}

func (l *Link) end(side int) *End {
	if side == 0 {
		return &l.A
	}
	return &l.Z
}

var roleNames = map[string]Role{
	"host": Host, "server": Host, "compute": Host, "gpuserver": Host, "gpunode": Host, "computenode": Host, "hca": Host,
	"主机": Host, "服务器": Host, "gpu服务器": Host, "计算节点": Host,
	"leaf": Leaf, "l2leaf": Leaf, "l3leaf": Leaf, "tor": Leaf, "leafswitch": Leaf, "leaf交换机": Leaf, "接入交换机": Leaf,
	"spine": Spine, "l2spine": Spine, "l3spine": Spine, "spineswitch": Spine, "spine交换机": Spine, "汇聚交换机": Spine,
	"switch": "switch", "sw": "switch", "交换机": "switch",
	"core": Core, "superspine": Core, "coreswitch": Core, "core交换机": Core, "核心交换机": Core,
}

// ParseRole maps the common names of the four roles, and keeps any other.
func ParseRole(s string) Role {
	if role, ok := roleNames[s]; ok {
		return role
	}
	if role, ok := roleNames[value.Squash(s)]; ok {
		return role
	}
	return Role(s)
}

func parseFEC(s string) (FEC, bool) {
	mode, ok := value.ParseFEC(s)
	return FEC(mode), ok
}
