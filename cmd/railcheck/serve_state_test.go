package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTwoHallsNeverShareAState(t *testing.T) {
	h := newSimulatedHall(t, tinyHall, 0)
	h.must(os.Mkdir(filepath.Join(h.dir, "hallB"), 0o700))
	h.save("hallB/plan.csv", h.read("plan.csv"))
	h.save("other.csv", h.read("inventory.csv"))
	first := h.serve()
	first.awaitRight(len(h.plan.Links))
	h.pull(h.plan.Links[0])

	tokens := map[string]bool{first.token(): true}
	for _, args := range [][]string{{"hallB/plan.csv"}, {"plan.csv", "--inventory", "other.csv"}} {
		other := startBoard(t, h.serveCommand(args[0], args[1:]...))
		tokens[other.token()] = true
		other.awaitText("metrics", "railcheck_board_to_do_cables 1\n")
		if status, _ := other.ask(http.DefaultClient, http.MethodGet, "", "", "Authorization", "Bearer "+first.token()); status != 401 {
			t.Errorf("the first hall's token gets %d from %v", status, args)
		}
		other.stop()
		if again := startBoard(t, h.serveCommand(args[0], args[1:]...)); again.token() != other.token() {
			t.Errorf("%v lost its state in a restart", args)
		}
	}
	if len(tokens) != 3 {
		t.Errorf("three halls have %d tokens", len(tokens))
	}
	said, err := h.serveCommand("hallB/plan.csv", "--state", "plan.csv.board").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "another plan") {
		t.Errorf("given the first hall's folder: %v\n%s", err, said)
	}
}

func TestOneBoardAtATimeUsesAState(t *testing.T) {
	h := newSimulatedHall(t, tinyHall, 0)
	first := h.serve()
	said, err := h.serveCommand("plan.csv").CombinedOutput()
	if err == nil || !strings.Contains(string(said), "already running") {
		t.Errorf("beside the first board: %v\n%s", err, said)
	}
	first.stop()
	if again := h.serve(); again.token() != first.token() {
		t.Error("the state was lost")
	}
}

func TestTheStateOfAServersPlanHasAPlainName(t *testing.T) {
	t.Chdir(t.TempDir())
	hall := hallIdentity{plan: "netbox+https://netbox.example:8443/?site=hall3&rack=B12"}
	if folder, err := hall.openStateFolder(""); err != nil || folder != "netbox.example-8443-site-hall3-rack-B12.board" {
		t.Error(folder, err)
	}
}

// The folder was saved by the first release, after a cable of the tiny hall that had been right was pulled.
func TestStateOfVersion1Opens(t *testing.T) {
	h := newSimulatedHall(t, tinyHall, 0)
	h.must(os.CopyFS(filepath.Join(h.dir, "plan.csv.board"), os.DirFS("testdata/board-1")))
	token := h.read("plan.csv.board/token")
	h.pull(h.plan.Links[0])
	board := h.serve(quickPace...)
	board.awaitRight(len(h.plan.Links) - 1)
	board.awaitText("metrics", "railcheck_board_alarms 1\n")
	board.awaitText("api/v1/timeline", "was right and is now down")
	if board.token() != token {
		t.Error("the token changed")
	}
	if unread, _ := filepath.Glob(filepath.Join(h.dir, "plan.csv.board", "*.unread")); len(unread) > 0 {
		t.Error("set aside:", unread)
	}
}

func (b *runningBoard) timeline() (changes []struct{ Kind, Device string }) {
	b.tb.Helper()
	reply := struct{ Changes any }{&changes}
	if err := json.Unmarshal([]byte(b.get("api/v1/timeline")), &reply); err != nil {
		b.tb.Fatal(err)
	}
	return changes
}
