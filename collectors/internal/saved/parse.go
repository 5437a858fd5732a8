package saved

import (
	"cmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/infiniband"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// parsed is what one command's output gave: readings, or a piece of an InfiniBand fabric.
type parsed struct {
	readings []*snapshot.Reading
	piece    *infiniband.Piece
	// platform is the one that the output itself shows, if any.
	platform *fact.Platform
}

// parse finds an output's layout and reads it. The layout is nil if none knows the output.
func (r *reader) parse(in fact.Input, hint *fact.Platform) (out parsed, found *layout, err error) {
	found = r.recognise(in, hint)
	out, err = parseAs(found, in, hint)
	return out, found, err
}

// parseAs reads an output in the layout that was found for it, which may be nil.
func parseAs(found *layout, in fact.Input, hint *fact.Platform) (out parsed, err error) {
	if found == nil {
		return out, unknown(in.Text)
	}
	out, err = found.read(in)
	if err != nil {
		return parsed{}, fact.Fail(fact.Explain(err).Cause, withKnownWords(message.Of(err)))
	}
	for _, reading := range out.readings {
		for _, table := range fact.AllTables.Of(&reading.Tables) {
			if table.Failure != nil {
				table.Failure = &snapshot.Failure{Cause: table.Failure.Cause, Message: withKnownWords(table.Failure.Message)}
			}
		}
		reading.Source.Format = cmp.Or(reading.Source.Format, found.Name)
		// The hint must not decide what a port is for: one platform may be given for a folder that also holds the hosts.
		out.platform = platform.Named(reading.System.Platform)
		fact.Finish(reading, cmp.Or(out.platform, found.platform))
		if hint != nil && found.Subject != fact.Fabric {
			reading.System.Platform = cmp.Or(reading.System.Platform, hint.Name)
		}
	}
	return out, nil
}

func (l *layout) read(in fact.Input) (out parsed, err error) {
	// One strange command must not lose the rest of a log.
	defer func() {
		if fault := recover(); fault != nil {
			out, err = parsed{}, message.Error("saved.crashed", "cause", fault)
		}
	}()
	if l.parsePiece != nil {
		out.piece, err = l.parsePiece(in.Text)
	} else {
		out.readings, err = l.Parse(in)
	}
	return out, err
}

// recognise tries the formats of the hinted platform first.
func (r *reader) recognise(in fact.Input, hint *fact.Platform) *layout {
	for i := range r.formats {
		if f := &r.formats[i]; hint != nil && f.platform == hint && f.Recognise(in) {
			return f
		}
	}
	for i := range r.formats {
		if f := &r.formats[i]; f.Recognise(in) {
			return f
		}
	}
	return nil
}
