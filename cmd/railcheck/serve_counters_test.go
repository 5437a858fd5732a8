package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
	"github.com/railcheck/railcheck/verify/report"
)

// outcome is what the board and verify must agree on.
type outcome struct {
	Verdict  report.Verdict
	Summary  report.Summary
	Findings []struct{ ID, Kind, Severity string }
	Fixes    []struct{ ID string }
}

func (h *simulatedHall) outcomeOf(text string) (o outcome) {
	h.tb.Helper()
	h.must(json.Unmarshal([]byte(text), &o))
	return o
}

func (o outcome) failsFor(kind string) bool {
	for _, f := range o.Findings {
		if f.Kind == kind && f.Severity == string(report.Error) {
			return o.Verdict == report.Fail && o.Summary.Degraded == 1 && len(o.Fixes) == 1
		}
	}
	return false
}

// awaitAgreement waits until the board's snapshot, put through verify --bring-up, gives the board's report.
func (h *simulatedHall) awaitAgreement(board *runningBoard) {
	h.tb.Helper()
	board.await("verify agree with the board", func() bool {
		h.save("snapshot.json.gz", board.get("snapshot.json.gz"))
		live := h.outcomeOf(board.get("api/v1/report"))
		offline, _ := h.command("verify", "plan.csv", "snapshot.json.gz", "--bring-up", "--format", "json").Output()
		diff := cmp.Diff(live, h.outcomeOf(string(offline)))
		if diff != "" {
			h.tb.Log(diff) // a reading may have come between the two requests
		}
		return diff == ""
	})
}

func (h *simulatedHall) replug(board *runningBoard, link plan.Link) {
	h.tb.Helper()
	h.pull(link)
	board.await("the cable down", func() bool { return board.summary().Down == 1 })
	h.must(h.fabric.Restore(nearPort(link)))
}

func TestBoardJudgesErrorsFlapsAndHangsOverEachTransport(t *testing.T) {
	for _, via := range []string{"snmp", "gnmi", "ssh", "snmp,gnmi,ssh"} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			h := newSimulatedHall(t, tinyHall, 0, strings.Split(via, ",")...)
			link, all := h.plan.Links[0], len(h.plan.Links)
			leafPort := sim.Port{Device: link.Z.Device, Name: link.Z.Port}
			h.must(h.fabric.AddErrors(leafPort, 500))
			pace := []string{"--min-interval", "500ms", "--interval", "2s", "--timeout", "10s"}
			board := h.serve(pace...)
			now := func() outcome { return h.outcomeOf(board.get("api/v1/report")) }
			staysRight := func(when string) {
				t.Helper()
				board.awaitRight(all)
				board.recheckWell(link)
				board.recheckWell(link)
				if got := now(); got.Summary.Degraded > 0 {
					t.Fatalf("%s: %+v", when, got)
				}
			}
			staysRight("with errors from before the board started")

			// Nobody asks for a recheck: the routine reads must find it.
			board.await("growing errors fail", func() bool {
				h.must(h.fabric.AddErrors(leafPort, 1))
				return now().failsFor(report.KindErrors)
			})
			board.recheckWell(link)
			board.stop()
			board = h.serve(pace...)
			board.recheckWell(link)
			board.recheckWell(link)
			board.await("the errors stay after a restart and a recheck", func() bool { return now().failsFor(report.KindErrors) })
			h.awaitAgreement(board)
			h.replug(board, link)
			staysRight("after the cable was replaced")

			board.await("flaps fail", func() bool {
				h.must(h.fabric.Flap(leafPort))
				return now().failsFor(report.KindFlapping)
			})
			h.replug(board, link)
			staysRight("after the cable was reseated")

			h.hangAll(true)
			if status, reply := board.recheck(link); status != http.StatusGatewayTimeout || !strings.Contains(reply, link.Z.Device) {
				t.Errorf("a recheck of hung devices: %d %s", status, reply)
			}
			if got := board.summary(); got.Unverified == 0 {
				t.Errorf("the recheck has failed, and the cable is still green: %+v", got)
			}
			h.hangAll(false)
			board.awaitRight(all)
		})
	}
}

func TestCableReplacedBetweenTwoReadsStartsAfresh(t *testing.T) {
	h := newSimulatedHall(t, tinyHall, 0, "gnmi")
	link := h.plan.Links[0]
	board := h.serve(quickPace...)
	board.await("growing errors fail", func() bool {
		h.must(h.fabric.AddErrors(nearPort(link), 1))
		return board.summary().Degraded == 1
	})
	h.must(h.fabric.Restore(nearPort(link)))
	board.awaitRight(len(h.plan.Links))
}

// boardWhoseHostHasDied reads only switches, and has seen the first host's cables right and then down.
func boardWhoseHostHasDied(t *testing.T) (*simulatedHall, *runningBoard) {
	t.Helper()
	h := newSimulatedHall(t, tinyHall, 0)
	h.readSwitchesOnly()
	board := h.serve(quickPace...)
	board.awaitRight(len(h.plan.Links))
	_, links := h.host()
	for _, link := range links {
		h.pull(link)
	}
	board.await("the host's cables down", func() bool { return board.summary().Down == len(links) })
	return h, board
}

func TestHostThatDiesIsDownInTheSnapshotToo(t *testing.T) {
	h, board := boardWhoseHostHasDied(t)
	h.awaitAgreement(board)
}
