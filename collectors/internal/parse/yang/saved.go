package yang

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Format reads saved replies: gnmic's json and protojson, a bare JSON tree, and what --raw keeps.
// A device's platform is detected among those given.
func Format(platforms []*fact.Platform) fact.Format {
	parse := func(in fact.Input) ([]*snapshot.Reading, error) { return parseSaved(in.Text, platforms) }
	return fact.Format{Name: "gnmi-json", Recognise: recognise, Parse: parse, Subject: fact.AnotherDevice, Used: readableReplies}
}

// readableReplies gives the replies as plain JSON, from which the members that gave no fact can be taken out.
// It is empty if they hold trees in base64, which may be a device's whole configuration.
func readableReplies(in fact.Input) string {
	if fact.HasAny(in.Text, `"jsonIetfVal"`, `"jsonVal"`, `"json_ietf_val"`, `"json_val"`) {
		return ""
	}
	var plain strings.Builder
	for _, part := range byTarget(in.Text) {
		plain.WriteString(part.text)
	}
	return plain.String()
}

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
		`"lldp_rem_`, `"COUNTERS_PORT_NAME_MAP"`, `"PORT_TABLE`) && new(State).AddTree(gjson.Parse(text))
}

// device is what a file holds of one target.
type device struct {
	source, platform string
	state            State
}

// savedFile is the devices of one file, in the order in which they first appear.
type savedFile struct {
	devices  []*device
	bySource map[string]*device
	// damaged is set if some of the file could not be read, so that none of its tables is known to be whole.
	damaged bool
}

func (f *savedFile) device(source string) *device {
	if f.bySource[source] == nil {
		f.bySource[source] = &device{source: source}
		f.devices = append(f.devices, f.bySource[source])
	}
	return f.bySource[source]
}

func parseSaved(text string, platforms []*fact.Platform) ([]*snapshot.Reading, error) {
	file := savedFile{bySource: map[string]*device{}}
	for _, part := range byTarget(text) {
		if err := file.addAll(part); err != nil {
			return nil, err
		}
	}
	var readings []*snapshot.Reading
	for _, d := range file.devices {
		if file.damaged {
			d.state.Whole = 0
		}
		reading := d.state.ReadingOn(named(platforms, d.platform), platforms)
		if saysNothing(reading) {
			if d.state.unnamedCounters() {
				return nil, message.Error("gnmi.unnamed-counters")
			}
			continue
		}
		if !d.state.time.IsZero() {
			reading.Time, reading.Clock = d.state.time, snapshot.ContentClock
		}
		host := hostOf(d.source)
		if ip := net.ParseIP(host); ip != nil && !ip.IsLoopback() {
			reading.IDs = append(reading.IDs, snapshot.ID{Kind: snapshot.Address, Value: host})
		}
		// Without a name each, several devices would all be filed under the file's.
		if reading.Name == "" && len(file.devices) > 1 {
			reading.Name = host
		}
		readings = append(readings, reading)
	}
	switch {
	case len(readings) > 0:
		return readings, nil
	case file.damaged:
		return nil, message.Error("gnmi.saved-cut")
	}
	return nil, message.Error("gnmi.saved-nothing")
}

func saysNothing(reading *snapshot.Reading) bool {
	rows := len(reading.Ports) + len(reading.Neighbors) + len(reading.IDs)
	return rows == 0 && reading.Name == "" && reading.Tables == (snapshot.Tables{})
}

// hostOf drops the port, and any user or password, from a target as gnmic names it.
func hostOf(source string) string {
	source = source[strings.LastIndexByte(source, '@')+1:]
	host, _, err := net.SplitHostPort(source)
	if err != nil {
		host = strings.Trim(source, "[]")
	}
	return strings.Clone(host)
}

// addAll adds the JSON documents of one target.
func (f *savedFile) addAll(part targetText) error {
	decoder := json.NewDecoder(strings.NewReader(part.text))
	for {
		var document json.RawMessage
		if err := decoder.Decode(&document); err != nil {
			f.damaged = f.damaged || !errors.Is(err, io.EOF)
			return nil
		}
		if err := f.add(part.target, gjson.ParseBytes(document), true); err != nil {
			return err
		}
	}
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
			f.devices[0].state.unsynced = false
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
		if !absorbGNMIC(&f.device(source).state, members) {
			f.damaged = true
		}
	case members["update"].IsObject():
		state := &f.device(source).state
		state.unsynced = true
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

func absorbProtoJSON(state *State, value gjson.Result) error {
	var n pb.Notification
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal([]byte(value.Raw), &n); err != nil {
		return message.Error("gnmi.saved-notification", "detail", fact.Quote(err.Error()))
	}
	if !state.Absorb(&n) {
		return message.Error("gnmi.saved-cut")
	}
	return nil
}

// absorbGNMIC merges a notification in gnmic's own JSON. It passes over a malformed path, and reports whether there was none.
func absorbGNMIC(state *State, members map[string]gjson.Result) (ok bool) {
	state.stamp(members["timestamp"].Int())
	streamed := members["subscription-name"].Exists()
	state.unsynced = state.unsynced || streamed
	prefix, err := parsePath(members["prefix"].Str)
	if err != nil {
		return false
	}
	ok = true
	for _, deleted := range members["deletes"].Array() {
		path, err := parsePath(deleted.Str)
		if err != nil || deleted.Type != gjson.String {
			ok = false
			continue
		}
		spot{node: &state.root}.descend(prefix).descend(path).clear()
	}
	for _, update := range members["updates"].Array() {
		path, err := parsePath(update.Get("Path").Str)
		if err != nil {
			ok = false
			continue
		}
		at := spot{node: &state.root}.descend(prefix).descend(path)
		update.Get("values").ForEach(func(_, value gjson.Result) bool {
			at.setJSON(at.element, value)
			return true
		})
		if !streamed {
			state.Whole |= coversPath(slices.Concat(prefix, path))
		}
	}
	return ok
}

// coversPath is covers for a path that may have keys. A reply under a key may be one entry that was asked for by name.
func coversPath(path []*pb.PathElem) fact.TableSet {
	var names []string
	for _, element := range path {
		if len(concrete(element.GetKey())) > 0 {
			return 0
		}
		names = append(names, element.GetName())
	}
	return covers(names)
}
