package words

import (
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// NetworkVerdicts gives each network's verdict on one line. It is "" unless an acceptance has several networks.
func NetworkVerdicts(r *report.Report, lang string) string {
	if !r.Acceptance || len(r.Networks) < 2 {
		return ""
	}
	parts := make([]string, len(r.Networks))
	for i, n := range r.Networks {
		verdict := message.New("report.verdict-" + string(n.Verdict))
		parts[i] = Line(message.New("accept.network-verdict", "network", n.Name, "verdict", verdict), lang)
	}
	return strings.Join(parts, Separator)
}

// Gap says what was not checked, and whether that is waived.
func Gap(gap report.NotChecked) plan.Text {
	if gap.Waived {
		return message.New("accept.gap-waived", "gap", gap.Message)
	}
	return gap.Message
}
