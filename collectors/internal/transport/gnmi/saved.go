package gnmi

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Format reads saved replies: gnmic's json and protojson, a bare JSON tree, and what --raw keeps.
var Format = fact.Format{Name: "gnmi-json", Recognise: recognise, Parse: parse, Subject: fact.AnotherDevice}

func recognise(in fact.Input) bool {
	text := strings.TrimSpace(in.Text)
	if text == "" || text[0] != '{' && text[0] != '[' {
		return false
	}
	head := text[:min(len(text), 4096)]
	switch {
	case strings.Contains(head, `"railcheck-`):
		return strings.Contains(head, `"railcheck-gnmi/`)
	case strings.Contains(head, `"updates"`) && strings.Contains(head, `"Path"`),
		strings.Contains(head, `"update"`) && fact.HasAny(head, `"elem"`, `"element"`):
		return true
	}
	// SR Linux's command line prints the same trees without module names, and is read as that platform's output.
	return fact.HasAny(head, `"openconfig-`, `"srl_nokia-`, `"chassis-id-type"`, `"oper-status"`, `"hostname"`, `"SAI_PORT_STAT_`,
		`"lldp_rem_`, `"COUNTERS_PORT_NAME_MAP"`, `"PORT_TABLE`) && new(yang.State).AddTree(gjson.Parse(text))
}

// device is what a file holds of one target.
type device struct {
	source, platform string
	state            yang.State
}

// savedFile is the devices of one file, in the order in which they first appear.
type savedFile struct {
	devices  []*device
	bySource map[string]*device
}

func (f *savedFile) device(source string) *device {
	if f.bySource[source] == nil {
		f.bySource[source] = &device{source: source}
		f.devices = append(f.devices, f.bySource[source])
	}
	return f.bySource[source]
}

func parse(in fact.Input) ([]*snapshot.Reading, error) {
	file := savedFile{bySource: map[string]*device{}}
	cut := false
	for _, part := range byTarget(in.Text) {
		for decoder := json.NewDecoder(strings.NewReader(part.text)); ; {
			var document json.RawMessage
			if err := decoder.Decode(&document); err != nil {
				cut = cut || !errors.Is(err, io.EOF)
				break
			}
			if err := file.add(part.target, gjson.ParseBytes(document), true); err != nil {
				return nil, err
			}
		}
	}
	var readings []*snapshot.Reading
	for _, d := range file.devices {
		if cut {
			d.state.Whole = 0
		}
		reading := readingOf(&d.state, d.platform)
		if len(reading.Ports)+len(reading.Neighbors)+len(reading.IDs) == 0 && reading.Name == "" && reading.Tables == (snapshot.Tables{}) {
			if d.state.UnnamedCounters() {
				return nil, message.Error("gnmi.unnamed-counters")
			}
			continue
		}
		if !d.state.Time.IsZero() {
			reading.Time, reading.Clock = d.state.Time, snapshot.ContentClock
		}
		if host, _, ok := access.SplitAddress(d.source); ok {
			if net.ParseIP(host) != nil && !net.ParseIP(host).IsLoopback() {
				reading.IDs = append(reading.IDs, snapshot.ID{Kind: snapshot.Address, Value: strings.Clone(host)})
			}
			// Without a name each, several devices would all be filed under the file's.
			if reading.Name == "" && len(file.devices) > 1 {
				reading.Name = strings.Clone(host)
			}
		}
		readings = append(readings, reading)
	}
	switch {
	case len(readings) > 0:
		return readings, nil
	case cut:
		return nil, message.Error("gnmi.saved-cut")
	}
	return nil, message.Error("gnmi.saved-nothing")
}

type targetText struct{ target, text string }

// byTarget undoes the "[leaf01:57400] " that gnmic puts before each line when it asks several targets.
func byTarget(text string) []targetText {
	split := func(line string) (target, rest string, ok bool) {
		target, rest, ok = strings.Cut(line, "] ")
		return strings.TrimPrefix(target, "["), rest, ok && len(target) > 1 && target[0] == '[' && !strings.ContainsAny(target, ` {"`)
	}
	if _, _, ok := split(strings.TrimSpace(text[:min(len(text), 300)])); !ok {
		return []targetText{{text: text}}
	}
	var parts []targetText
	texts := map[string]*strings.Builder{}
	for line := range strings.Lines(text) {
		if target, rest, ok := split(line); ok {
			if texts[target] == nil {
				texts[target], parts = &strings.Builder{}, append(parts, targetText{target: target})
			}
			texts[target].WriteString(rest)
		}
	}
	for i, part := range parts {
		parts[i].text = texts[part.target].String()
	}
	return parts
}

func (f *savedFile) add(source string, document gjson.Result, top bool) error {
	if document.IsArray() && top {
		for _, item := range document.Array() {
			if err := f.add(source, item, false); err != nil {
				return err
			}
		}
		return nil
	}
	members := document.Map()
	if members["source"].Type == gjson.String {
		source = members["source"].Str
	}
	if members["sync-response"].Bool() || members["syncResponse"].Bool() {
		// gnmic does not say whose sync it is.
		if len(f.devices) == 1 {
			f.devices[0].state.Torn = false
		}
		return nil
	}
	switch version := members["format"].Str; {
	case version == captureFormat:
		d := f.device(source)
		d.platform = strings.Clone(members["platform"].Str)
		return replay(&d.state, document)
	case version != "":
		return message.Error("gnmi.saved-version", "known", captureFormat)
	case members["updates"].IsArray(), members["deletes"].IsArray():
		absorbGNMIC(&f.device(source).state, members)
	case members["update"].IsObject():
		state := &f.device(source).state
		state.Torn = true
		return absorbProtoJSON(state, members["update"])
	case members["notification"].IsArray():
		for _, n := range members["notification"].Array() {
			if err := absorbProtoJSON(&f.device(source).state, n); err != nil {
				return err
			}
		}
	case !members["timestamp"].Exists():
		f.device(source).state.AddTree(document)
	}
	return nil
}

func absorbProtoJSON(state *yang.State, value gjson.Result) error {
	var n pb.Notification
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal([]byte(value.Raw), &n); err != nil {
		return message.Error("gnmi.saved-notification", "detail", detailOf(err.Error()))
	}
	if !absorb(state, &n) {
		return message.Error("gnmi.saved-cut")
	}
	return nil
}

func absorbGNMIC(state *yang.State, members map[string]gjson.Result) {
	stamp(state, members["timestamp"].Int())
	streamed := members["subscription-name"].Exists()
	state.Torn = state.Torn || streamed
	prefix := parsePath(members["prefix"].Str)
	for _, path := range members["deletes"].Array() {
		if path.Type == gjson.String {
			at, _ := descend(&state.Root, prefix, parsePath(path.Str))
			at.Clear()
		}
	}
	for _, update := range members["updates"].Array() {
		path := parsePath(update.Get("Path").Str)
		at, name := descend(&state.Root, prefix, path)
		update.Get("values").ForEach(func(_, value gjson.Result) bool {
			at.SetJSON(name, value)
			return true
		})
		// A reply under a key may be one entry asked for by name, so only one from above all keys proves a list whole.
		var names []string
		keyed := streamed
		for _, element := range append(prefix[:len(prefix):len(prefix)], path...) {
			names, keyed = append(names, element.GetName()), keyed || len(concrete(element.GetKey())) > 0
		}
		if !keyed {
			state.Whole |= yang.Covers(names)
		}
	}
}
