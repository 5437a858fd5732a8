package yang

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	xpath "github.com/openconfig/gnmic/pkg/api/path"
	"github.com/tidwall/gjson"
)

// longestPath bounds the depth of a tree. No model nests half as far.
const longestPath = 32

// Absorb merges one notification, live or saved. It stops at a path that is malformed or a tree that is not valid JSON.
func (s *State) Absorb(n *pb.Notification) (ok bool) {
	s.stamp(n.GetTimestamp())
	prefix, err := elements(n.GetPrefix())
	if err != nil {
		return false
	}
	for _, deleted := range n.GetDelete() {
		path, err := elements(deleted)
		if err != nil {
			return false
		}
		spot{node: &s.root}.descend(prefix).descend(path).clear()
	}
	var base spot // found for the first value, so that a notification with none adds nothing
	for _, update := range n.GetUpdate() {
		if update.GetVal().GetValue() == nil {
			continue
		}
		path, err := elements(update.GetPath())
		if err != nil {
			return false
		}
		if base.node == nil {
			base = spot{node: &s.root}.descend(prefix)
		}
		if at := base.descend(path); !setValue(at.node, at.element, update.GetVal()) {
			return false
		}
	}
	return true
}

func elements(path *pb.Path) ([]*pb.PathElem, error) {
	if old := path.GetElement(); len(path.GetElem()) == 0 && len(old) > 0 { //nolint:staticcheck // Old releases send nothing else.
		return parsePath(strings.Join(old, "/"))
	}
	return path.GetElem(), nil
}

// spot is where a path has led.
type spot struct {
	*node
	// element is the name of the path's last element, and depth the number of its elements.
	element string
	depth   int
}

// descend finds or adds the node at a path below this one. Past longestPath, it gives a node that is not kept.
func (at spot) descend(path []*pb.PathElem) spot {
	at.depth += len(path)
	if at.depth > longestPath {
		return spot{node: &node{}, depth: at.depth}
	}
	for _, element := range path {
		// SONiC answers "COUNTERS/Ethernet*" under that very path, with the ports' names in the value.
		if !strings.HasSuffix(element.GetName(), "*") {
			at.element = element.GetName()
			at.node = at.step(at.element, concrete(element.GetKey()))
		}
	}
	return at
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

func setValue(at *node, name string, value *pb.TypedValue) (ok bool) {
	switch v := value.GetValue().(type) {
	case *pb.TypedValue_JsonIetfVal:
		return setJSON(at, name, v.JsonIetfVal)
	case *pb.TypedValue_JsonVal:
		return setJSON(at, name, v.JsonVal)
	case *pb.TypedValue_LeaflistVal:
		for _, item := range v.LeaflistVal.GetElement() {
			at.add(scalar(item))
		}
	default:
		at.value = scalar(value)
	}
	return true
}

// setJSON does not leave the check to gjson, which recurses without limit. A leaf that is no JSON is only one unknown fact.
func setJSON(at *node, name string, data []byte) (ok bool) {
	value := gjson.ParseBytes(data)
	if !json.Valid(data) {
		return value.Type != gjson.JSON
	}
	at.setJSON(name, value)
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
func parsePath(text string) ([]*pb.PathElem, error) {
	path, err := xpath.ParsePath(text)
	// Junos writes a key's value in quotes.
	for _, element := range path.GetElem() {
		for key, value := range element.GetKey() {
			element.Key[key] = strings.Trim(value, `'"`)
		}
	}
	return path.GetElem(), err
}
