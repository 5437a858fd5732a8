package plan

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func (l *loader) readFolder(folder string) error {
	// The separator makes the walk enter a folder that is a symbolic link.
	return filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case filepath.Clean(path) == filepath.Clean(folder):
			return nil
		case isHidden(entry.Name()) && entry.IsDir():
			return filepath.SkipDir
		case isHidden(entry.Name()), !mayBeFile(path):
			return nil
		default:
			err = l.readOrUndo(path)
		}
		if err == nil {
			return nil
		}
		return l.noteUnreadable(faultOf(path, err))
	})
}

// isHidden also covers "~$", which starts the lock file of a workbook that is open in Excel.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

// mayBeFile is false for a folder, a pipe or a device. It is true for a broken link, so that reading it reports the cause.
func mayBeFile(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

// noteUnreadable lets the rest of a folder be read, unless the plan has passed a limit.
func (l *loader) noteUnreadable(f *fault) error {
	switch {
	case l.full():
		return f.worded()
	case f.notAPlan:
		l.skip("other-file", f.source) // the cause quotes the file, which may be one of passwords
	default:
		l.note(Refused, "unreadable-file", f.source, f.cause)
	}
	return nil
}

// readOrUndo takes back what a file added if it turns out to be broken.
func (l *loader) readOrUndo(path string) error {
	links := len(l.Links)
	problems := len(l.Problems)
	devices := len(l.Devices)
	recoded := len(l.Recoded)
	lastCells := len(l.LastCells)
	err := l.read(path)
	if err != nil && !l.full() {
		for _, d := range l.Devices[devices:] {
			delete(l.index, d.Name)
		}
		for i := links; i < len(l.Links); i++ {
			delete(l.faces, i)
		}
		l.Links = l.Links[:links]
		l.Problems = l.Problems[:problems]
		l.Devices = l.Devices[:devices]
		l.LastCells = l.LastCells[:lastCells]
		l.Recoded = l.Recoded[:recoded]
	}
	return err
}
