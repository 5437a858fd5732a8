package snmp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/mib"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	// fullBudget is how many variables one request asks for. Net-SNMP gives no more than that.
	fullBudget = 100
	// A request covers at most maxColumns columns, and maxRepetitions rows of each: what it reads past a
	// column's end is work wasted on the switch.
	maxColumns     = 50
	maxRepetitions = 50
	maxSilences    = 3
	// Limits on what one device may send.
	maxRows  = 100_000
	maxBytes = 64 << 20
	// pastEveryOID stands for the end of the view: no OID starts above 2.
	pastEveryOID = "3"
)

// fetcher walks many columns at once. It stands in for gosnmp's BulkWalk, which takes an error status for the end of a table.
type fetcher struct {
	*client
	// budget is how many variables to ask for, and ceiling the most that the agent has not called too big.
	budget, ceiling int
	// answers counts the replies since the budget last changed, and losses the requests that got none.
	answers, losses int
	silences        int
	bytes           int
	// gaveUp is why the agent is asked no more.
	gaveUp *snapshot.Failure
}

// cursor is a place in one column.
type cursor struct {
	*mib.Series
	table mib.Column
	// last is the OID to go on from.
	last string
	done bool
	// beyond is the OID that the agent gave after the column's last row.
	beyond string
	// refusals counts the error statuses that the column has caused. After one it is asked for on its own,
	// and each further one quarters the number of rows asked for.
	refusals int
	// neighbors and repeats notice an agent that lists every neighbour again under each time mark.
	neighbors map[string]bool
	repeats   int
}

// fetch walks some columns to their ends. A column that could not be finished has its Cut set.
func (f *fetcher) fetch(ctx context.Context, columns []*mib.Series) {
	var all []*cursor
	for _, series := range columns {
		all = append(all, &cursor{Series: series, table: series.Column.Table(), last: string(series.Column)})
	}
	open := slices.Clone(all)
	for len(open) > 0 && f.gaveUp == nil {
		f.step(ctx, open)
		open = slices.DeleteFunc(open, func(c *cursor) bool { return c.done })
	}
	for _, c := range open {
		c.Cut = f.gaveUp
	}
	for _, c := range all {
		if slices.ContainsFunc(all, c.skipped) {
			c.stop(snapshot.CauseCutShort, message.New("snmp.vanished", "oid", c.last))
		}
	}
}

// skipped reports whether the agent, in ending this column, leapt over a later one of the same table that has rows.
// A master agent does so, with no error, when the subagent behind the table stops answering.
func (c *cursor) skipped(later *cursor) bool {
	if later.Len() == 0 || later.table != c.table {
		return false
	}
	_, landedThere := later.Column.Index(c.beyond)
	// Within one table, only the columns' last numbers differ.
	isLater := mib.CompareOIDs(string(c.Column[len(c.table):]), string(later.Column[len(c.table):])) < 0
	return isLater && !landedThere && mib.CompareOIDs(string(later.Column), c.beyond) < 0
}

func (f *fetcher) step(ctx context.Context, open []*cursor) {
	batch := open[:min(len(open), maxColumns, f.budget)]
	if i := slices.IndexFunc(batch, func(c *cursor) bool { return c.refusals > 0 }); i >= 0 {
		batch = batch[i : i+1]
	}
	repetitions := max(1, min(maxRepetitions, f.budget/len(batch))>>(2*batch[0].refusals))
	oids := make([]string, len(batch))
	for i, c := range batch {
		oids[i] = c.last
		if c.last == string(c.Column) { // many columns turn out not to be there
			repetitions = min(repetitions, max(1, 16/len(batch)))
		}
	}
	var reply *gosnmp.SnmpPacket
	var err error
	if repetitions == 1 { // which also suits an agent whose GetBulk is broken
		reply, err = f.agent.GetNext(oids)
	} else {
		reply, err = f.agent.GetBulk(oids, 0, uint32(repetitions)) //nolint:gosec // at most maxRepetitions
	}
	switch {
	case err != nil:
		f.failed(cmp.Or(ctx.Err(), err), len(batch)*repetitions)
	case reply.PDUType == gosnmp.Report: // gosnmp hands on a second notInTimeWindow or unknownEngineID as an answer
		f.failed(gosnmp.ErrUnknownReportPDU, len(batch)*repetitions)
	case reply.Error != gosnmp.NoError:
		f.refused(reply, batch, repetitions)
	case len(reply.Variables) == 0: // asking again unchanged would hammer the agent until the deadline
		f.failed(io.ErrNoProgress, len(batch)*repetitions)
	default:
		f.silences = 0
		f.raiseBudget()
		for i, variable := range reply.Variables {
			if c := batch[i%len(batch)]; !c.done {
				f.take(c, variable)
			}
		}
	}
}

