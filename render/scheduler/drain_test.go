package scheduler

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/placement"
	"github.com/railcheck/railcheck/verify/report"
)

func TestAShellPassesTheReasonAsOneWord(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no shell")
	}
	const reason = "it's \"down\"; $(echo x) `echo y` \\"
	errors := []*report.Finding{{Message: message.Verbatim(reason)}}
	var script strings.Builder
	hosts := []placement.FaultyHost{{Name: "gpu1", Errors: errors}, {Name: "All", Errors: errors}, {Name: "gpu[1-9]", Errors: errors}}
	leftOut, err := Drain(&script, hosts, nil, render.Options{})
	if err != nil || len(leftOut) != 1 {
		t.Fatalf("left out %v, error %v", leftOut, err)
	}
	got, err := exec.CommandContext(t.Context(), "sh", "-c", `scontrol() { printf '%s|' "$@"; }`+"\n"+script.String()).Output()
	if want := "update|NodeName=gpu1|State=DRAIN|Reason=railcheck: " + reason + "|"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
