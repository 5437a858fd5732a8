package main

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gofrs/flock"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// hallFile, in a state folder, says whose state it is.
const hallFile = "hall"

// hallIdentity tells one hall from another. Halls that are built alike may share a plan, or the names of all their devices.
type hallIdentity struct {
	plan, inventory string
	only            []string
}

// describe gives paths as seen from the state folder, so that the files may be moved together.
func (h hallIdentity) describe(folder string) string {
	fromFolder := func(path string) string {
		if path == "" || plan.IsServer(path) {
			return path
		}
		base, _ := filepath.Abs(folder) // without a working directory, Rel fails and the path stands as typed
		target, _ := filepath.Abs(path)
		if relative, err := filepath.Rel(base, target); err == nil {
			path = relative
		}
		return filepath.ToSlash(path)
	}
	return fmt.Sprintf("plan: %s\ninventory: %s\nonly: %s\n", fromFolder(h.plan), fromFolder(h.inventory), strings.Join(h.only, " "))
}

var notInFileName = regexp.MustCompile(`[^\pL\pN.-]+`)

// planName is "netbox.example-site-hall3" for a server, whose address has characters that Windows allows in no name.
func (h hallIdentity) planName() string {
	if !plan.IsServer(h.plan) {
		return filepath.Base(h.plan)
	}
	const longest = 60
	_, address, _ := strings.Cut(h.plan, "://")
	name := []rune(strings.Trim(notInFileName.ReplaceAllString(address, "-"), "-."))
	return string(name[:min(len(name), longest)])
}

// lockStateFolder keeps a second board of the same hall from overwriting this one's history. The system frees the lock
// of a board that is killed. With no folder, there is nothing to lock.
func lockStateFolder(folder string) (unlock func(), err error) {
	if folder == "" {
		return func() {}, nil
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		return nil, message.Error("board.no-state-folder", "folder", folder, "cause", err)
	case !locked:
		return nil, message.Error("board.state-in-use", "folder", folder)
	}
	return func() { _ = lock.Unlock() }, nil
}

// openStateFolder gives the hall a folder of its own: the one that was chosen, or else one named after the plan.
func (h hallIdentity) openStateFolder(chosen string) (string, error) {
	folders := []string{chosen}
	if chosen == "" {
		usual := h.planName() + ".board"
		sum := sha256.Sum256([]byte(h.describe(usual)))
		spare := fmt.Sprintf("%s.%x.board", h.planName(), sum[:4])
		folders = []string{usual, spare}
		if isFile(filepath.Join(spare, hallFile)) {
			folders = []string{spare}
		}
	}
	for _, folder := range folders {
		ours, err := h.claim(folder)
		if err != nil {
			return "", message.Error("board.no-state-folder", "folder", folder, "cause", err)
		}
		if ours {
			return folder, nil
		}
	}
	taken := folders[len(folders)-1]
	return "", message.Error("board.state-of-another", "folder", taken, "file", filepath.Join(taken, hallFile))
}

// claim takes a folder that belongs to no hall yet, and reports whether the folder is this hall's.
func (h hallIdentity) claim(folder string) (bool, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return false, err
	}
	path, description := filepath.Join(folder, hallFile), h.describe(folder)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		owner, err := readAtMost(path, 1<<20)
		return string(owner) == description, err
	}
	if err != nil {
		return false, err
	}
	_, err = file.WriteString(description)
	if err := errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // half a description would be another hall's
		return false, err
	}
	return true, nil
}

// keptToken outlives a restart, so that every phone reconnects by itself. With no folder, it is new.
func keptToken(folder string) (string, error) {
	token := rand.Text()
	saved, err := readSecret(folder, "token")
	if err == nil && len(saved) == len(token) {
		return string(saved), nil
	}
	return token, writeSecret(folder, "token", []byte(token))
}

func readSecret(folder, name string) ([]byte, error) {
	if folder == "" {
		return nil, fs.ErrNotExist
	}
	return readAtMost(filepath.Join(folder, name), 1<<20)
}

// writeSecret saves a file that only its owner can read. A board with no folder saves nothing.
func writeSecret(folder, name string, data []byte) error {
	if folder == "" {
		return nil
	}
	path := filepath.Join(folder, name)
	_ = os.Remove(path) // an old file would keep its permissions; if it cannot go, writing says why
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return message.Error("cli.cannot-write", "file", path, "cause", err)
	}
	return nil
}
