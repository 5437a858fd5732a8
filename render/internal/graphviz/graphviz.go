// Package graphviz turns DOT into a picture. It is the only door to the library, whose one global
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

// Engine is a way of placing nodes.
type Engine string

// The engines. Ranked lays out a hierarchy, and Placed draws nodes and edges at their pos attributes.
const (
	Ranked Engine = "dot"
	Placed Engine = "nop2"
)

// The fonts to name in DOT. Graphviz knows their widths, and PNG output has stand-ins for them.
const (
	Font     = "Helvetica"
	BoldFont = "Helvetica-Bold"
)

var (
	turn sync.Mutex
	// The context is kept, because the library never frees all of one.
	library = sync.OnceValues(func() (*gv.Graphviz, error) {
		gv.SetFontLoader(loadFace)
		return gv.New(context.Background())
	})
)

// Draw writes a graph as "svg" (the default), "png" or "dot". It writes nothing if drawing fails.
func Draw(w io.Writer, dot []byte, engine Engine, format string) error {
	switch format {
	case "dot":
		_, err := w.Write(dot)
		return err
	case "":
		format = "svg"
	case "svg", "png":
	default:
		return message.Error("report.unknown-format", "format", format, "known", []string{"svg", "png", "dot"})
	}
	var picture bytes.Buffer
	if err := draw(&picture, dot, engine, gv.Format(format)); err != nil {
		return message.Error("graph.cannot-draw", "cause", err)
	}
	_, err := picture.WriteTo(w)
	return err
}

func draw(w io.Writer, dot []byte, engine Engine, format gv.Format) error {
	turn.Lock()
	defer turn.Unlock()
	if format == gv.PNG {
		if err := checkGlyphs(string(dot)); err != nil {
			return err
		}
	}
	g, err := library()
	if err != nil {
		return err
	}
	graph, err := gv.ParseBytes(dot)
	if err != nil {
		return err
	}
	defer graph.Close()
	return g.SetLayout(gv.Layout(engine)).Render(context.Background(), graph, format, w)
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
