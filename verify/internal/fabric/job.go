package fabric

// NarrowToJob makes the report about one job: its hosts, and the cables that its traffic may cross.
// It replaces what Narrow chose.
func (f *Fabric) NarrowToJob(hosts []*Device, crossed map[*Cable]bool) {
	f.Options.OneJob = true
	for _, d := range f.Devices {
		d.InScope, d.AtCableInScope = false, false
	}
	for _, d := range hosts {
		d.InScope = true
	}
	f.Cables = nil
	for _, c := range f.AllCables {
		c.Index, c.excepted = -1, !crossed[c]
		if crossed[c] {
			f.take(c)
		}
	}
}
