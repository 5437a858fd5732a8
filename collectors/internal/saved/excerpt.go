package saved

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// A log or a configuration may hold secrets anywhere, so only the parts that gave facts are kept as evidence.
//
// A format may say which parts it reads, in Format.Used. That is not enough for a command's output, which can run on into
// a password typed too early, or into a command under a prompt that was not recognised. So the parser is asked too:
// each kind of line, JSON member or column is left out, and stays out if the parser gives the same facts without it.

// keepOutput adds what gave facts to a file's excerpt.
func (r *reader) keepOutput(n *node, in fact.Input, found *layout) {
	if r.Excerpt != nil {
		n.excerpt = append(n.excerpt, r.usedParts(in, found)...)
	}
}

// keepCommand is keepOutput for a command in a log, which it puts under a prompt of its own making.
func (r *reader) keepCommand(n *node, s screen.Session, in fact.Input, found *layout, readings []*snapshot.Reading) {
	if r.Excerpt != nil {
		n.excerpt = fmt.Appendf(n.excerpt, "%s# %s\n", cmp.Or(s.Host, s.Dialled), quoteCommand(in.Command, readings))
		r.keepOutput(n, in, found)
	}
}

// passExcerpt hands over a file's excerpt, once the file has been read.
func (r *reader) passExcerpt(n *node, whole []byte, f file) {
	if r.Excerpt != nil {
		r.Excerpt(f.location, sha256.Sum256(whole), n.excerpt)
		n.excerpt = nil
	}
}

// A pruning is given up, and nothing of its text is kept, once the parser has been given so many bytes or so many times the text.
const (
	mostTriedBytes = 256 << 20
	mostTriedTimes = 100
)

// formatKind is a kind of part in one format.
type formatKind struct{ format, kind string }

// pruning finds the kinds of part that one text can do without.
type pruning struct {
	*reader
	in      fact.Input
	layout  *layout
	parts   parts
	facts   *parsed
	dropped map[string]bool
	// bytesLeft is how much more text the parser may be given.
	bytesLeft int
}

// usedParts is the parts of a text that gave facts. It is empty if they cannot be told from the rest.
func (r *reader) usedParts(in fact.Input, found *layout) string {
	if found.Used != nil {
		in.Text = found.Used(in)
	}
	p := pruning{reader: r, in: in, layout: found, parts: partsOf(in.Text), dropped: map[string]bool{}}
	p.bytesLeft = max(mostTriedBytes, mostTriedTimes*len(in.Text))
	p.facts = p.factsIn(in.Text)
	if p.facts == nil && found.Used != nil {
		return in.Text // the format's own choice, which is no longer in its layout
	}
	var kinds []string
	whole := p.parts(func(kind string) bool {
		if _, seen := p.dropped[kind]; !seen {
			p.dropped[kind], kinds = false, append(kinds, kind)
		}
		return true
	})
	if p.facts == nil || !reflect.DeepEqual(p.factsIn(whole), p.facts) {
		return ""
	}
	// Most files of a hall are alike, so a kind that one of them needed is not tried again.
	kinds = slices.DeleteFunc(kinds, func(kind string) bool {
		_, needed := r.neededKinds.Load(formatKind{found.Name, kind})
		return needed
	})
	if len(kinds) > 0 && !p.drop(kinds) {
		return ""
	}
	return strings.TrimSuffix(p.text(), "\n") + "\n"
}

func (p *pruning) text() string { return p.parts(func(kind string) bool { return !p.dropped[kind] }) }

// drop leaves out as many of some kinds as it can, by halves. It reports false if it gave up.
func (p *pruning) drop(kinds []string) bool {
	p.bytesLeft -= len(p.in.Text)
	if p.bytesLeft < 0 {
		return false
	}
	p.setDropped(kinds, true)
	if reflect.DeepEqual(p.factsIn(p.text()), p.facts) {
		return true
	}
	p.setDropped(kinds, false)
	if len(kinds) == 1 {
		p.neededKinds.Store(formatKind{p.layout.Name, kinds[0]}, true)
		return true
	}
	return p.drop(kinds[:len(kinds)/2]) && p.drop(kinds[len(kinds)/2:])
}

func (p *pruning) setDropped(kinds []string, dropped bool) {
	for _, kind := range kinds {
		p.dropped[kind] = dropped
	}
}

// factsIn is what the layout makes of a text, or nil if it cannot read it.
// The states of tables are left out, because a stray line makes a table partial without giving any fact.
func (p *pruning) factsIn(text string) *parsed {
	in := p.in
	in.Text = text
	out, err := p.layout.read(in)
	if err != nil || !p.layout.Recognise(in) {
		return nil
	}
	for _, reading := range out.readings {
		reading.Tables = snapshot.Tables{}
	}
	return &out
}
