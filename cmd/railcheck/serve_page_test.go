package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/railcheck/railcheck/plan"
)

// TestBoardOnAPhone runs its cases in one browser.
func TestBoardOnAPhone(t *testing.T) {
	browser := openTab(t, phoneScreen, "about:blank")
	for _, c := range []struct {
		name string
		run  func(*testing.T, *tab)
	}{
		{"growing errors", boardShowsGrowingErrors},
		{"damaged files", boardKeepsTheGoodPlan},
		{"one report", boardAgreesWithItsDownloads},
		{"failed recheck", boardSaysThatARecheckFailed},
		{"ages", boardShowsTheAgeOfReadings},
		{"graph", boardRedrawsTheGraph},
		{"respelling", boardKeepsAlarmsOfARespelledPlan},
		{"outage", boardRemembersAcrossAnOutage},
		{"revoked link", boardAsksForTheNewLink},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := *browser
			page.tb = t
			c.run(t, &page)
		})
	}
}

func (p *tab) openBoard(board *runningBoard, place string) {
	p.tb.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(board.link+"#"+place))
}

func placeOfCable(link plan.Link) string {
	return url.Values{"device": {link.A.Device}, "port": {link.A.Port}, "to": {link.Z.Device}}.Encode()
}

func (p *tab) pressRecheck() {
	p.tb.Helper()
	p.await(showing(".one-cable [data-do=recheck]:enabled"))
	p.click(".one-cable [data-do=recheck]")
}

func boardShowsGrowingErrors(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	link := h.plan.Links[0]
	board := h.serve("--min-interval", "500ms", "--interval", "1h")
	page.openBoard(board, placeOfCable(link))
	page.await(showing(".one-cable .chip.ok"))
	board.recheckWell(link)
	h.must(h.fabric.AddErrors(nearPort(link), 8))
	page.pressRecheck()
	page.await(showing(".one-cable .chip.degraded") + "&&" + showing(".job") + "&&" + saying("Read again"))
	if text := page.text(); !strings.Contains(text, "8 new CRC") || strings.Contains(text, "--soak") {
		t.Errorf("the cable's page says:\n%s", text)
	}
	page.look(phoneScreen, "board-errors")
	page.visit("view=racks")
	page.await(showing(".badge.fail"))
}

func boardKeepsTheGoodPlan(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	good, inventory, all := h.read("plan.csv"), h.read("inventory.csv"), len(h.plan.Links)
	rows := strings.SplitAfter(good, "\n")
	withoutPort := "gpu9,rail0,leaf9," + strings.Repeat(",", strings.Count(rows[0], ",")-3) + "\n"
	board := h.serve(quickPace...)
	page.openBoard(board, "view=racks")
	page.await(showing(".badge.pass"))
	for _, c := range []struct{ name, file, damaged, repaired string }{
		{"cut in a row", "plan.csv", rows[0] + rows[1] + rows[2][:15], good},
		{"cut in a row's last cell", "plan.csv", rows[0] + rows[1] + rows[2][:len(rows[2])-2], good},
		{"a row with no port", "plan.csv", good + withoutPort, good},
		{"semicolons", "plan.csv", good + "gpu9;rail0;leaf9;swp1\n", good},
		{"other columns", "plan.csv", "not,a\nplan,at all\n", good},
		{"the inventory", "inventory.csv", "nothing\n", inventory},
	} {
		t.Log(c.name)
		h.save(c.file, c.damaged)
		page.await(saying("The plan was not reloaded"))
		if got := board.summary().Planned; got != all {
			t.Errorf("%s left %d cables of %d", c.name, got, all)
		}
		if page.holds(showing("header .notice")) || strings.Contains(page.text(), "--") {
			t.Errorf("%s: the notice is pinned, or names a flag:\n%s", c.name, page.text())
		}
		page.look(phoneScreen, "board-damaged")
		page.click("main .notice")
		page.await(saying("For the person who runs the board") + "&&" + saying(c.file))
		page.look(phoneScreen, "board-damaged-cause")
		page.visit("view=racks")
		h.save(c.file, c.repaired)
		page.await("!" + showing(".notice"))
	}

	// With no good plan to keep, the reason for the verdict stands on every view.
	board.kill()
	h.save("plan.csv", good+withoutPort)
	page.openBoard(h.serve(quickPace...), "view=racks")
	page.await(showing(".badge.incomplete") + "&&" + saying("1 row of the plan could not be read"))
}

