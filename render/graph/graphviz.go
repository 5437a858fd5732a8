package graph

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/goccy/go-graphviz"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/graph/internal/startup"
)

// This package imports go-graphviz, whose init has therefore run by now.
var _ = startup.Finish()

var (
	// The library has one global WebAssembly module, which is not safe for goroutines.
	graphvizLock sync.Mutex
	// The context is kept, because the library never frees all of one.
	graphvizContext = sync.OnceValues(func() (*graphviz.Graphviz, error) { return graphviz.New(context.Background()) })
)

// withGraphviz is the only way to the library.
func withGraphviz(use func(*graphviz.Graphviz) error) error {
	graphvizLock.Lock()
	defer graphvizLock.Unlock()
	library, err := graphvizContext()
	if err == nil {
		err = use(library)
	}
	if err != nil {
		return message.Error("graph.cannot-draw", "cause", err)
	}
	return nil
}

// writeSVG draws a graph in which everything has its place. It writes nothing if drawing fails.
func writeSVG(w io.Writer, dot []byte) error {
	var picture bytes.Buffer
	err := withGraphviz(func(library *graphviz.Graphviz) error {
		g, err := graphviz.ParseBytes(dot)
		if err != nil {
			return err
		}
		defer g.Close()
		return library.SetLayout(graphviz.NOP2).Render(context.Background(), g, graphviz.SVG, &picture)
	})
	if err != nil {
		return err
	}
	_, err = picture.WriteTo(w)
	return err
}
