package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

const (
	// cancelWords say that a row is cancelled, in a status or in a remark.
	cancelWords = `cancell?ed|cancel|cxl|voided|void|deleted|delete|withdrawn|obsolete|superseded|descoped|scrapped|` +
		`do not (?:install|cable|connect|run)|not (?:required|needed)|no longer (?:required|needed)|` +
		`(?:此线|该线|此行|本行)?已?(?:取消|作废|作廢|删除|刪除|废弃|废除|撤销)了?`
	// statusWords say so only in a status. In a remark they may be about something else.
	statusWords = `(?:to be )?removed?|to be (?:cancell?ed|deleted)|decom|dropped|deprecated|abandoned|retired|rejected|` +
		`unused|not used|do not use|disabled|已?(?:弃用|停用|拆除|移除)|待拆除|已拆|无效|暂?不接|不用|不布放|不需要`
	// subject may stand before or after such a word, as in "cable was cancelled" and "delete this row".
	subject = `(?:this |the )?(?:cable|link|row|line|connection|run)|[此该本](?:线缆?|行|链路)`
	// afterWord is what may follow such a word: nothing, a date, or a reason after a stop.
	afterWord = `(?:\s*$|\s*[-,.:;!/()\[\]，。：；！、（）【】\d]| (?:by|on|in|per|as|see|rev|after|due)\b| \p{Han})`
)

const (
	// laterWords say that a cable is not to be laid yet. A remark must say no more, since "预留2米" asks for 2 m of slack.
	laterWords = `(?:reserved )?(?:for )?future(?: use| expansion| phase)?|reserved|deferred|postponed|hold|(?:二期|远期|扩容)?(?:预留|預留)|远期`
	holdWords  = `on[ -]?hold|暂缓|暫緩`
)

// marks are the ways in which a row says that its cable is not part of the plan.
type marks struct {
	status, remark, name *regexp.Regexp
	// ticks count in a column such as "Cancelled".
	ticks []string
	// undone, if set, finds a mark that has been taken back.
	undone *regexp.Regexp
}

var (
	cancelled = marks{
		status: startsWithWord(cancelWords + `|` + statusWords), remark: startsWithWord(cancelWords), name: endsWithWord(cancelWords),
		ticks: []string{"y", "yes", "true", "x", "1", "是", "√", "✓", "✔", "×", "✗"},
	}
	forLater = marks{
		status: startsWithWord(laterWords + `|(?:` + holdWords + `).*`),
		remark: startsWithWord(`(?:` + laterWords + `)[.。)\]）】]?$|` + holdWords),
		name:   endsWithWord(laterWords + `|` + holdWords),
		undone: regexp.MustCompile(`(?i)(?:hold|暂缓|暫緩)\W*(?:is |was |now |已)?(?:lifted|released|cleared|removed|ended|解除|结束|取消)`),
	}
)

func endsWithWord(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[ (\[（【])(?:` + words + `)[)\]）】]?$`)
}

func startsWithWord(words string) *regexp.Regexp {
	const before, after = `(?:(?:` + subject + `) ?(?:is |was |has been )?)?`, `(?: ?(?:` + subject + `))?`
	return regexp.MustCompile(`(?i)^[(\[（【*]*` + before + `(?:` + words + `)` + after + afterWord)
}

// isMarked reports whether a row has one of the marks.
func (t *tableReader) isMarked(row sheet.Row, names [4]string, m *marks) bool {
	for _, c := range t.mayHoldMarks {
		text := row.Cell(c.Index)
		switch {
		case text == "":
		case c.Use == heading.StatusUse && m.status.MatchString(text),
			c.Use == heading.RemarkUse && m.remark.MatchString(text),
			c.Use == heading.CancelUse && (slices.Contains(m.ticks, strings.ToLower(text)) || m.status.MatchString(text)):
			if m.undone == nil || !m.undone.MatchString(text) {
				return true
			}
		}
	}
	// A word is also typed into a name's own cell, or into the margin beside the table.
	isMarkedName := func(name string) bool {
		if name == "" || cell.HasDigit(name[len(name)-1:]) {
			return false
		}
		isPlain := cell.HasDigit(name) && !strings.ContainsAny(name, " ([（【") // as "leaf1-a" is, which spares the search
		return !isPlain && m.name.MatchString(name)
	}
	margin := row.Cell(t.margin)
	return slices.ContainsFunc(names[:], isMarkedName) || margin != "" && m.remark.MatchString(margin)
}

// warnOfCancelWord is for a row that was kept, with a remark such as "customer may cancel this".
func (t *tableReader) warnOfCancelWord(row sheet.Row) {
	for _, c := range t.mayHoldMarks {
		if c.Use != heading.CancelUse {
			text := strings.ToLower(row.Cell(c.Index))
			if strings.Contains(text, "cancel") || strings.Contains(text, "取消") || strings.Contains(text, "作废") {
				remark := t.keep(row.Cell(c.Index))
				t.note(Conflict, "maybe-cancelled", t.source, message.New("plan.maybe-cancelled", "column", c.Title, "value", remark))
			}
		}
	}
}

// standsDespiteStrikes reports whether none of a row's names is struck through. If both ports are, the cable is cancelled:
// a device's cell is often merged with those of other rows. Anything between may be a change half made, and is refused.
func (t *tableReader) standsDespiteStrikes(struck []int) bool {
	isStruck := func(c *heading.Column) bool { return slices.Contains(struck, c.Index) }
	first := slices.IndexFunc(t.names[:], isStruck)
	switch {
	case first < 0:
		return true
	case isStruck(t.names[1]) && isStruck(t.names[3]):
		t.skip("cancelled", t.source)
	default:
		t.note(Refused, "partly-struck", t.source, message.New("plan.partly-struck", "column", endColumns[first]))
	}
	return false
}
