package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// writeFile writes a file whole or not at all, and never over an input. An empty path or "-" is standard output.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	if isStdout(path) {
		return a.writeStream(a.stdout, write)
	}
	if err := a.guardOutput(path); err != nil {
		return err
	}
	if err := a.replaceFile(path, write); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func isStdout(path string) bool { return path == "" || path == "-" }

// extension is "xlsx" for plan.XLSX.
func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// text writes a string.
func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func (a *app) writeText(path, s string) error { return a.writeFile(path, text(s)) }

// isStream reports whether a path is a pipe or a device, which renaming would replace.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func (a *app) replaceFile(path string, write func(io.Writer) error) error {
	if !isStream(path) {
		defer a.startStep(message.New("progress.file", "file", filepath.Base(path))).end()
		return a.drafts.Replace(path, func(w io.Writer) error { return buffered(w, write) })
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(a.writeStream(file, write), file.Close())
}

// writeStream shows control characters as escapes on a terminal, which would obey them. A pipe gets the exact text.
func (a *app) writeStream(w io.Writer, write func(io.Writer) error) error {
	// A pipe may end in a pager or in grep, whose output a line of progress would spoil.
	if isPipe(w) {
		return buffered(w, write)
	}
	step := a.startStep(message.New("progress.output"))
	defer step.end()
	if !isTerminal(w) {
		return buffered(w, write)
	}
	var all strings.Builder
	if err := write(&all); err != nil {
		return err
	}
	step.end()
	_, err := io.WriteString(w, textfile.PrintableLines(all.String()))
	return err
}

func isPipe(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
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
