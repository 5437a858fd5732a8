// Package draft replaces files whole or not at all. Each is first written as a hidden draft beside its place.
//
// Windows refuses to rename a file that is open, and a virus scanner opens every new one. So a rename is tried for two seconds there.
package draft

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// Drafts keeps track of a program's drafts, so that Ctrl-C can remove them. The zero Drafts is ready to use.
type Drafts struct {
	mu   sync.Mutex
	open []*File
}

// File is a draft, and the place that it will take.
type File struct{ hidden, place string }

func hiddenBeside(path, ending string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8]+ending)
}

// Write makes the draft of a file. It has the mode and, where the system allows, the owner of the file that it will replace.
func (d *Drafts) Write(path string, write func(io.Writer) error) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f := &File{hidden: hiddenBeside(path, ".tmp"), place: path}
	file, err := d.create(f)
	if err != nil {
		return nil, err
	}
	err = write(file)
	if err == nil {
		err = file.Sync()
	}
	if err := cmp.Or(err, file.Close()); err != nil {
		d.Discard(f)
		return nil, err
	}
	return f, nil
}

func (d *Drafts) create(f *File) (*os.File, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	mode := fs.FileMode(0o666)
	earlier, missing := os.Stat(f.place)
	if missing == nil {
		mode = earlier.Mode().Perm()
	}
	file, err := os.OpenFile(f.hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	d.open = append(d.open, f)
	if missing == nil {
		copyOwner(earlier, file)
		_ = file.Chmod(mode) // this undoes the umask, on the file systems that have modes
	}
	return file, nil
}

// Discard removes drafts. One that has taken its place is left alone.
func (d *Drafts) Discard(files ...*File) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, f := range files {
		_ = os.Remove(f.hidden) // it may have taken its place
	}
	d.open = slices.DeleteFunc(d.open, func(f *File) bool { return slices.Contains(files, f) })
}

// Abandon is for a program that is about to exit. It waits for files that are being put in place,
// removes every draft, and lets no more be made.
func (d *Drafts) Abandon() {
	d.mu.Lock()
	for _, f := range d.open {
		_ = os.Remove(f.hidden) // nobody is left to tell
	}
}

// Replace writes one file. A reader sees the earlier file or the new one at every moment.
func (d *Drafts) Replace(path string, write func(io.Writer) error) error {
	f, err := d.Write(path, write)
	if err != nil {
		return err
	}
	defer d.Discard(f)
	return robustio.Rename(f.hidden, f.place)
}

// Commit puts drafts in their places and removes some other files, or else changes nothing.
// All the earlier files go before the first new one comes, so not even a kill leaves the two side by side.
func (d *Drafts) Commit(files []*File, remove []string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	type move struct{ from, to string }
	var away, in []move
	earlier := slices.Clone(remove)
	for _, f := range files {
		earlier, in = append(earlier, f.place), append(in, move{f.hidden, f.place})
	}
	for _, path := range earlier {
		if _, err := os.Lstat(path); err == nil {
			away = append(away, move{path, hiddenBeside(path, ".old")})
		}
	}
	moves := slices.Concat(away, in)
	for i, m := range moves {
		if err := robustio.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, robustio.Rename(made.to, made.from))
			}
			return err
		}
	}
	for _, m := range away {
		_ = os.Remove(m.to) // the new files are in place, whatever becomes of the hidden ones
	}
	return nil
}

// Lock makes two runs take turns in changing a folder. It goes on without the lock where the file system has none,
// and after five seconds, because the holder is then no run of ours: "flock FOLDER railcheck ..." holds it throughout.
func Lock(folder string) (unlock func()) {
	for range 500 {
		held, err := tryLock(folder)
		if err == nil {
			return func() { _ = held.Close() }
		}
		if !isTaken(err) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return func() {}
}
