package health

import (
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// Check judges the links that are in place.
func Check(f *fabric.Fabric) check.Outcome {
	out := checkLinks(f)
	out.Add(checkCongestion(f))
	return out
}
