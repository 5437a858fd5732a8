package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/pflag"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
)

// canWrite finds an output that cannot or must not be written, before a hall is read for nothing.
func (a *app) canWrite(paths ...string) error {
	for _, path := range paths {
		if isStdout(path) {
			continue
		}
		if err := a.guardOutput(path); err != nil {
			return err
		}
		if isStream(path) {
			continue
		}
		trial, err := a.drafts.Write(path, func(io.Writer) error { return nil })
		if err != nil {
			return cannotWrite(path, err)
		}
		a.drafts.Discard(trial)
	}
	return nil
}

func cannotWrite(path string, cause error) error {
	if failed, ok := errors.AsType[*os.PathError](cause); ok {
		cause = failed.Err // its path is that of the hidden draft
	}
	if errors.Is(cause, os.ErrNotExist) {
		cause = message.Error("cli.no-folder", "folder", filepath.Dir(path))
	}
	return message.Error("cli.cannot-write", "file", path, "cause", cause)
}

// guardOutput refuses to replace an input, a file that gives access to devices, a folder, or a file that is read-only.
func (a *app) guardOutput(path string) error {
	if isStream(path) {
		return nil
	}
	if err := a.guardInputs(path); err != nil {
		return err
	}
	if a.givesAccess(path) {
		return message.Error("output.is-key", "file", path)
	}
	// Renaming would replace a read-only file. On Windows, this also finds a workbook that is open in Excel.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	switch {
	case os.IsNotExist(err):
		return nil
	case err != nil:
		return cannotWrite(path, err)
	}
	return file.Close()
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

// noteAccessFiles records the files that the flags, the site and the credentials name, whether or not the run gets to read them.
func (a *app) noteAccessFiles(flags *pflag.FlagSet) {
	named := func(flag string) string {
		path, _ := flags.GetString(flag) // empty if the command has no such flag
		return path
	}
	credentials := cmp.Or(named("credentials"), a.site.Credentials)
	a.accessFiles = []string{credentials, "~/.ssh/config", "~/.ssh/known_hosts"}
	for _, flag := range []string{"ssh-key", "known-hosts", "ssh-config", "tls-ca", "tls-cert", "tls-key"} {
		a.accessFiles = append(a.accessFiles, named(flag))
	}
	// A pipe can be read only once. A fault in the file is reported when the run needs the file.
	if !isFile(credentials) || isStream(credentials) {
		return
	}
	if loaded, _, err := access.LoadCredentials(credentials, a.site.Encoding); err == nil {
		a.accessFiles = append(a.accessFiles, loaded.Files()...)
	}
}

// keyText is how a key, a certificate and a list of host keys start. An SSH configuration can name such files for each host.
var keyText = regexp.MustCompile(`(?m)^(-----BEGIN |(\S+ ){0,2}(ssh-|ecdsa-sha2-|sk-)\S+ AAAA)`)

func (a *app) givesAccess(path string) bool {
	for _, file := range a.accessFiles {
		file = access.FromHome(file)
		// A new known_hosts is not there until the first device has been read.
		samePlace := filepath.Base(file) == filepath.Base(path) && sameFile(filepath.Dir(file), filepath.Dir(path))
		if file != "" && (samePlace || sameFile(file, path)) {
			return true
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4096)) // what cannot be read is no key of this run
	return keyText.Match(start)
}
