package graphviz

import "github.com/railcheck/railcheck/render/internal/graphviz/startup"

// This package imports go-graphviz, whose init has therefore run by now.
var _ = startup.Finish()
