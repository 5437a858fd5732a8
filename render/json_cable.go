package render

import (
	"strconv"
	"time"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/verify/report"
)

// appendCable writes a cable's JSON by hand, because cables are nearly all of a large report. On 100,000 cables,
// jsontext.Encoder's tokens took 2.7 times the user CPU time of this, and its module's MarshalEncode 5.2 times.
// A test holds it to what encoding/json makes of the same cable.
func appendCable(b []byte, c *report.Cable, lang string) []byte {
	b = appendEnd(b, `{"a":`, &c.A)
	b = appendEnd(b, `,"z":`, &c.Z)
	b = appendField(b, `,"status":`, string(c.Status))
	b = appendField(b, `,"seen":`, string(c.Seen))
	if !c.SeenAt.IsZero() {
		b = append(b, `,"seen_at":"`...)
		b = c.SeenAt.AppendFormat(b, time.RFC3339Nano)
		b = append(b, '"')
	}
	b = appendOptional(b, `,"reason":`, c.Reason)
	b = appendOptional(b, `,"detail":`, c.Detail.In(lang))
	b = appendOptional(b, `,"evidence":`, c.Evidence)
	if c.Link != nil {
		b = appendOptional(b, `,"label":`, c.Link.Label)
		b = appendSource(b, c.Link.Source)
	}
	return append(b, '}')
}

func appendEnd(b []byte, key string, end *report.CableEnd) []byte {
	b = append(b, key...)
	b = appendField(b, `{"device":`, end.Device)
	b = appendField(b, `,"port":`, end.Port)
	if end.Found != nil {
		b = appendField(b, `,"found":{"device":`, end.Found.Device)
		b = appendField(b, `,"port":`, end.Found.Port)
		b = append(b, '}')
	}
	return append(b, '}')
}

func appendSource(b []byte, source plan.Source) []byte {
	if source == (plan.Source{}) {
		return b
	}
	b = append(b, `,"source":`...)
	start := len(b)
	b = appendOptional(b, `,"file":`, source.File)
	b = appendOptional(b, `,"sheet":`, source.Sheet)
	if source.Row != 0 {
		b = append(b, `,"row":`...)
		b = strconv.AppendInt(b, int64(source.Row), 10)
	}
	b[start] = '{' // in place of the first field's comma
	return append(b, '}')
}

// appendField appends a key, which comes with its punctuation, and a text.
func appendField(b []byte, key, value string) []byte {
	return table.AppendJSONString(append(b, key...), value)
}

func appendOptional(b []byte, key, value string) []byte {
	if value == "" {
		return b
	}
	return appendField(b, key, value)
}
