package board

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// lookEvery is how often the files are looked at. Polling works on network shares, and survives
// editors that save by renaming.
const lookEvery = 500 * time.Millisecond

// loadedFiles is what the board knows of the files that it loaded.
type loadedFiles struct {
	// fingerprint is of the latest attempt, and planText of the plan that is in use.
	fingerprint string
	planText    []byte
}

// fingerprint changes when the inventory or the plan, or any file in the plan's folder, is saved.
func (b *Board) fingerprint() string {
	var all strings.Builder
	add := func(info fs.FileInfo, err error) {
		if err == nil && !info.IsDir() && !isLockFile(info.Name()) {
			fmt.Fprintln(&all, info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	add(os.Stat(b.config.InventoryPath))
	add(os.Stat(b.config.PlanPath))
	entries, _ := os.ReadDir(b.config.PlanPath) // a file has none
	for _, entry := range entries {
		add(entry.Info())
	}
	return all.String()
}

// isLockFile finds the files that Office and vim keep beside one that is open.
func isLockFile(name string) bool {
	return strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".swp")
}

// followPlan loads the plan again whenever it or the inventory has been saved.
func (b *Board) followPlan(ctx context.Context) {
	if b.config.Reload == nil {
		return
	}
	last := b.loaded.fingerprint
	for sleep(ctx, lookEvery) {
		// Half of a CSV file is a valid plan, so wait until the file is the same twice in a row.
		now := b.fingerprint()
		if now == last && now != b.loaded.fingerprint {
			b.loaded.fingerprint = now
			b.setTrouble(&b.planTrouble, b.reload())
		}
		last = now
	}
}

func (b *Board) reload() error {
	text := planText(b.config.PlanPath)
	hall, err := b.config.Reload()
	if err == nil {
		err = cmp.Or(b.findDamage(hall.Plan, text), b.config.Check(hall))
	}
	if err != nil {
		return message.Error("board.plan-broken", "cause", err)
	}
	b.loaded.planText = text
	b.poller.setTargets(hall.Targets)
	b.hall.Store(&hall)
	b.history.notePlan(len(hall.Plan.Links))
	b.config.Tell(message.New("board.reloaded", "count", len(hall.Plan.Links)))
	b.announce()
	return nil
}

// planText is nil for a folder, and for a pipe, which cannot be read twice.
func planText(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, _ := os.ReadFile(path) // loading the plan says why it cannot be read
	return text
}

// findDamage says why a plan must not replace the one in use. That one may have had refused rows from the start,
// and a plan that is no worse is taken.
func (b *Board) findDamage(p *plan.Plan, text []byte) error {
	inUse := b.hall.Load().Plan
	refused, refusedBefore := refusedRows(p), refusedRows(inUse)
	hasLostCables := len(p.Links) < len(inUse.Links)
	if len(refused) > len(refusedBefore) || len(refused) > 0 && hasLostCables {
		isNew := func(row plan.Problem) bool {
			return !slices.ContainsFunc(refusedBefore, func(old plan.Problem) bool { return old.Source == row.Source })
		}
		return errorAt(refused[max(0, slices.IndexFunc(refused, isNew))])
	}
	if isCutShort(text, b.loaded.planText) {
		return message.Error("cli.cannot-read", "file", b.config.PlanPath, "cause", message.New("document.cut-short"))
	}
	return nil
}

// isCutShort reports whether a text is the start of a longer one, and stops inside a line.
// Such a file can look whole: swp12 has become swp1.
func isCutShort(text, whole []byte) bool {
	lost, isStart := bytes.CutPrefix(whole, text)
	if !isStart || len(text) == 0 || text[len(text)-1] == '\n' {
		return false
	}
	restOfLine, _, hadLineEnd := bytes.Cut(lost, []byte("\n"))
	return hadLineEnd && len(bytes.TrimSpace(restOfLine)) > 0
}

func refusedRows(p *plan.Plan) []plan.Problem {
	var refused []plan.Problem
	for _, problem := range p.Problems {
		if problem.Kind == plan.Refused {
			refused = append(refused, problem)
		}
	}
	return refused
}

func errorAt(row plan.Problem) error {
	return message.Error("cli.cannot-read", "file", row.Source.Text(), "cause", row.Message)
}