// raiseBudget asks for more again, or a moment's loss would leave thousands of rows to be fetched one by one.
// It waits twice as long after each loss, since on some paths every large packet is lost.
func (f *fetcher) raiseBudget() {
	f.answers++
	if f.answers >= 4<<min(f.losses, 16) {
		f.budget, f.answers = min(2*f.budget, f.ceiling), 0
	}
}

// failed asks for less after silence or a garbled reply, since a path may drop or cut large packets.
func (f *fetcher) failed(err error, asked int) {
	f.gaveUp = fact.Explain(explain(err))
	f.silences++
	f.budget, f.answers, f.losses = max(1, asked/4), 0, f.losses+1
	recoverable := errors.Is(err, gosnmp.ErrMaxRetriesExceeded) || f.gaveUp.Cause == snapshot.CauseNotUnderstood
	if recoverable && f.silences < maxSilences {
		f.gaveUp = nil
	}
}

func (f *fetcher) refused(reply *gosnmp.SnmpPacket, batch []*cursor, repetitions int) {
	asked := len(batch) * repetitions
	switch culprit := int(reply.ErrorIndex) - 1; {
	case asked == 1:
		cause := snapshot.CauseCutShort
		if reply.Error == gosnmp.AuthorizationError || reply.Error == gosnmp.NoAccess {
			cause = snapshot.CausePermission
		}
		batch[0].stop(cause, message.New("snmp.error-status", "status", reply.Error.String(), "oid", batch[0].last))
	case reply.Error == gosnmp.TooBig:
		f.budget, f.ceiling = asked/2, asked/2
	case culprit >= 0:
		batch[culprit%len(batch)].refusals++
	default:
		for _, c := range batch {
			c.refusals++
		}
	}
}

func (c *cursor) stop(cause snapshot.Cause, why message.Text) {
	c.done, c.Cut = true, &snapshot.Failure{Cause: cause, Message: why}
}

func (f *fetcher) take(c *cursor, variable gosnmp.SnmpPDU) {
	oid := strings.TrimPrefix(variable.Name, ".")
	index, inside := c.Column.Index(oid)
	v := valueOf(variable)
	f.bytes += len(oid) + v.Size()
	switch {
	case variable.Type == gosnmp.EndOfMibView:
		c.done, c.beyond = true, pastEveryOID
	case !inside && mib.CompareOIDs(oid, c.last) > 0:
		c.done, c.beyond = true, oid
	// Rows out of order are common and harmless. Only a row that comes twice is a loop.
	case !inside, !c.Add(index, v):
		c.stop(snapshot.CauseCutShort, message.New("snmp.loop", "oid", c.last))
	case c.Len() > maxRows || f.bytes > maxBytes:
		c.stop(snapshot.CauseTooLarge, message.New("snmp.endless", "oid", string(c.Column), "rows", maxRows, "size", maxBytes>>20))
		f.gaveUp = c.Cut
	default:
		c.last, c.done = oid, c.onlyRepeats(index)
	}
}

// onlyRepeats reports whether a neighbour table has gone on to repeat itself under later time marks.
func (c *cursor) onlyRepeats(index string) bool {
	if c.Len() == 1 && strings.HasPrefix(index, "0.") && c.Column.HasTimeMark() {
		c.neighbors = map[string]bool{}
	}
	if c.neighbors == nil {
		return false
	}
	if _, key, _ := strings.Cut(index, "."); c.neighbors[key] {
		c.repeats++
	} else {
		c.neighbors[key], c.repeats = true, 0
	}
	return c.repeats > 2*len(c.neighbors)+8
}
