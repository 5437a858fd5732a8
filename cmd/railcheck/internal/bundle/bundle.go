// Package bundle reads and writes evidence.zip, which holds everything that a verdict follows from, so that anyone can
// reach that verdict again. It also writes the archive of raw replies that collect keeps beside a snapshot.
package bundle

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

const format = "railcheck-evidence/1"

// The entries of evidence.zip.
const (
	manifestEntry  = "railcheck-evidence.json"
	planEntry      = "plan-as-read.json"
	snapshotEntry  = "snapshot.json"
	baselineEntry  = "baseline.json"
	originalsEntry = "originals.sha256"
	checksumsEntry = "SHA256SUMS"
)

// Bundle is the content of an evidence.zip: the arguments of verify.Run, and what the reports need besides.
type Bundle struct {
	// Plan is nil for an audit.
	Plan     *plan.Plan
	Snapshot *snapshot.Snapshot
	Options  verify.Options
	Cover    render.Cover
	// Inputs are the files that the run read, with their checksums.
	Inputs []report.Input
	// Excerpts and Replies are stored for people to read. Open does not load them.
	Excerpts *Excerpts
	Replies  []Reply
}

// Reply is one answer of a device, as it came.
type Reply struct {
	Device, Name string
	Data         []byte
}

// manifest is railcheck-evidence.json. Users have stored it, so its keys never change.
type manifest struct {
	Format      string          `json:"format"`
	Time        time.Time       `json:"time"`
	Only        []string        `json:"only,omitempty"`
	BringUp     bool            `json:"bring_up,omitempty"`
	Profile     report.Profile  `json:"profile"`
	Aliases     []report.Alias  `json:"aliases,omitempty"`
	Waivers     []report.Waiver `json:"waivers,omitempty"`
	Cover       render.Cover    `json:"cover"`
	Inputs      []report.Input  `json:"inputs"`
	Unread      []plan.Text     `json:"unread,omitempty"`
	Interrupted bool            `json:"interrupted,omitempty"`
	SoakStart   time.Time       `json:"soak_start,omitzero"`
}

func (b *Bundle) manifest() manifest {
	opts := b.Options
	m := manifest{
		Format: format, Cover: b.Cover, Inputs: b.Inputs,
		Time: opts.Now, Only: opts.Only, BringUp: opts.BringUp, Interrupted: opts.Interrupted,
		Profile: opts.Profile, Aliases: opts.Aliases, Waivers: opts.Waivers, SoakStart: opts.SoakStart,
	}
	if opts.Unread != nil {
		m.Unread = opts.Unread()
	}
	return m
}

func (m manifest) bundle() *Bundle {
	return &Bundle{Cover: m.Cover, Inputs: m.Inputs, Options: verify.Options{
		Now: m.Time, Only: m.Only, BringUp: m.BringUp, Interrupted: m.Interrupted,
		Profile: m.Profile, Aliases: m.Aliases, Waivers: m.Waivers, SoakStart: m.SoakStart,
		Unread: func() []plan.Text { return m.Unread },
	}}
}
