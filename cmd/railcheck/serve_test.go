package main

import (
	"archive/zip"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/samples/sim"
)

var (
	smallHall = generate.Spec{Hosts: 8, Rails: 4, Radix: 16}
	tinyHall  = generate.Spec{Hosts: 2, Rails: 2, Radix: 8}
	quickPace = []string{"--min-interval", "500ms", "--interval", "1s", "--timeout", "5s"}
)

func TestBoardFollowsASwapOnAPhone(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	host, links := h.host()
	// Only the rack that is open gets read again, so the page's word to the server is tested too.
	board := h.serve("--min-interval", "500ms", "--interval", "1h")
	board.awaitRight(len(h.plan.Links))
	page := openTab(t, phoneScreen, board.link)
	page.holds("window.neverReloaded = true")
	page.look(phoneScreen, "board-hall")
	if tabs := page.texts("nav a"); fmt.Sprint(tabs) != "[Racks Jobs Changes Rails Graph Files]" {
		t.Errorf("the board's tabs are %v", tabs)
	}
	page.click(fmt.Sprintf(".tile[href=%q]", "#rack="+url.QueryEscape(host.Rack)))
	page.await(showing(".plate"))

	h.swap(links[0], links[1])
	page.await(fmt.Sprintf("%s?.innerText.includes('swap') && %s", showing(".job"), showing(".notice.alarm")))
	if job := page.text(); !strings.Contains(job, links[0].A.Port) || !strings.Contains(job, " ago") {
		t.Errorf("the job lacks its port or its age:\n%s", job)
	}
	page.look(phoneScreen, "board-rack")

	h.swap(links[0], links[1])
	page.await(fmt.Sprintf("!%s && !%s && !%s", showing(".job"), showing(".notice.alarm"), showing(".port:not(.ok, .free)")))
	page.visit("view=changes")
	page.await(saying("was right and is now miswired") + "&&" + saying("is now right"))
	page.look(phoneScreen, "board-changes")

	// Nothing reads the last cable, which joins two switches of another rack, until someone scans its label.
	far := h.plan.Links[len(h.plan.Links)-1]
	h.pull(far)
	page.scan(far.Label)
	page.await(showing(".one-cable .chip.down"))
	page.click("[data-do=recheck]")
	page.look(phoneScreen, "board-cable")
	page.visit("view=files")
	page.look(phoneScreen, "board-files")

	board.kill()
	page.await(showing(".notice.lost"))
	page.look(phoneScreen, "board-lost")
	h.serve("--listen", board.address())
	page.await("!" + showing(".notice.lost"))
	if !page.holds("window.neverReloaded") {
		t.Error("the page was reloaded")
	}
}

func TestDemoVisitorClearsEveryJob(t *testing.T) {
	h := &simulatedHall{tb: t, dir: t.TempDir()}
	board := startBoard(t, h.command("demo", "--serve", "--listen", "127.0.0.1:0", "--lang", "zh"))
	page := openTab(t, phoneScreen, board.link+"#view=jobs")
	// One of the demo's faults is a cable that was never plugged in. It has a job, and is labelled as to do.
	page.await(showing(".job .chip.pending"))
	for left := demoFaults; left > 0; left-- {
		page.await(fmt.Sprintf("document.querySelectorAll('.job').length === %d", left))
		page.look(phoneScreen, fmt.Sprint("demo-", left))
		page.click(".job [data-do=restore]")
	}
	page.visit("view=racks")
	page.await(showing(".badge.pass"))
}

func TestBoardTellsWorkFromAlarmsAcrossAKill(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	_, links := h.host()
	h.pull(links[0])
	board := h.serve(quickPace...)
	board.awaitRight(len(h.plan.Links) - 1)
	board.awaitText("metrics", "railcheck_board_to_do_cables 1\n")
	board.awaitText("metrics", "railcheck_board_alarms 0\n")

	h.pull(links[1])
	board.awaitText("metrics", "railcheck_board_alarms 1\n")
	board.awaitText("api/v1/timeline", links[1].A.Port)
	board.await("the alarm saved", func() bool {
		return strings.Contains(gunzipped(filepath.Join(h.dir, "plan.csv.board", "history.json.gz")), `"broke"`)
	})
	board.kill()

	board = h.serve(quickPace...)
	board.awaitText("metrics", "railcheck_board_alarms 1\n")
	board.awaitText("metrics", "railcheck_board_to_do_cables 1\n")
	board.awaitText("api/v1/timeline", "was right and is now down")
}

func TestBoardStartsDespiteDamagedState(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	h.save("history.json.gz", "half a file")
	h.serve("--state", ".").awaitRight(len(h.plan.Links))
	if _, err := os.Stat(filepath.Join(h.dir, "history.json.gz.unread")); err != nil {
		t.Error("the damaged file was not kept:", err)
	}
}

func TestCableIsUnverifiedOnlyWhileBothEndsAreSilent(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	link := h.plan.Links[0]
	board := h.serve(quickPace...)
	board.awaitRight(len(h.plan.Links))
	h.must(h.fabric.Hang(link.A.Device, true))
	h.must(h.fabric.Hang(link.Z.Device, true))
	board.awaitText("api/v1/timeline", link.A.Device+" stopped answering")
	board.await("one cable unverified", func() bool { s := board.summary(); return s.Unverified == 1 && s.OK == s.Planned-1 })
	h.must(h.fabric.Hang(link.Z.Device, false))
	board.awaitRight(len(h.plan.Links))
}

