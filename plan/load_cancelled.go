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

var (
	cancelledRemark = startsWithWord(cancelWords)
	cancelledStatus = startsWithWord(cancelWords + `|` + statusWords)
	cancelledName   = regexp.MustCompile(`(?i)(?:^|[ (\[（【])(?:` + cancelWords + `)[)\]）】]?$`)
	ticks           = []string{"y", "yes", "true", "x", "1", "是", "√", "✓", "✔", "×", "✗"}
)

func startsWithWord(words string) *regexp.Regexp {
	const before, after = `(?:(?:` + subject + `) ?(?:is |was |has been )?)?`, `(?: ?(?:` + subject + `))?`
	return regexp.MustCompile(`(?i)^[(\[（【*]*` + before + `(?:` + words + `)` + after + afterWord)
}

// isCancelled reports whether a row says that its cable is not to be laid.
func (t *tableReader) isCancelled(row sheet.Row, names [4]string) bool {
	for i := range t.columns {
		c := &t.columns[i]
		text := row.Cell(c.Index)
		switch {
		case text == "":
		case c.Use == heading.StatusUse && cancelledStatus.MatchString(text),
			c.Use == heading.RemarkUse && cancelledRemark.MatchString(text),
			c.Use == heading.CancelUse && (slices.Contains(ticks, strings.ToLower(text)) || cancelledStatus.MatchString(text)):
			return true
		}
	}
	// A word is also typed into a name's own cell, or into the margin beside the table.
	isCancelledName := func(name string) bool {
		return name != "" && !cell.HasDigit(name[len(name)-1:]) && cancelledName.MatchString(name)
	}
	margin := row.Cell(t.margin)
	return slices.ContainsFunc(names[:], isCancelledName) || margin != "" && cancelledRemark.MatchString(margin)
}

// warnOfCancelWord is for a row that was kept, with a remark such as "customer may cancel this".
func (t *tableReader) warnOfCancelWord(row sheet.Row) {
	for i := range t.columns {
		if c := &t.columns[i]; c.Use == heading.StatusUse || c.Use == heading.RemarkUse {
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
