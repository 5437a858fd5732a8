package main

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/internal/message"
)

// writeFile writes a file whole or not at all, and never over an input. An empty path or "-" is standard output.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	if isStdout(path) {
		return buffered(a.stdout, write)
	}
	if err := a.guardInputs(path); err != nil {
		return err
	}
	if err := a.replaceFile(path, write); err != nil {
		return message.Error("cli.cannot-write", "file", path, "cause", err)
	}
	return nil
}

func isStdout(path string) bool { return path == "" || path == "-" }

// extension is "xlsx" for plan.XLSX.
func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func (a *app) writeText(path, text string) error {
	return a.writeFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// guardInputs refuses to replace a file that this run reads, by name or as part of a folder.
func (a *app) guardInputs(path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil //nolint:nilerr // a file that is not there yet is no input
	}
	target, err = filepath.Abs(target)
	if err != nil {
		return err
	}
	for _, input := range a.inputs {
		if isWithin(target, input.File) {
			return message.Error("cli.output-is-input", "file", path, "input", input.File)
		}
	}
	return nil
}

// isWithin reports whether an absolute path is the file or folder outer, or lies below it.
func isWithin(path, outer string) bool {
	if sameFile(path, outer) {
		return true
	}
	parent := filepath.Dir(path)
	return parent != path && isWithin(parent, outer)
}

func sameFile(x, y string) bool {
	first, errX := os.Stat(x)
	second, errY := os.Stat(y)
	return errX == nil && errY == nil && os.SameFile(first, second)
}

// draft is the hidden file that is being written, and will take the place of an output when it is whole.
type draft struct{ path atomic.Pointer[string] }

func (d *draft) remove() {
	if path := d.path.Load(); path != nil {
		_ = os.Remove(*path) // it may have taken its place by now
	}
}

func (a *app) replaceFile(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return writeInPlace(path, write) // renaming would replace a pipe or a device
		}
		mode = info.Mode().Perm()
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8]+".tmp")
	a.draft.path.Store(&draft)
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	err = buffered(file, write)
	if err == nil {
		err = file.Sync()
	}
	err = cmp.Or(err, file.Close())
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first failure is the one to report
	}
	return err
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(file, write), file.Close())
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// gzippedIfNamed compresses what is written to a path that ends in .gz.
func gzippedIfNamed(path string, write func(io.Writer) error) func(io.Writer) error {
	if !strings.HasSuffix(path, ".gz") {
		return write
	}
	return func(w io.Writer) error {
		zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only on a bad level
		if err := buffered(zipped, write); err != nil {
			return err
		}
		return zipped.Close()
	}
}
