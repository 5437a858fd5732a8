package gnmi

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"time"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
)

// longestPath bounds the depth of a tree. No model nests half as far.
const longestPath = 32

// absorb merges one notification, live or saved, into a device's state. It stops at a tree that is not valid JSON.
func absorb(state *yang.State, n *pb.Notification) (ok bool) {
	stamp(state, n.GetTimestamp())
	prefix := elements(n.GetPrefix())
	for _, path := range n.GetDelete() {
		at, _ := descend(&state.Root, prefix, elements(path))
		at.Clear()
	}
	for _, update := range n.GetUpdate() {
		if update.GetVal().GetValue() != nil {
			if at, name := descend(&state.Root, prefix, elements(update.GetPath())); !setValue(at, name, update.GetVal()) {
				return false
			}
		}
	}
	return true
}

// stamp keeps the latest time: EOS stamps each leaf with when it last changed.
func stamp(state *yang.State, nanoseconds int64) {
	const year2001 = 1e18
	if t := time.Unix(0, nanoseconds).UTC(); nanoseconds > year2001 && t.After(state.Time) {
		state.Time = t
	}
}

func elements(path *pb.Path) []*pb.PathElem {
	if old := path.GetElement(); len(path.GetElem()) == 0 && len(old) > 0 { //nolint:staticcheck // Old releases send nothing else.
		return parsePath(strings.Join(old, "/"))
	}
	return path.GetElem()
}

// descend finds or adds the node at a prefix and a path, and gives the name of their last element.
func descend(root *yang.Node, prefix, path []*pb.PathElem) (at *yang.Node, name string) {
	if len(prefix)+len(path) > longestPath {
		return &yang.Node{}, ""
	}
	at = root
	for _, part := range [][]*pb.PathElem{prefix, path} {
		for _, element := range part {
			// SONiC answers "COUNTERS/Ethernet*" under that very path, with the ports' names in the value.
			if !strings.HasSuffix(element.GetName(), "*") {
				name = element.GetName()
				at = at.Step(name, concrete(element.GetKey()))
			}
		}
	}
	return at, name
}

// concrete drops the keys of a wildcard that the server echoed.
func concrete(keys map[string]string) map[string]string {
	for _, value := range keys {
		if value == "*" {
			return nil
		}
	}
	return keys
}

func setValue(at *yang.Node, name string, value *pb.TypedValue) (ok bool) {
	switch v := value.GetValue().(type) {
	case *pb.TypedValue_JsonIetfVal:
		return setJSON(at, name, v.JsonIetfVal)
	case *pb.TypedValue_JsonVal:
		return setJSON(at, name, v.JsonVal)
	case *pb.TypedValue_LeaflistVal:
		for _, item := range v.LeaflistVal.GetElement() {
			at.Add(scalar(item))
		}
	default:
		at.Set(scalar(value))
	}
	return true
}

// setJSON does not leave the check to gjson, which recurses without limit. A leaf that is no JSON is only one unknown fact.
func setJSON(at *yang.Node, name string, data []byte) (ok bool) {
	value := gjson.ParseBytes(data)
	if !json.Valid(data) {
		return value.Type != gjson.JSON
	}
	at.SetJSON(name, value)
	return true
}

//nolint:staticcheck // Junos still sends the deprecated float, and others the decimal.
func scalar(value *pb.TypedValue) string {
	switch v := value.GetValue().(type) {
	case *pb.TypedValue_StringVal:
		return v.StringVal
	case *pb.TypedValue_AsciiVal:
		return v.AsciiVal
	case *pb.TypedValue_UintVal:
		return strconv.FormatUint(v.UintVal, 10)
	case *pb.TypedValue_IntVal:
		return strconv.FormatInt(v.IntVal, 10)
	case *pb.TypedValue_BoolVal:
		return strconv.FormatBool(v.BoolVal)
	case *pb.TypedValue_DoubleVal:
		return strconv.FormatFloat(v.DoubleVal, 'g', -1, 64)
	case *pb.TypedValue_FloatVal:
		return strconv.FormatFloat(float64(v.FloatVal), 'g', -1, 32)
	case *pb.TypedValue_DecimalVal:
		return strconv.FormatFloat(float64(v.DecimalVal.GetDigits())/math.Pow10(int(v.DecimalVal.GetPrecision())), 'g', -1, 64)
	case *pb.TypedValue_BytesVal:
		// OpenConfig's ieeefloat32, in which Junos sends optical power.
		if len(v.BytesVal) == 4 {
			return strconv.FormatFloat(float64(math.Float32frombits(binary.BigEndian.Uint32(v.BytesVal))), 'g', -1, 32)
		}
	}
	return ""
}

// parsePath reads "interfaces/interface[name=Ethernet1/1]/state", with or without an origin before it.
func parsePath(path string) []*pb.PathElem {
	if origin, rest, found := strings.Cut(path, ":/"); found && !strings.ContainsAny(origin, "/[") {
		path = rest
	}
	var out []*pb.PathElem
	for path = strings.TrimLeft(path, "/"); path != ""; path = strings.TrimLeft(path, "/") {
		end := strings.IndexAny(path, "/[")
		if end < 0 {
			end = len(path)
		}
		element := &pb.PathElem{Name: path[:end]}
		for path = path[end:]; strings.HasPrefix(path, "["); {
			var pair string
			pair, path, _ = strings.Cut(path[1:], "]")
			key, value, _ := strings.Cut(pair, "=")
			if element.Key == nil {
				element.Key = map[string]string{}
			}
			element.Key[key] = strings.Trim(value, `'"`)
		}
		out = append(out, element)
	}
	return out
}
