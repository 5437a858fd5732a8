package platform

import "github.com/railcheck/railcheck/collectors/internal/format"

var linux = format.Platform{Name: "linux"}
