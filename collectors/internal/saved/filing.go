package saved

import "strings"

// filing is the name that a file's readings go under, and the platform to try first.
type filing struct {
	Row
	folder string
}

func (r *reader) fileUnder(f file) filing {
	found := filing{Row: Row{Device: r.Device}}
	own := ""
	if r.Device == "" {
		own = r.ownName(f.name)
	}
	row, listed := r.listed(own)
	if !listed {
		row, listed = r.listed(f.folder)
	}
	switch {
	case r.Device != "":
	case listed:
		found.Row = row
	case own != "":
		found.Device, found.folder = own, f.folder
	default:
		found.Device = f.folder
	}
	if r.Platform != nil {
		found.Platform = r.Platform
	}
	return found
}

// ownName remembers the names that hold no device, which a folder for each device repeats many times.
func (r *reader) ownName(fileName string) string {
	if known, ok := r.names.Load(fileName); ok {
		return known.(string)
	}
	name := deviceInFileName(fileName)
	if name == "" {
		r.names.Store(fileName, name)
	}
	return name
}

func (r *reader) listed(name string) (Row, bool) {
	if len(r.Inventory) == 0 || name == "" {
		return Row{}, false
	}
	row, ok := r.Inventory[strings.ToLower(name)]
	return row, ok
}