func TestBoardFollowsThePlansFile(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	board, all := h.serve(quickPace...), len(h.plan.Links)
	board.awaitRight(all)

	h.save("plan.csv", "not,a\nplan,at all\n")
	board.awaitText("", "The plan was not reloaded")
	if got := board.summary().Planned; got != all {
		t.Errorf("a broken plan left %d cables, want the %d of the last good one", got, all)
	}
	h.savePlan(&plan.Plan{Devices: h.plan.Devices, Links: h.plan.Links[1:]})
	board.await("the new plan", func() bool { s := board.summary(); return s.Planned == all-1 && s.Unplanned == 1 })
	board.awaitText("metrics", "railcheck_board_plan_broken 0\n")
}

func TestBoardServesFilesWithoutSecrets(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	board := h.serve()
	board.awaitRight(len(h.plan.Links))
	book := board.get("report.xlsx")
	if _, err := zip.NewReader(strings.NewReader(book), int64(len(book))); err != nil {
		t.Error("the workbook:", err)
	}
	h.save("snapshot.json.gz", board.get("snapshot.json.gz"))
	saved := gunzipped(filepath.Join(h.dir, "snapshot.json.gz"))
	if seen, err := snapshot.Read(strings.NewReader(saved)); err != nil || len(seen.Readings) < len(h.plan.Devices) {
		t.Errorf("the snapshot lacks devices, or: %v", err)
	}
	if out, err := h.command("verify", "plan.csv", "snapshot.json.gz").CombinedOutput(); err != nil {
		t.Errorf("the snapshot does not pass offline: %v\n%s", err, out)
	}
	files := map[string]string{"snapshot": saved}
	for _, path := range []string{"", "report.html", "overview.svg", "metrics", "api/v1/report", "api/v1/timeline"} {
		files[path] = board.get(path)
	}
	for name, content := range files {
		if strings.Contains(content, sim.Secret) {
			t.Errorf("/%s shows the community", name)
		}
	}
}

func TestRecheckReadsNamedDevicesOnly(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	board := h.serve("--min-interval", "100ms", "--interval", "1h")
	board.awaitRight(len(h.plan.Links))
	link := h.plan.Links[0]
	both := fmt.Sprintf(`{"devices":[%q,%q]}`, link.A.Device, link.Z.Device)
	for _, c := range []struct {
		path, body string
		headers    []string
		want       int
	}{
		{"api/v1/recheck", fmt.Sprintf(`{"devices":[%q]}`, h.fabric.Endpoints[0].Address), nil, http.StatusNotFound},
		{"api/v1/recheck", `{"devices":`, nil, http.StatusBadRequest},
		{"api/v1/recheck", both, []string{"Sec-Fetch-Site", "cross-site"}, http.StatusForbidden},
		{"api/v1/recheck", both, []string{"Host", "other.example"}, http.StatusMisdirectedRequest},
		{"demo/pull", `[]`, nil, http.StatusNotFound},
	} {
		if got, reply := board.ask(http.DefaultClient, http.MethodPost, c.path, c.body, c.headers...); got != c.want {
			t.Errorf("POST /%s %s %v: %d %s, want %d", c.path, c.body, c.headers, got, reply, c.want)
		}
	}
	h.pull(link)
	if got, reply := board.ask(http.DefaultClient, http.MethodPost, "api/v1/recheck", both); got != http.StatusAccepted {
		t.Fatal(got, reply)
	}
	board.await("the pulled cable", func() bool { return board.summary().Down == 1 })
}

func TestBoardWithATokenAndTLS(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	// httptest has a certificate for loopback, and a client that trusts it.
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	h.must(err)
	h.save("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	h.save("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	flags := []string{"--host-name", "127.0.0.1", "--https-cert", "cert.pem", "--https-key", "key.pem"}
	board, client := h.serve(flags...), lender.Client()
	token := board.token()
	if !strings.HasPrefix(board.link, "https://") || len(token) < 26 {
		t.Fatalf("the link is %s", board.link)
	}
	expect := func(want int, path string, headers ...string) {
		t.Helper()
		headers = append([]string{"Authorization", ""}, headers...)
		if got, reply := board.ask(client, http.MethodGet, path, "", headers...); got != want || strings.Contains(reply, token) {
			t.Errorf("GET /%s %v: %d, want %d and no token in the reply", path, headers, got, want)
		}
	}
	for _, path := range []string{"", "?token=wrong", "events", "metrics", "api/v1/report", "report.xlsx", "snapshot.json.gz"} {
		expect(http.StatusUnauthorized, path)
	}
	expect(http.StatusUnauthorized, "metrics", "Authorization", "Bearer wrong")
	expect(http.StatusOK, "metrics", "Authorization", "Bearer "+token)
	expect(http.StatusMisdirectedRequest, "metrics", "Authorization", "Bearer "+token, "Host", "other.example")
	client.Jar, _ = cookiejar.New(nil)
	expect(http.StatusOK, "?token="+token)
	expect(http.StatusOK, "api/v1/report")

	board.kill()
	board = h.serve(flags...)
	expect(http.StatusOK, "api/v1/report")
}
