package yang

import (
	"encoding/json"
	"math/bits"
	"slices"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
)

const captureFormat = "railcheck-gnmi/1"

// Capture is one device's replies as they came. It also says which tables each was whole for, which no reply does.
type Capture struct {
	Format   string          `json:"format"`
	Platform string          `json:"platform,omitempty"`
	Replies  []capturedReply `json:"replies"`
}

type capturedReply struct {
	Paths         []string          `json:"paths"`
	Complete      []string          `json:"complete,omitempty"`
	Notifications []json.RawMessage `json:"notifications"`
}

// tableNames is in the order of fact.TableSet's bits.
var tableNames = []string{"ports", "neighbors", "counters", "optics"}

// Add keeps the reply to a query for some paths, which holds every row of the tables in whole.
func (c *Capture) Add(paths []string, whole fact.TableSet, notifications []*pb.Notification) {
	reply := capturedReply{Paths: paths}
	for i, name := range tableNames {
		if whole&(1<<i) != 0 {
			reply.Complete = append(reply.Complete, name)
		}
	}
	for _, n := range notifications {
		data, err := protojson.Marshal(n)
		if err != nil {
			reply.Complete = nil
			continue
		}
		reply.Notifications = append(reply.Notifications, data)
	}
	c.Replies = append(c.Replies, reply)
}

// Retract takes back that a table was whole.
func (c *Capture) Retract(table fact.TableSet) {
	name := tableNames[bits.TrailingZeros(uint(table))]
	for i, reply := range c.Replies {
		c.Replies[i].Complete = slices.DeleteFunc(reply.Complete, func(other string) bool { return other == name })
	}
}

// Encode writes the file, which Format reads. The platform may be nil.
func (c *Capture) Encode(platform *fact.Platform) []byte {
	c.Format = captureFormat
	if platform != nil {
		c.Platform = platform.Name
	}
	data, _ := json.Marshal(c) //nolint:errchkjson // It holds only strings, and JSON from protojson.
	return append(data, '\n')
}

func replay(state *State, document gjson.Result) error {
	for _, reply := range document.Get("replies").Array() {
		for _, n := range reply.Get("notifications").Array() {
			if err := absorbProtoJSON(state, n); err != nil {
				return err
			}
		}
		for _, name := range reply.Get("complete").Array() {
			if i := slices.Index(tableNames, name.Str); i >= 0 {
				state.Whole |= 1 << i
			}
		}
	}
	return nil
}
