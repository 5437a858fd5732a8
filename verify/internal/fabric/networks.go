package fabric

import "cmp"

// UnnamedNetwork stands for the only network of a plan that names none.
const UnnamedNetwork = "fabric"

// NetworkOf names the network of a cable. It is "" for nil, and for a cable that is no part of the design.
func (f *Fabric) NetworkOf(c *Cable) string {
	if c == nil || c.Row < 0 {
		return ""
	}
	return cmp.Or(f.Design.Network(c.Row), UnnamedNetwork)
}
