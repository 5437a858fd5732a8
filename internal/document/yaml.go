package document

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/railcheck/railcheck/internal/message"
)

// The limits on the values that aliases may add to a document that is visited, and to one that is kept whole.
const (
	maxAliasedVisited = 20_000_000
	maxAliasedKept    = 1_000_000
)

// maxMarks bounds the lines and values that are parsed at one time.
const maxMarks = 1_000_000

// ReadYAML reads a whole document. An empty one gives a node that is Null. Every error is an *Error.
func ReadYAML(data []byte) (*Node, error) {
	top := &Node{Line: 1, Null: true}
	err := readPieces([]piece{{text: tidy(data)}}, maxAliasedKept, func(node *Node, _ bool) error {
		top = node
		return nil
	})
	if err != nil {
		return nil, err
	}
	return top, nil
}

// VisitYAML visits a document that may be too long to hold whole. Every error is an *Error.
func VisitYAML(data []byte, visit Visit) error {
	pieces, err := cutLists(tidy(data))
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	return readPieces(pieces, maxAliasedVisited, func(top *Node, continuesList bool) error {
		if top.Kind != Map {
			visitValue(visit, "", top)
		}
		for i, key := range top.Keys {
			isRepeatedHead := continuesList && i == 0
			if seen[key] && !isRepeatedHead {
				return keyTwice(top.Items[i].Line, key)
			}
			seen[key] = true
			visitValue(visit, key, top.Items[i])
		}
		return nil
	})
}

func visitValue(visit Visit, key string, node *Node) {
	if node.Kind != List {
		visit(key, node, false)
		return
	}
	for _, item := range node.Items {
		visit(key, item, true)
	}
}

// tidy mends what the parser would misread: the no-break space after a colon in text from a web page, and "%YAML 1.2".
func tidy(data []byte) []byte {
	for _, change := range [][2]string{{":\u00a0", ": "}, {"%YAML 1.2\n", "%YAML 1.1\n"}} {
		if bytes.Contains(data, []byte(change[0])) {
			data = bytes.ReplaceAll(data, []byte(change[0]), []byte(change[1]))
		}
	}
	return data
}

// readPieces gives the pieces to one parser as a stream of documents, so that an alias finds an anchor of an earlier piece.
func readPieces(pieces []piece, maxAliased int, each func(top *Node, continuesList bool) error) error {
	var stream []io.Reader
	for _, p := range pieces {
		if countMarks(p.text) > maxMarks {
			return &Error{p.linesBefore + 1, message.New("document.too-many-values", "limit", maxMarks)}
		}
		stream = append(stream, bytes.NewReader(p.head), bytes.NewReader(p.text))
	}
	parser := yaml.NewDecoder(io.MultiReader(stream...))
	c := converter{anchors: map[*yaml.Node]anchor{}, maxAliased: maxAliased}
	current, hasContent := 0, false
	for {
		var parsed yaml.Node
		err := parser.Decode(&parsed)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return syntaxError(err, pieces[current:])
		}
		continuesList := current+1 < len(pieces) && parsed.Line == pieces[current+1].linesBefore+c.addedLines+1
		if continuesList {
			current++
			c.addedLines += headLines
		}
		top, err := c.node(parsed.Content[0], 0)
		switch {
		case err != nil:
			return err
		case top.Null:
			continue
		case hasContent && !continuesList:
			return &Error{top.Line, message.New("document.several-documents")}
		}
		hasContent = true
		if err := each(top, continuesList); err != nil {
			return err
		}
	}
}

// countMarks estimates the values in a text. The parser takes some hundred bytes for each, and one of these marks stands before each.
func countMarks(text []byte) int {
	count := 0
	for _, mark := range []string{",", "[", "{", "- ", "? ", ": ", "\n"} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
}

var (
	errorPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
	anchorName  = regexp.MustCompile(`anchor '.*' `)
)

// syntaxError finds the line of a mistake, which is in the first or second of the pieces. The parser's message
// has no line, or the one where the enclosing list starts, so this looks for the shortest text that fails alike.
func syntaxError(err error, pieces []piece) error {
	problem := errorPrefix.ReplaceAllString(err.Error(), "")
	// To the parser, the password *x1 is an unknown anchor, whose name it quotes.
	cause := message.New("document.syntax", "format", "YAML", "cause", anchorName.ReplaceAllString(problem, "anchor "))
	if strings.HasPrefix(problem, "exceeded max depth") {
		cause = message.New("document.too-deep", "depth", maxDepth)
	}
	for _, p := range pieces[:min(2, len(pieces))] {
		whole := parseError(p.head, p.text)
		if errorPrefix.ReplaceAllString(whole, "") != problem {
			continue
		}
		end := sort.Search(len(p.text), func(at int) bool {
			restOfLine, _, _ := bytes.Cut(p.text[at:], newline)
			return parseError(p.head, p.text[:min(at+len(restOfLine)+1, len(p.text))]) == whole
		})
		return &Error{p.linesBefore + bytes.Count(p.text[:end], newline) + 1, cause}
	}
	return &Error{pieces[0].linesBefore + 1, cause}
}

// parseError is the parser's first complaint about a text, or "".
func parseError(head, text []byte) string {
	parser := yaml.NewDecoder(bytes.NewReader(slices.Concat(head, text)))
	for {
		err := parser.Decode(new(yaml.Node))
		if errors.Is(err, io.EOF) {
			return ""
		}
		if err != nil {
			return err.Error()
		}
	}
}
