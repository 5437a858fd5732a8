package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
)

// planFormat names the version of our YAML and JSON.
const planFormat = "railcheck-plan/1"

var (
	looksLikeJSON = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[{\]])`)
	looksLikeYAML = regexp.MustCompile(`(?im)` +
		`^ *\{?["']?(links|devices|topology)["']? *:[\s\p{Zs}]*([\[{#&-]|$)` + // a key of ours or of containerlab
		`|^ *\{?["']?format["']? *: +["']?railcheck-` + // our version
		`|^ *- +\{?["']?[az]_device["']? *: `) // a bare list of links
)

// documentReader reads our own YAML and JSON, which are strict.
type documentReader struct {
	*loader
	path             string
	format, topology *document.Node // the values of those two keys
	hasLinks         bool
	fault            *fault // the first
}

func (l *loader) readDocument(path string, data []byte, parse func([]byte, document.Visit) error) error {
	r := &documentReader{loader: l, path: path}
	err := parse(data, r.visit)
	version := r.format.String()
	// The version is judged first: the new keys of a newer file are not the user's mistake.
	switch {
	case version != "" && version != "1" && version != planFormat:
		cause := message.New("plan.other-format", "found", version, "want", planFormat)
		return &fault{source: r.sourceOf(r.format), cause: cause, notAPlan: !strings.Contains(version, "plan")}
	case err != nil:
		return err
	case r.topology != nil && !r.hasLinks:
		l.readContainerlab(path, r.topology)
	case r.fault != nil:
		r.fault.notAPlan = !r.hasLinks && version == ""
		return r.fault
	}
	return nil
}

func (r *documentReader) visit(key string, node *document.Node, isItem bool) {
	isLinks := key == "links"
	if key == "" { // the whole document is a list, and its first link shows of what
		isLinks = r.hasLinks || node.Get("a_device") != nil || node.Get("a") != nil
	}
	r.hasLinks = r.hasLinks || isLinks || strings.EqualFold(key, "links")
	isEmpty := node.Kind == document.Scalar && node.Text == ""
	switch {
	case key == "format":
		r.format = node
	case key == "topology":
		r.topology = node
	case key == "$schema", r.fault != nil, r.full():
	case !isLinks && key != "devices":
		r.fail(node, message.New("document.unknown-key", "key", key, "known", []string{"format", "devices", "links"}))
	case isItem && isLinks:
		r.readLink(node)
	case isItem:
		r.readDevice(node)
	case !isEmpty:
		r.fail(node, message.New("document.not-list", "key", key))
	}
}

func (r *documentReader) sourceOf(node *document.Node) Source {
	return Source{File: r.path, Row: node.Line}
}

func (r *documentReader) fail(node *document.Node, cause Text) {
	if r.fault == nil {
		r.fault = &fault{source: r.sourceOf(node), cause: cause}
	}
}

// pairs calls each for every key of a map. It fails on a key for which each returns false, and lists the known ones.
func (r *documentReader) pairs(node *document.Node, known func() []string, each func(key string, value *document.Node) bool) {
	if node.Kind != document.Map && (node.Kind == document.List || node.Text != "") {
		r.fail(node, message.New("document.not-map"))
	}
	for i, key := range node.Keys {
		if !each(key, node.Items[i]) {
			r.fail(node.Items[i], message.New("document.unknown-key", "key", key, "known", known()))
		}
	}
}

func (r *documentReader) text(key string, node *document.Node) string {
	if node.Kind != document.Scalar {
		r.fail(node, message.New("document.not-scalar", "key", key))
	}
	return sheet.Trim(node.Text)
}

// setKey sets the field that a key names, and reports whether there is one.
func setKey[T any](r *documentReader, fields []field[T], target *T, key string, node *document.Node) bool {
	f := fieldNamed(fields, key)
	if f == nil {
		return false
	}
	text := r.text(key, node)
	if text == "" {
		return true
	}
	understood := f.set(target, r.keep(text)) || f.set(target, sheet.Narrow(text))
	if !understood {
		r.fail(node, message.New("plan.bad-key-value", "key", key, "value", text))
	}
	return true
}

func keysOf[T any](fields []field[T], own ...string) func() []string {
	return func() []string {
		keys := slices.Clone(own)
		for _, f := range fields {
			keys = append(keys, f.name)
		}
		return keys
	}
}

func (r *documentReader) readExtra(extra *map[string]string, node *document.Node) {
	r.pairs(node, nil, func(key string, value *document.Node) bool {
		switch text := r.text(key, value); {
		case text == "":
		case r.headings.IsSecret(key):
			r.noteSecret(key, r.sourceOf(value))
		default:
			r.keepExtra(extra, r.keep(key), text)
		}
		return true
	})
}

func (r *documentReader) readDevice(node *document.Node) {
	var given Device
	r.pairs(node, keysOf(r.deviceFields, "name", "extra"), func(key string, value *document.Node) bool {
		switch key {
		case "name":
			given.Name = sheet.Narrow(r.text(key, value))
		case "extra":
			r.readExtra(&given.Extra, value)
		default:
			return setKey(r, r.deviceFields, &given, key, value)
		}
		return true
	})
	if given.Name == "" {
		r.fail(node, message.New("plan.no-name"))
		return
	}
	r.merge(&given, r.sourceOf(node))
}

// readLink takes an end as a map under "a", or as the columns of a sheet, such as "a_device".
func (r *documentReader) readLink(node *document.Node) {
	link := Link{Source: r.sourceOf(node)}
	var devices [2]Device
	endKey := func(side int, key string, value *document.Node) bool {
		end := link.end(side)
		switch key {
		case "device":
			end.Device = r.text(key, value)
		case "port":
			end.Port = r.text(key, value)
		default:
			return setKey(r, r.endFields, end, key, value) || setKey(r, r.deviceFields, &devices[side], key, value)
		}
		return true
	}
	r.pairs(node, keysOf(r.linkFields, "a", "z", "extra"), func(key string, value *document.Node) bool {
		prefix, rest, flat := strings.Cut(key, "_")
		side := slices.Index(sides[:], prefix)
		switch {
		case side >= 0 && flat:
			return endKey(side, rest, value)
		case side >= 0:
			r.pairs(value, keysOf(r.endFields, "device", "port"), func(key string, value *document.Node) bool {
				return endKey(side, key, value)
			})
		case key == "extra":
			r.readExtra(&link.Extra, value)
		default:
			return setKey(r, r.linkFields, &link, key, value)
		}
		return true
	})
	for _, added := range r.add(&link) {
		for side := range sides {
			devices[side].Name = added.end(side).Device
			r.merge(&devices[side], link.Source)
		}
	}
}
