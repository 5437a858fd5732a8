// Package document reads YAML and JSON into one shape. Every scalar stays the text that was typed, so that
// a port written 010, 1.10 or no is not made a number or a boolean, and every node knows its line.
package document

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/message"
)

// maxDepth bounds nesting, which costs stack.
const maxDepth = 32

// Kind is the shape of a node.
type Kind int

// The shapes. A null is an empty scalar.
const (
	Scalar Kind = iota
	List
	Map
)

// Node is a value. Get and String accept nil, which is an absent value.
type Node struct {
	Kind Kind
	Line int
	Text string
	// Null marks a scalar that was left out, or written as null or ~.
	Null bool
	// Decorated marks a scalar that was typed with a !tag or an &anchor before it, which Text does not hold.
	Decorated bool
	// Items are a list's items, or a map's values in the order of its Keys.
	Items   []*Node
	Keys    []string
	keyLine int
}

// KeyLine is the line of the key that a value stands under. A list or a map often starts a line below its key.
func (n *Node) KeyLine() int { return cmp.Or(n.keyLine, n.Line) }

// Get follows a path of keys.
func (n *Node) Get(path ...string) *Node {
	if n == nil || len(path) == 0 {
		return n
	}
	for i, key := range n.Keys {
		if key == path[0] {
			return n.Items[i].Get(path[1:]...)
		}
	}
	return nil
}

// String is the text of a scalar, else "".
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Visit takes the top of a document piece by piece, so that a long list is never held whole: once for each
// item of a list, and once for any other value. The key is "" where the document is itself a list.
type Visit func(key string, node *Node, isItem bool)

// Error is a fault in a document. Its Cause may quote a key or the name of an alias, and never a value.
type Error struct {
	Line  int
	Cause message.Text
}

func (e *Error) Error() string { return e.Cause.String() }

func tooDeep(line int) error {
	return &Error{line, message.New("document.too-deep", "depth", maxDepth)}
}

func keyTwice(line int, key string) error {
	return &Error{line, message.New("document.key-twice", "key", key)}
}
