package graph

import "github.com/railcheck/railcheck/verify/report"

// Colour means status, and nothing else. The colours follow Okabe and Ito's palette for colour-blind readers.
// Colour is never alone: each status also has its own stroke and sign.
const (
	ink       = "#1b2430"
	faintInk  = "#5b6775"
	rule      = "#c5ccd4"
	paper     = "#ffffff"
	wash      = "#f3f5f7"
	vermilion = "#c94c00"
	amber     = "#e69f00"
	purple    = "#b0558c"
	green     = "#007a5a"
	grey      = "#8792a0"
	faultWash = "#fdeee4"
)

// look is how a status is drawn: as a line, and as a cell of the matrix.
type look struct {
	stroke
	fill, ink, sign string
}

func lookOf(status report.Status) look {
	switch status {
	case report.Miswired:
		return look{stroke{vermilion, 2.6, "solid"}, vermilion, paper, "≠"}
	case report.Down:
		return look{stroke{ink, 2, "dashed"}, ink, paper, "×"}
	case report.Degraded:
		return look{stroke{amber, 3.4, "solid"}, amber, ink, "!"}
	case report.Unplanned:
		return look{stroke{purple, 2.6, "dotted"}, purple, paper, "+"}
	case report.Unverified:
		return look{stroke{grey, 1.4, "dotted"}, "#b4bcc6", ink, "?"}
	case report.Pending:
		return look{stroke{rule, 1, "dashed"}, paper, faintInk, "·"}
	}
	return look{stroke{"#aab3be", 1, "solid"}, "#cfe9e0", ink, ""}
}

// plannedStroke is a link that the plan has and the hall lacks.
var plannedStroke = stroke{"#0072b2", 1.6, "dashed"}

func verdictColor(v report.Verdict) string {
	switch v {
	case report.Pass:
		return green
	case report.Fail:
		return vermilion
	}
	return "#8a6100"
}
