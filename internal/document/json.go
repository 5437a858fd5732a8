package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/railcheck/railcheck/internal/message"
)

type jsonReader struct {
	*json.Decoder
	data          []byte
	line, counted int
}

// VisitJSON visits a document.
func VisitJSON(data []byte, visit Visit) error {
	r := &jsonReader{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	r.UseNumber()
	_, err := r.value(0, "", visit)
	if err == nil && len(bytes.TrimSpace(data[r.InputOffset():])) > 0 {
		err = &Error{r.lineNow(), message.New("document.several-documents")}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{r.lineNow(), message.New("document.cut-short")}
	}
	if _, ours := errors.AsType[*Error](err); err != nil && !ours {
		return &Error{r.lineNow(), message.New("document.syntax", "format", "JSON", "cause", err)}
	}
	return err
}

func (r *jsonReader) lineNow() int {
	offset := int(r.InputOffset())
	r.line += bytes.Count(r.data[r.counted:offset], []byte("\n"))
	r.counted = offset
	return r.line
}

// value reads one value. Where visit is set, the value is at the top and is handed over instead of kept.
func (r *jsonReader) value(depth int, key string, visit Visit) (*Node, error) {
	token, err := r.Token()
	if err != nil {
		return nil, err
	}
	node := &Node{Line: r.lineNow()}
	switch t := token.(type) {
	case nil:
		node.Null = true
	case string:
		node.Text = t
	case json.Delim:
		if depth > maxDepth {
			return nil, tooDeep(node.Line)
		}
		if t == '[' {
			return node, r.list(node, depth, key, visit)
		}
		if depth == 0 {
			return node, r.object(node, depth, visit)
		}
		err = r.object(node, depth, nil)
	default:
		node.Text = fmt.Sprint(t)
	}
	if visit != nil && err == nil {
		visit(key, node, false)
	}
	return node, err
}

func (r *jsonReader) list(node *Node, depth int, key string, visit Visit) error {
	node.Kind = List
	for r.More() {
		item, err := r.value(depth+1, "", nil)
		switch {
		case err != nil:
			return err
		case visit != nil:
			visit(key, item, true)
		default:
			node.Items = append(node.Items, item)
		}
	}
	_, err := r.Token()
	return err
}

func (r *jsonReader) object(node *Node, depth int, visit Visit) error {
	node.Kind = Map
	seen := map[string]bool{}
	for r.More() {
		token, err := r.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder gives nothing else here
		if seen[key] {
			return keyTwice(r.lineNow(), key)
		}
		seen[key] = true
		item, err := r.value(depth+1, key, visit)
		if err != nil {
			return err
		}
		node.Keys = append(node.Keys, key)
		node.Items = append(node.Items, item)
	}
	_, err := r.Token()
	return err
}
