package cli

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

// Node is an XML element or a JSON member. The items of a JSON array are so many members of one name, which makes
// a switch's JSON and XML one tree, and a list of one row the same as a lone row. A nil node is absent.
type Node struct {
	Name, Value string
	Children    []*Node
	// Open marks a node whose end was never seen.
	Open bool
}

// TreeStart is where JSON or XML starts, or -1. An echo of the command, or a warning, may come first.
func TreeStart(text string) int {
	const mostLinesToTry = 3
	at, tried := 0, 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if opensTree(trimmed) {
			return at
		}
		at += len(line)
		if trimmed != "" {
			tried++
		}
		if tried == mostLinesToTry {
			break
		}
	}
	return -1
}

func opensTree(line string) bool {
	if line == "{" || line == "[" || fact.StartsWithAny(line, `{"`, `{ `, `[{`, `[ {`, "<?xml", "<rpc-reply", "<nf:") {
		return true
	}
	// Junos names its elements "...-information". So does a Comware prompt with its command: "<leaf01>display lldp
	// neighbor-information".
	return strings.HasPrefix(line, "<") && strings.Contains(line, "-info") && !strings.Contains(line, ">dis")
}

// readTree reads all the documents of a text as far as they are sound, and reports whether one stops midway.
func readTree(text string) (root *Node, cut bool) {
	root = &Node{}
	text = strings.TrimSpace(text[max(TreeStart(text), 0):])
	if strings.HasPrefix(text, "<") {
		return root, readXML(root, text)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for decoder.More() {
		rest := strings.TrimSpace(text[decoder.InputOffset():])
		if !fact.StartsWithAny(rest, "{", "[") || strings.HasPrefix(rest, "{master") {
			break // a prompt
		}
		if !readJSON(decoder, root, "", 0) {
			return root, true
		}
	}
	return root, false
}

func (n *Node) add(name string) *Node {
	child := &Node{Name: name, Open: true}
	n.Children = append(n.Children, child)
	return child
}

func readJSON(decoder *json.Decoder, parent *Node, name string, depth int) (whole bool) {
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
				name, whole = key.(string)
				if !whole {
					return false
				}
			}
			if !readJSON(decoder, parent, name, depth+1) {
				return false
			}
		}
		_, err = decoder.Token()
		if token == '{' {
			parent.Open = err != nil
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
		parent.Value = value
	} else {
		*parent.add(name) = Node{Name: name, Value: value}
	}
	return true
}

func readXML(root *Node, text string) (cut bool) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// Descriptions come with bare ampersands, and NX-OS declares an encoding that the text has long since left.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	path := []*Node{root}
	for {
		token, err := decoder.RawToken()
		if err != nil || len(path) > deepest {
			return len(path) > 1 || len(root.Children) == 0
		}
		at := path[len(path)-1]
		switch token := token.(type) {
		case xml.StartElement:
			path = append(path, at.add(token.Name.Local))
		case xml.EndElement:
			if at == root || at.Name != token.Name.Local {
				return true
			}
			at.Open, path = false, path[:len(path)-1]
		case xml.CharData:
			if at.Value == "" && len(at.Children) == 0 {
				at.Value = strings.TrimSpace(string(token))
			}
		}
	}
}

// At is the first node at a path such as "fec/correctedCodewords".
func (n *Node) At(path string) *Node {
	for name := range strings.SplitSeq(path, "/") {
		parent := n
		n = nil
		for _, child := range parent.Members() {
			if child.Name == name {
				n = child
				break
			}
		}
	}
	return n
}

// Members is the children that are whole.
func (n *Node) Members() []*Node {
	if n == nil {
		return nil
	}
	if last := len(n.Children) - 1; last >= 0 && n.Children[last].Open {
		return n.Children[:last]
	}
	return n.Children
}

// All is the nodes of a name at any depth, whole or not.
func (n *Node) All(name string) []*Node { return n.walk(name, nil) }

func (n *Node) walk(name string, found []*Node) []*Node {
	if n == nil {
		return found
	}
	for _, child := range n.Children {
		if child.Name == name {
			found = append(found, child)
		} else {
			found = child.walk(name, found)
		}
	}
	return found
}

// Find is the first node of a name at any depth, whole or not. Searching at any depth looks through every envelope.
func (n *Node) Find(name string) *Node {
	if found := n.All(name); len(found) > 0 {
		return found[0]
	}
	return nil
}

// Each is the whole nodes of a name at any depth.
func (n *Node) Each(name string) []*Node { return (&Node{Children: n.All(name)}).Members() }

// Text is the value at the first of the paths that has one.
func (n *Node) Text(paths ...string) string {
	for _, path := range paths {
		if leaf := n.At(path); leaf != nil && leaf.Value != "" {
			return strings.Clone(strings.TrimSpace(leaf.Value))
		}
	}
	return ""
}

// FirstValue is the first value of a name at any depth.
func (n *Node) FirstValue(name string) string {
	if found := n.Each(name); len(found) > 0 {
		return fact.Text(found[0].Value)
	}
	return ""
}

// Count reads the counter at the first of the paths that has a value.
func (n *Node) Count(paths ...string) snapshot.Counter { return fact.Count(n.Text(paths...)) }

// complaint is the error that a reply carries in its own markup.
func (n *Node) complaint() string {
	for _, name := range []string{"rpc-error", "error"} {
		for _, fault := range n.Each(name) {
			if text := fault.Text("error-message", "message"); text != "" && fault.Text("error-severity") != "warning" {
				return text
			}
		}
	}
	return ""
}
