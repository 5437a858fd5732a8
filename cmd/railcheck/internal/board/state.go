package board

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	historyFile   = "history.json.gz"
	historyFormat = "railcheck-board/1"
	snapshotFile  = "snapshot.json.gz"

	saveHistoryEvery  = time.Second
	saveSnapshotEvery = 15 * time.Second
	// mostSavedAge is the age past which a saved reading no longer makes anything green.
	mostSavedAge = 5 * time.Minute
	// mostHistoryBytes is far above the 40 MB of a hall with 307,200 cables.
	mostHistoryBytes = 1 << 30
)

type savedHistory struct {
	Format  string       `json:"format"`
	Cables  []savedCable `json:"cables"`
	Changes []change     `json:"changes"`
	// The first release saved neither of these.
	Installed map[string]bool `json:"installed,omitempty"`
	Answering map[string]bool `json:"answering,omitempty"`
}

type savedCable struct {
	Ends cableKey `json:"ends"`
	cableRecord
}

// takeUnsaved copies the history if it has changed since the last call.
func (h *history) takeUnsaved() *savedHistory {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.unsaved {
		return nil
	}
	h.unsaved = false
	saved := &savedHistory{
		Format: historyFormat, Cables: make([]savedCable, 0, len(h.cables)), Changes: slices.Clone(h.changes),
		Installed: maps.Clone(h.installed), Answering: maps.Clone(h.answering),
	}
	for key, p := range h.cables {
		saved.Cables = append(saved.Cables, savedCable{key, p})
	}
	return saved
}

// keepSaving saves the history when it changes, and the readings now and then. It saves both once more when ctx ends.
// The longer a file takes to save, the less often it is saved.
func (b *Board) keepSaving(ctx context.Context) {
	if b.config.StateDir == "" {
		return
	}
	var (
		unsaved     *savedHistory
		snapshotDue time.Time
		took        time.Duration
	)
	save := func(last bool) error {
		start := time.Now()
		unsaved = cmp.Or(b.history.takeUnsaved(), unsaved)
		if unsaved != nil {
			err := b.save(historyFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(unsaved) })
			took = time.Since(start)
			if err != nil {
				return err
			}
			unsaved = nil
		}
		if !last && !start.After(snapshotDue) {
			return nil
		}
		if err := b.save(snapshotFile, b.latest.Load().seen.Write); err != nil {
			return err
		}
		wait := min(max(50*time.Since(start), saveSnapshotEvery), mostSavedAge/2)
		snapshotDue = start.Add(wait)
		return nil
	}
	for sleep(ctx, max(saveHistoryEvery, 5*took)) {
		b.setTrouble(&b.saveTrouble, save(false))
	}
	b.setTrouble(&b.saveTrouble, save(true))
}

func (b *Board) save(name string, write func(io.Writer) error) error {
	path := filepath.Join(b.config.StateDir, name)
	if err := b.config.WriteFile(path, zipped(write)); err != nil {
		return message.Error("board.cannot-save", "file", path, "cause", err)
	}
	return nil
}

// loadState loads the saved state. A file that cannot be read is renamed, and the board starts without it.
func (b *Board) loadState() {
	if b.config.StateDir == "" {
		return
	}
	for name, load := range map[string]func(io.Reader) error{historyFile: b.history.load, snapshotFile: b.loadSnapshot} {
		path := filepath.Join(b.config.StateDir, name)
		file, err := os.Open(path)
		if err == nil {
			err = errors.Join(load(file), file.Close())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			_ = os.Rename(path, path+".unread") // if that fails, so will saving, which says why
			b.config.Tell(message.New("board.cannot-recall", "file", path, "cause", err))
		}
	}
}

func (h *history) load(r io.Reader) error {
	unpacked, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	var saved savedHistory
	if err := json.NewDecoder(io.LimitReader(unpacked, mostHistoryBytes)).Decode(&saved); err != nil {
		return err
	}
	if saved.Format != historyFormat {
		return message.Error("cli.other-format", "found", saved.Format, "want", historyFormat)
	}
	for _, c := range saved.Cables {
		h.cables[c.Ends] = c.cableRecord
		if c.Worked {
			h.installed[c.Ends[0].Device], h.installed[c.Ends[1].Device] = true, true
		}
	}
	maps.Copy(h.installed, saved.Installed)
	maps.Copy(h.answering, saved.Answering)
	h.changes = saved.Changes
	return nil
}

func (b *Board) loadSnapshot(r io.Reader) error {
	saved, err := snapshot.Read(r)
	if err != nil {
		return err
	}
	isStale := func(r *snapshot.Reading) bool { return time.Since(r.Time).Abs() > mostSavedAge }
	b.poller.restore(saved.Readings, isStale)
	return nil
}
