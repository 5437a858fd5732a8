package board

import (
	"sync/atomic"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// trouble is something that can go wrong with the board's own files.
type trouble struct {
	// summary is all that the crew needs to know. cause is for the person who runs the board, and nil while all is well.
	summary plan.Text
	cause   atomic.Pointer[plan.Text]
}

// setTrouble puts a notice on every page, or takes it off if err is nil.
func (b *Board) setTrouble(t *trouble, err error) {
	if err == nil {
		if t.cause.Swap(nil) != nil {
			b.announce()
		}
		return
	}
	cause := message.Of(err)
	was := t.cause.Swap(&cause)
	if was == nil || !was.Equal(cause) {
		b.config.Tell(cause)
		b.announce()
	}
}

// notice is a trouble, worded for the page.
type notice struct {
	Summary string `json:"summary"`
	Cause   string `json:"cause"`
}

func (b *Board) troubles(r *report.Report) []notice {
	notices := []notice{}
	for _, t := range []*trouble{&b.planTrouble, &b.saveTrouble} {
		if cause := t.cause.Load(); cause != nil {
			notices = append(notices, notice{b.say(t.summary), b.say(*cause)})
		}
	}
	// The board may have been started on a damaged plan. Every rack is then ticked under a verdict of incomplete.
	if refused := refusedRows(r.Plan); len(refused) > 0 {
		summary := message.New("board.rows-refused", "count", len(refused))
		notices = append(notices, notice{b.say(summary), b.say(message.Of(errorAt(refused[0])))})
	}
	return notices
}
