package tree

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	// pieceBytes is the size at which a list is cut: the parser takes over a hundred times its input in memory.
	pieceBytes = 64 << 10
	// maxPieceBytes bounds what cannot be cut.
	maxPieceBytes = 8 << 20
	// maxKeys bounds one mapping, for the parser's time grows with the square of its keys.
	maxKeys = 30_000
	// maxAliasedNodes bounds what aliases may multiply a document to.
	maxAliasedNodes = 20_000_000
)

type yamlReader struct {
	anchors       map[string]*Node
	sizes         map[*Node]int
	nodes         int
	aliased       int
	linesBefore   int
	seen          map[string]bool
	continuesList bool
}

// YAML visits a document.
func YAML(data []byte, visit Visit) (err error) {
	r := &yamlReader{anchors: map[string]*Node{}, sizes: map[*Node]int{}, seen: map[string]bool{}}
	defer func() {
		if cause := recover(); cause != nil { // the parser has been known to panic on broken input
			err = &Error{r.linesBefore + 1, message.New("plan.syntax", "format", "YAML", "cause", fmt.Sprint(cause))}
		}
	}()
	// A long list under a top-level key is parsed in pieces, each with that key's line put before it again.
	var piece strings.Builder
	head, itemStart, number := "", "", 0
	for line := range strings.Lines(string(data)) {
		number++
		line = strings.ReplaceAll(line, ":\u00a0", ": ") // as pasted from a web page
		content := strings.TrimSpace(line)
		switch {
		case content == "" || content[0] == '#':
		case line[0] != ' ' && line[0] != '-':
			head, itemStart = "", ""
			if strings.HasSuffix(content, ":") {
				head = line
			}
		case head != "" && itemStart == "":
			if itemStart = line[:strings.Index(line, content)] + "- "; !strings.HasPrefix(line, itemStart) {
				head, itemStart = "", ""
			}
		case head != "" && piece.Len() > pieceBytes && strings.HasPrefix(line, itemStart):
			if err := r.piece(piece.String(), visit); err != nil {
				return err
			}
			piece.Reset()
			piece.WriteString(head)
			r.linesBefore, r.continuesList = number-2, true
		}
		if piece.WriteString(line); piece.Len() > maxPieceBytes {
			return &Error{number, message.New("plan.yaml-too-large", "limit", maxPieceBytes>>20)}
		}
	}
	return r.piece(piece.String(), visit)
}

func (r *yamlReader) piece(text string, visit Visit) error {
	top, err := r.parse(text)
	if err != nil || top == nil {
		return err
	}
	hand := func(key string, node *Node) {
		if node.Kind != List {
			visit(key, node, false)
			return
		}
		for _, item := range node.Items {
			visit(key, item, true)
		}
	}
	if top.Kind != Map {
		hand("", top)
	}
	for i, key := range top.Keys {
		if r.seen[key] && (i > 0 || !r.continuesList) {
			return keyTwice(top.Items[i].Line, key)
		}
		r.seen[key] = true
		hand(key, top.Items[i])
	}
	return nil
}

func (r *yamlReader) parse(text string) (*Node, error) {
	tokens, depth, dashes := lexer.Tokenize(text), 0, 0
	for _, t := range tokens {
		dashes++
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth = max(0, depth-1)
		case token.SequenceEntryType, token.MappingKeyType, token.TagType:
		default:
			dashes = 0
		}
		if depth > maxDepth || dashes > 1<<12 {
			return nil, tooDeep(r.linesBefore + t.Position.Line)
		}
	}
	if line := crowdedAt(tokens); line > 0 {
		return nil, &Error{r.linesBefore + line, message.New("plan.too-many-keys", "limit", maxKeys)}
	}
	file, err := parser.Parse(tokens, 0)
	if bad, ok := errors.AsType[yaml.Error](err); ok && bad.GetToken() != nil {
		return nil, &Error{r.linesBefore + bad.GetToken().Position.Line, message.New("plan.syntax", "format", "YAML", "cause", bad.GetMessage())}
	} else if err != nil {
		return nil, &Error{0, message.New("plan.syntax", "format", "YAML", "cause", err)}
	}
	docs := slices.DeleteFunc(file.Docs, func(doc *ast.DocumentNode) bool {
		return doc.Body == nil || doc.Body.Type() == ast.DirectiveType
	})
	switch len(docs) {
	case 0:
		return nil, nil
	case 1:
		return r.node(docs[0].Body, 0)
	}
	return nil, &Error{r.linesBefore + docs[1].Body.GetToken().Position.Line, message.New("plan.several-documents")}
}

