// Package graphviz turns DOT into SVG. It is the only door to the library, whose one global
// WebAssembly module is not safe for goroutines.
package graphviz

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync"

	gv "github.com/goccy/go-graphviz"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Placed is the layout engine that draws nodes and edges at their pos attributes.
const Placed = "nop2"

// The fonts to name in DOT. Graphviz knows their widths.
const (
	Font     = "Helvetica"
	BoldFont = "Helvetica-Bold"
)

var (
	turn sync.Mutex
	// The context is kept, because the library never frees all of one.
	library = sync.OnceValues(func() (*gv.Graphviz, error) { return gv.New(context.Background()) })
)

// SVG draws a graph in which everything has its place. It writes nothing if drawing fails.
func SVG(w io.Writer, dot []byte) error {
	var picture bytes.Buffer
	if err := draw(&picture, dot); err != nil {
		return message.Error("graph.cannot-draw", "cause", err)
	}
	_, err := picture.WriteTo(w)
	return err
}

func draw(w io.Writer, dot []byte) error {
	turn.Lock()
	defer turn.Unlock()
	g, err := library()
	if err != nil {
		return err
	}
	graph, err := gv.ParseBytes(dot)
	if err != nil {
		return err
	}
	defer graph.Close()
	return g.SetLayout(Placed).Render(context.Background(), graph, gv.SVG, w)
}

// Quote makes a DOT string that shows the lines as they are, centred.
func Quote(lines ...string) string { return `"` + join(lines, `\n`) + `"` }

// QuoteLeft is like Quote, with the lines flush left.
func QuoteLeft(lines ...string) string { return `"` + join(lines, `\l`) + `\l"` }

// Graphviz expands backslash codes and HTML entities even in a quoted string.
var escapes = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`) })

func join(lines []string, separator string) string {
	safe := make([]string, len(lines))
	for i, line := range lines {
		safe[i] = escapes().Replace(textfile.Printable(line))
	}
	return strings.Join(safe, separator)
}