func boardAgreesWithItsDownloads(t *testing.T, page *tab) {
	const faults = 3
	h := newSimulatedHall(t, smallHall, faults)
	board := h.serve(quickPace...)
	board.await("every cable seen", func() bool { s := board.summary(); return s.Unverified+s.Pending == 0 })
	page.openBoard(board, "view=jobs")
	page.await(fmt.Sprintf("%s && document.querySelectorAll('.job').length === %d", showing(".badge.fail"), faults))
	page.await(showing(".job .chip.pending") + "&&" + saying("to do"))
	page.look(phoneScreen, "board-jobs")
	jobIDs := chromedp.Evaluate[[]string]("[...document.querySelectorAll('.job')].map((job) => job.dataset.job)")
	onBoard := inTab(page, jobIDs)

	var inReport []string
	for _, fix := range h.outcomeOf(board.get("api/v1/report")).Fixes {
		inReport = append(inReport, fix.ID)
	}
	h.awaitAgreement(board)
	h.save("report.html", board.get("report.html"))
	page.do(chromedp.Navigate("file://" + filepath.Join(h.dir, "report.html")))
	page.await(showing(".badge.fail") + "&&" + showing(".job"))
	if saved := inTab(page, jobIDs); !slices.Equal(onBoard, inReport) || !slices.Equal(onBoard, saved) {
		t.Errorf("jobs on the board: %v\nin the API: %v\nin the saved page: %v", onBoard, inReport, saved)
	}
}

func boardSaysThatARecheckFailed(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	link := h.plan.Links[0]
	board := h.serve(quickPace...)
	page.openBoard(board, placeOfCable(link))
	page.await(showing(".one-cable .chip.ok"))
	h.hangAll(true)
	page.pressRecheck()
	page.await(saying("did not answer") + "&& !" + showing(".one-cable .chip.ok"))
	page.look(phoneScreen, "board-recheck-failed")

	h.save("inventory.csv", "device,address,via\nother,"+h.fabric.Endpoints[0].Address+",snmp\n")
	board.awaitText("api/v1/timeline", "reloaded")
	page.pressRecheck()
	page.await(saying("None of these devices is in the inventory"))

	board.kill()
	page.pressRecheck()
	page.await(saying("The server did not reply"))
}

func boardShowsTheAgeOfReadings(t *testing.T, page *tab) {
	h := newSimulatedHall(t, smallHall, 0)
	h.readSwitchesOnly()
	board := h.serve("--interval", "1h")
	board.awaitRight(len(h.plan.Links))
	board.stop()
	stopped := time.Now()
	h.hangAll(true)
	time.Sleep(time.Second) // the page has whole seconds

	// On a very slow machine the first reads time out, and then nothing has an age or is green.
	board = h.serve()
	page.openBoard(board, "view=racks")
	page.await(showing(".tile"))
	page.look(phoneScreen, "board-restarted")
	isOld := fmt.Sprintf("(e) => e.querySelector('time')?.dataset.at <= %d", stopped.Unix())
	haveOldAges := "[...document.querySelectorAll('.verdict, .tile')].every(" + isOld + ")"
	if !page.holds(haveOldAges + "|| !" + showing(".badge.pass")) {
		t.Errorf("the verdict and each rack should have the age of readings from before the restart:\n%s", page.text())
	}
	text := board.get("api/v1/report")
	dated, err := time.Parse(time.RFC3339, regexp.MustCompile(`"time": ?"([^"]+)"`).FindStringSubmatch(text)[1])
	if err != nil || dated.After(stopped) && h.outcomeOf(text).Summary.Unverified == 0 {
		t.Errorf("the report is dated %s, and the last reading came before %s; %v", dated, stopped, err)
	}
}