// crowdedAt is the line at which a block mapping passes maxKeys, or 0.
func crowdedAt(tokens token.Tokens) int {
	type mapping struct{ column, keys int }
	var open []mapping
	line := 0
	for _, t := range tokens {
		isKey := t.Type == token.MappingValueType && t.Prev != nil && t.Position.Line != line
		if isKey {
			t, line = t.Prev, t.Position.Line
		} else if t.Type != token.SequenceEntryType {
			continue
		}
		for len(open) > 0 && open[len(open)-1].column > t.Position.Column {
			open = open[:len(open)-1]
		}
		if !isKey {
			continue
		}
		if len(open) == 0 || open[len(open)-1].column < t.Position.Column {
			open = append(open, mapping{column: t.Position.Column})
		}
		if open[len(open)-1].keys++; open[len(open)-1].keys > maxKeys {
			return line
		}
	}
	return 0
}

func (r *yamlReader) node(from ast.Node, depth int) (*Node, error) {
	node := &Node{Line: r.linesBefore + from.GetToken().Position.Line}
	if r.nodes++; depth > maxDepth {
		return nil, tooDeep(node.Line)
	}
	switch n := from.(type) {
	case *ast.NullNode:
	case *ast.LiteralNode:
		node.Text = n.Value.Value
	case *ast.TagNode:
		return r.node(n.Value, depth+1)
	case *ast.MappingKeyNode:
		return r.node(n.Value, depth+1)
	case *ast.AnchorNode:
		before := r.nodes
		value, err := r.node(n.Value, depth+1)
		r.anchors[n.Name.GetToken().Value], r.sizes[value] = value, r.nodes-before
		return value, err
	case *ast.AliasNode:
		name := n.Value.GetToken().Value
		value := r.anchors[name]
		r.nodes, r.aliased = r.nodes+r.sizes[value], r.aliased+r.sizes[value]
		if value == nil || r.aliased > maxAliasedNodes {
			return nil, &Error{node.Line, message.New("plan.bad-alias", "name", name)}
		}
		return value, nil
	case *ast.SequenceNode:
		node.Kind = List
		for _, value := range n.Values {
			item, err := r.node(value, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
	case ast.MapNode:
		return node, r.mapping(node, n.MapRange(), depth)
	default:
		node.Text = from.GetToken().Value
	}
	return node, nil
}

func (r *yamlReader) mapping(node *Node, pairs *ast.MapNodeIter, depth int) error {
	node.Kind = Map
	var merged []*Node
	for pairs.Next() {
		key, err := r.node(pairs.Key(), depth+1)
		if err != nil {
			return err
		}
		value, err := r.node(pairs.Value(), depth+1)
		switch {
		case err != nil:
			return err
		case !pairs.Key().IsMergeKey():
			node.Keys, node.Items = append(node.Keys, key.Text), append(node.Items, value)
		case value.Kind == List:
			merged = append(merged, value.Items...)
		default:
			merged = append(merged, value)
		}
	}
	if merged == nil {
		return nil
	}
	own := map[string]bool{}
	for _, key := range node.Keys {
		own[key] = true
	}
	for _, other := range merged {
		for i, key := range other.Keys {
			if !own[key] {
				own[key], node.Keys, node.Items = true, append(node.Keys, key), append(node.Items, other.Items[i])
			}
		}
	}
	return nil
}
