package saved

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/railcheck/railcheck/internal/message"
)

// root reads a path that the user named.
func (r *reader) root(n *node, path string) {
	if path == "-" {
		r.open(n, os.Stdin, file{location: path})
		return
	}
	info, err := os.Stat(path)
	if err != nil {
		n.refusal = at(path, err).Err()
		return
	}
	absolute, _ := filepath.Abs(path)
	if info.IsDir() {
		r.folder(n, path, deviceFolder(filepath.ToSlash(absolute), ""))
		return
	}
	f := file{location: path, name: filepath.Base(path), folder: deviceFolder(filepath.ToSlash(filepath.Dir(absolute)), "")}
	if !info.Mode().IsRegular() {
		f.name, f.folder = "", ""
	}
	r.diskFile(n, f)
}

// A folder of so few files, such as one device's, is read by the worker that listed it.
const fewFiles = 16

// folder reads a folder, whose files belong to the named device unless their own names say otherwise.
func (r *reader) folder(n *node, path, device string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		n.refusal = at(path, err).Err()
	}
	for _, entry := range entries {
		name := entry.Name()
		if hidden(name) {
			continue
		}
		inner := filepath.Join(path, name)
		if !r.count(inner) {
			return
		}
		child := &node{name: name}
		n.children = append(n.children, child)
		switch {
		case entry.IsDir():
			r.spawn(func() { r.folder(child, inner, deviceFolder(name, device)) })
		case !entry.Type().IsRegular() && !linksToFile(inner, entry):
			child.warn(inner, message.Error("saved.not-a-file"))
		case len(entries) > fewFiles:
			r.spawn(func() { r.diskFile(child, file{location: inner, name: name, folder: device}) })
		default:
			r.diskFile(child, file{location: inner, name: name, folder: device})
		}
	}
}

// linksToFile lets links to files through. A link to a folder may make a loop, and a pipe may never end.
func linksToFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// hidden knows what an operating system or a version control system leaves among a user's files.
func hidden(name string) bool {
	if name == "." || name == ".." {
		return false
	}
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "Thumbs.db"
}

func (r *reader) diskFile(n *node, f file) {
	flags := os.O_RDONLY
	if f.name != "" {
		// This means nothing for a plain file. Without it, Go spends four system calls on finding that out.
		flags |= syscall.O_NONBLOCK
	}
	handle, err := os.OpenFile(f.location, flags, 0)
	if err != nil {
		n.refusal = at(f.location, err).Err()
		return
	}
	defer func() { _ = handle.Close() }()
	r.open(n, handle, f)
}
