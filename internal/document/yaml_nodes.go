package document

import (
	"go.yaml.in/yaml/v3"

	"github.com/railcheck/railcheck/internal/message"
)

// converter turns the parser's nodes into ours. It resolves aliases and the merge key "<<".
type converter struct {
	anchors map[*yaml.Node]anchor
	// addedLines counts the lines that the parser has seen and the file does not have.
	addedLines int
	// nodes counts every value so far, and aliased those of them that aliases have added.
	nodes, aliased, maxAliased int
}

// anchor is a value that aliases may repeat, with the number of values in it.
type anchor struct {
	node *Node
	size int
}

func (c *converter) node(from *yaml.Node, depth int) (*Node, error) {
	node := &Node{Line: from.Line - c.addedLines}
	if depth > maxDepth {
		return nil, tooDeep(node.Line)
	}
	before := c.nodes
	c.nodes++
	var err error
	switch from.Kind {
	case yaml.AliasNode:
		return c.alias(from, node.Line)
	case yaml.SequenceNode:
		err = c.list(node, from, depth)
	case yaml.MappingNode:
		err = c.mapping(node, from, depth)
	default:
		node.Null = from.Tag == "!!null"
		node.Decorated = from.Style&yaml.TaggedStyle != 0 || from.Anchor != ""
		if !node.Null {
			node.Text = from.Value
		}
	}
	if from.Anchor != "" {
		c.anchors[from] = anchor{node, c.nodes - before}
	}
	return node, err
}

func (c *converter) alias(from *yaml.Node, line int) (*Node, error) {
	target, found := c.anchors[from.Alias] // not found for an alias inside its own anchor
	c.nodes += target.size
	c.aliased += target.size
	if !found || c.aliased > c.maxAliased {
		return nil, &Error{line, message.New("document.bad-alias", "name", from.Value, "limit", c.maxAliased)}
	}
	return target.node, nil
}

func (c *converter) list(node *Node, from *yaml.Node, depth int) error {
	node.Kind = List
	node.Items = make([]*Node, len(from.Content))
	for i, value := range from.Content {
		item, err := c.node(value, depth+1)
		if err != nil {
			return err
		}
		node.Items[i] = item
	}
	return nil
}

func (c *converter) mapping(node *Node, from *yaml.Node, depth int) error {
	node.Kind = Map
	seen := map[string]bool{}
	add := func(key string, value *Node) {
		seen[key] = true
		node.Keys = append(node.Keys, key)
		node.Items = append(node.Items, value)
	}
	var merged []*Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, err := c.node(from.Content[i], depth+1)
		if err != nil {
			return err
		}
		value, err := c.node(from.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		if from.Content[i+1].Kind != yaml.AliasNode {
			value.keyLine = key.Line
		}
		isMerge := from.Content[i].Tag == "!!merge"
		switch {
		case isMerge && value.Kind == List:
			merged = append(merged, value.Items...)
		case isMerge:
			merged = append(merged, value)
		case seen[key.Text]:
			return keyTwice(key.Line, key.Text)
		default:
			add(key.Text, value)
		}
	}
	for _, other := range merged {
		for i, key := range other.Keys {
			if !seen[key] {
				add(key, other.Items[i])
			}
		}
	}
	return nil
}