func boardRedrawsTheGraph(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	// The verdict changes while every cable's status stays: the refused row is taken out.
	good := h.read("plan.csv")
	h.save("plan.csv", good+"gpu9;rail0;leaf9;swp1\n")
	board := h.serve("--interval", "1h")
	board.awaitRight(len(h.plan.Links))
	page.openBoard(board, "view=graph")
	const pictures = "performance.getEntriesByType('resource').filter((entry) => entry.name.includes('overview.svg')).length"
	page.await(pictures + " > 0")
	page.holds("window.picturesBefore = " + pictures)
	h.save("plan.csv", good)
	page.await("document.title.includes('PASS') && " + pictures + " > window.picturesBefore")
	page.look(phoneScreen, "board-graph")
	board.awaitText("overview.svg", "PASS")
}

func boardKeepsAlarmsOfARespelledPlan(t *testing.T, page *tab) {
	h, board := boardWhoseHostHasDied(t)
	host, links := h.host()
	page.openBoard(board, "view=changes")
	alarms := saying(fmt.Sprint(len(links), " cables that were right have broken"))
	page.await(alarms)
	for _, spelling := range []string{strings.ToUpper(host.Name), strings.Replace(host.Name, "0", "", 1) + ".hall.example"} {
		respelled := &plan.Plan{Devices: slices.Clone(h.plan.Devices), Links: slices.Clone(h.plan.Links)}
		respelled.Devices[slices.IndexFunc(h.plan.Devices, func(d plan.Device) bool { return d.Name == host.Name })].Name = spelling
		for i := range respelled.Links {
			if end := &respelled.Links[i].A; end.Device == host.Name {
				end.Device = spelling
			}
		}
		h.savePlan(respelled)
		page.await(saying(spelling+" "+links[0].A.Port) + "&&" + alarms)
	}
}

func boardRemembersAcrossAnOutage(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	_, links := h.host()
	h.swap(links[0], links[1])
	board := h.serve(quickPace...)
	board.await("the swap", func() bool { s := board.summary(); return s.Miswired == 2 && s.OK == s.Planned-2 })
	h.hangAll(true)
	board.await("every device silent", func() bool { return strings.Count(board.get("api/v1/report"), `"read_at"`) == 0 })
	page.openBoard(board, "view=racks")
	page.await(showing(".tile"))
	if text := page.text(); strings.Contains(text, "to do") {
		t.Errorf("cables last seen miswired are to do:\n%s", text)
	}
	board.stop()

	h.hangAll(false)
	board = h.serve(quickPace...)
	board.await("the end of each device's outage", func() bool {
		lastWord := map[string]string{}
		for _, change := range slices.Backward(board.timeline()) {
			lastWord[change.Device] = change.Kind
		}
		return !slices.ContainsFunc(h.plan.Devices, func(d plan.Device) bool { return lastWord[d.Name] != "answering" })
	})
	page.openBoard(board, "view=changes")
	page.await(saying("is answering again"))
}

func boardAsksForTheNewLink(t *testing.T, page *tab) {
	h := newSimulatedHall(t, tinyHall, 0)
	board := h.serve()
	page.openBoard(board, "view=racks")
	page.await(showing(".badge.pass"))
	board.kill()
	h.must(os.Remove(filepath.Join(h.dir, "plan.csv.board", "token")))
	board = h.serve("--listen", board.address())
	page.await(saying("Ask for the new link") + "&&" + showing("body.lost"))
	page.look(phoneScreen, "board-revoked")

	page.do(chromedp.Navigate("about:blank"), chromedp.Navigate("http://"+board.address()))
	page.await(saying("needs its current link"))
	isLarge := "parseInt(getComputedStyle(" + showing("p") + ").fontSize) >= 16"
	if !page.holds(fmt.Sprintf("innerWidth === %d && %s", phoneScreen.width, isLarge)) {
		t.Error("the refusal is too small to read")
	}
	page.look(phoneScreen, "board-refused")
	page.openBoard(board, "view=racks")
	page.await(showing(".badge.pass"))
}
