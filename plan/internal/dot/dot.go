// Package dot reads the nodes and edges of a Graphviz file. Unlike the parsers of Graphviz and gonum it
// gives each statement's line, which a cable must remember, and it holds only one statement at a time.
package dot

import (
	"maps"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
)

// End is a node with one of its ports.
type End struct{ Node, Port string }

// Statement declares a node, which has one end, or a chain of edges.
type Statement struct {
	Line  int
	Ends  []End
	Attrs map[string]string
}

// Is reports whether a text opens as a graph.
func Is(text string) bool { return newParser(text).opening() }

type parser struct {
	lexer
	// defaults holds the "node" and "edge" attributes of each open pair of braces.
	defaults []map[string]map[string]string
}

func newParser(text string) *parser {
	p := &parser{lexer: lexer{rest: text, line: 1}}
	p.next()
	return p
}

func (p *parser) opening() bool {
	p.keyword("strict")
	if !p.keyword("graph") && !p.keyword("digraph") {
		return false
	}
	if p.token.kind == name {
		p.next()
	}
	return p.token.kind == '{'
}

func (p *parser) keyword(word string) bool {
	return !p.token.quoted && strings.EqualFold(p.token.text, word) && p.accept(name)
}

func (p *parser) accept(kind byte) bool {
	if p.token.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) unexpected() error {
	if p.token.kind == end {
		return &document.Error{Line: p.token.line, Cause: message.New("document.cut-short")}
	}
	return &document.Error{Line: p.token.line, Cause: message.New("plan.dot-unexpected", "text", p.token.text)}
}

// Read calls each for every statement.
func Read(text string, each func(Statement)) error {
	p := newParser(text)
	for p.token.kind != end {
		if !p.opening() {
			return p.unexpected()
		}
		for open := true; open; open = len(p.defaults) > 0 {
			if err := p.statement(each); err != nil {
				return err
			}
		}
		p.accept(';')
	}
	return nil
}

func (p *parser) statement(each func(Statement)) error {
	const maxDepth = 64
	line, depth := p.token.line, len(p.defaults)
	switch {
	case depth < maxDepth && p.accept('{'):
		scope := map[string]map[string]string{}
		if depth > 0 {
			maps.Copy(scope, p.defaults[depth-1])
		}
		p.defaults = append(p.defaults, scope)
		return nil
	case p.accept('}'):
		p.defaults = p.defaults[:depth-1]
		return nil
	case p.accept(';'), p.accept(','):
		return nil
	case p.keyword("subgraph"):
		p.accept(name)
		return nil
	}
	scope := p.defaults[depth-1]
	for _, kind := range []string{"graph", "node", "edge"} {
		if p.keyword(kind) {
			attrs, err := p.attributes(scope[kind])
			scope[kind] = attrs
			return err
		}
	}
	ends, err := p.ends()
	if err != nil {
		return err
	}
	if len(ends) == 1 && p.accept('=') {
		if !p.accept(name) {
			return p.unexpected()
		}
		return nil
	}
	inherited := scope["edge"]
	if len(ends) == 1 {
		inherited = scope["node"]
	}
	attrs, err := p.attributes(inherited)
	if err == nil {
		each(Statement{line, ends, attrs})
	}
	return err
}

// ends reads "node", or a chain such as "node:port -- node:port".
func (p *parser) ends() ([]End, error) {
	var ends []End
	var parts []string
	for {
		parts = append(parts, p.token.text)
		if !p.accept(name) {
			return nil, p.unexpected()
		}
		if p.accept(':') {
			continue
		}
		ends = append(ends, End{parts[0], strings.Join(parts[1:], ":")})
		if !p.accept(edge) {
			return ends, nil
		}
		parts = parts[:0]
	}
}

func (p *parser) attributes(inherited map[string]string) (map[string]string, error) {
	const most = 256
	if p.token.kind != '[' {
		return inherited, nil
	}
	attrs := map[string]string{}
	maps.Copy(attrs, inherited)
	for p.accept('[') {
		for !p.accept(']') {
			key := p.token.text
			if len(attrs) > most || !p.accept(name) {
				return nil, p.unexpected()
			}
			if p.accept('=') {
				attrs[key] = p.token.text
				if !p.accept(name) {
					return nil, p.unexpected()
				}
			}
			if !p.accept(',') {
				p.accept(';')
			}
		}
	}
	return attrs, nil
}

// Quote writes a name so that Read and Graphviz take it as text.
func Quote(s string) string {
	if strings.ContainsAny(s, `\"`) {
		s = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s)
	}
	return `"` + s + `"`
}
