package switchos

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// deepest bounds recursion. No switch nests half as far.
const deepest = 64

// node is an XML element or a JSON member. The items of a JSON array are so many members of one name, which makes
// a switch's JSON and XML one tree, and a list of one row the same as a lone row. A nil node is absent.
type node struct {
	name, value string
	children    []*node
	// open marks a node whose end was never seen.
	open bool
}

// treeStart is where JSON or XML starts, or -1. An echo of the command, or a warning, may come first.
func treeStart(text string) int {
	at, looked := 0, 0
	for line := range strings.Lines(text) {
		start := strings.TrimSpace(line)
		if start == "{" || start == "[" || fact.StartsWithAny(start, `{"`, `{ `, `[{`, `[ {`, "<?xml", "<rpc-reply", "<nf:") ||
			strings.HasPrefix(start, "<") && strings.Contains(start, "-info") && !strings.Contains(start, ">dis") {
			return at
		}
		if at += len(line); start != "" {
			if looked++; looked == 3 {
				break
			}
		}
	}
	return -1
}

// readTree reads all the documents of a text as far as they are sound, and reports whether one stops midway.
func readTree(text string) (root *node, cut bool) {
	root = &node{}
	text = strings.TrimSpace(text[max(treeStart(text), 0):])
	if strings.HasPrefix(text, "<") {
		return root, readXML(root, text)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for decoder.More() {
		if rest := strings.TrimSpace(text[decoder.InputOffset():]); !fact.StartsWithAny(rest, "{", "[") || strings.HasPrefix(rest, "{master") {
			break // a prompt
		}
		if !readJSON(decoder, root, "", 0) {
			return root, true
		}
	}
	return root, false
}

func (n *node) add(name string) *node {
	child := &node{name: name, open: true}
	n.children = append(n.children, child)
	return child
}

func readJSON(decoder *json.Decoder, parent *node, name string, depth int) (whole bool) {
	token, err := decoder.Token()
	if err != nil || depth > deepest {
		return false
	}
	value := ""
	switch token := token.(type) {
	case json.Delim:
		if token == '{' {
			parent = parent.add(name)
		}
		for decoder.More() {
			if token == '{' {
				key, _ := decoder.Token()
				if name, whole = key.(string); !whole {
					return false
				}
			}
			if !readJSON(decoder, parent, name, depth+1) {
				return false
			}
		}
		_, err = decoder.Token()
		if token == '{' {
			parent.open = err != nil
		}
		return err == nil
	case string:
		value = token
	case json.Number:
		// Nothing but the next byte shows that a number is whole.
		if n, _ := decoder.Buffered().Read(make([]byte, 1)); n == 0 {
			return false
		}
		value = token.String()
	case bool:
		value = strconv.FormatBool(token)
	}
	if name == "data" { // Junos wraps every value
		parent.value = value
	} else {
		*parent.add(name) = node{name: name, value: value}
	}
	return true
}

func readXML(root *node, text string) (cut bool) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// Descriptions come with bare ampersands, and NX-OS declares an encoding that the text has long since left.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	path := []*node{root}
	for {
		token, err := decoder.RawToken()
		if err != nil || len(path) > deepest {
			return len(path) > 1 || len(root.children) == 0
		}
		at := path[len(path)-1]
		switch token := token.(type) {
		case xml.StartElement:
			path = append(path, at.add(token.Name.Local))
		case xml.EndElement:
			if at == root || at.name != token.Name.Local {
				return true
			}
			at.open, path = false, path[:len(path)-1]
		case xml.CharData:
			if at.value == "" && len(at.children) == 0 {
				at.value = strings.TrimSpace(string(token))
			}
		}
	}
}

// at is the first node at a path such as "fec/correctedCodewords".
func (n *node) at(path string) *node {
	for name := range strings.SplitSeq(path, "/") {
		parent := n
		n = nil
		for _, child := range parent.members() {
			if child.name == name {
				n = child
				break
			}
		}
	}
	return n
}

// members is the children that are whole.
func (n *node) members() []*node {
	if n == nil {
		return nil
	}
	if last := len(n.children) - 1; last >= 0 && n.children[last].open {
		return n.children[:last]
	}
	return n.children
}

func (n *node) walk(name string, found []*node) []*node {
	if n == nil {
		return found
	}
	for _, child := range n.children {
		if child.name == name {
			found = append(found, child)
		} else {
			found = child.walk(name, found)
		}
	}
	return found
}

// find is the first node of a name at any depth, whole or not. Searching at any depth looks through every envelope.
func (n *node) find(name string) *node {
	if found := n.walk(name, nil); len(found) > 0 {
		return found[0]
	}
	return nil
}

// each is the whole nodes of a name at any depth.
func (n *node) each(name string) []*node { return (&node{children: n.walk(name, nil)}).members() }

// text is the value at the first of the paths that has one.
func (n *node) text(paths ...string) string {
	for _, path := range paths {
		if leaf := n.at(path); leaf != nil && leaf.value != "" {
			return strings.Clone(strings.TrimSpace(leaf.value))
		}
	}
	return ""
}

// any is the first value of a name at any depth.
func (n *node) any(name string) string {
	if found := n.each(name); len(found) > 0 {
		return fact.Text(found[0].value)
	}
	return ""
}

func (n *node) count(paths ...string) snapshot.Counter { return fact.Count(n.text(paths...)) }

// complaint is the error that a reply carries in its own markup.
func (n *node) complaint() string {
	for _, name := range []string{"rpc-error", "error"} {
		for _, fault := range n.each(name) {
			if text := fault.text("error-message", "message"); text != "" && fault.text("error-severity") != "warning" {
				return text
			}
		}
	}
	return ""
}
