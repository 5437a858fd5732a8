package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// savedPage verifies a hall that has faults, and returns the address of its report.html.
func (h *simulatedHall) savedPage(lang string, flags ...string) string {
	h.tb.Helper()
	cmd := h.command(append([]string{
		"verify", "plan.csv", "--inventory", "inventory.csv", "--credentials", "inventory.credentials.yaml", "--out", lang, "--lang", lang,
	}, flags...)...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != int(exitFail) {
		h.tb.Fatalf("verify: %s\n%s", cmd.ProcessState, out)
	}
	return "file://" + filepath.Join(h.dir, lang, "report.html")
}

type pageView struct{ name, place, shows string }

func (h *simulatedHall) pageViews() []pageView {
	host, links := h.host()
	cable := url.Values{"device": {host.Name}, "port": {links[0].A.Port}, "to": {links[0].Z.Device}}
	return []pageView{
		{"jobs", "view=jobs", ".job .close-up"},
		{"racks", "view=racks", ".tile.work"},
		{"rails", "view=rails", ".block .miswired"},
		{"graph", "view=graph", ".picture svg a"},
		{"basis", "view=basis", ".pair"},
		{"rack", "rack=" + url.QueryEscape(host.Rack), ".elevation"},
		{"device", "device=" + url.QueryEscape(links[0].Z.Device), ".switch .port.ok"},
		{"cable", cable.Encode(), ".one-cable"},
		{"search", "find=" + url.QueryEscape(links[0].A.Port), ".cable"},
	}
}

func TestPageShowsEveryView(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 6)
	for lang, verdict := range map[string]string{"en": "FAIL", "zh": "通过"} {
		t.Run(lang, func(t *testing.T) {
			page := openTab(t, desktopScreen, h.savedPage(lang))
			page.await(saying(verdict))
			for _, size := range []screen{desktopScreen, phoneScreen} {
				page.resize(size)
				for _, view := range h.pageViews() {
					page.visit(view.place)
					page.await(showing(view.shows))
					page.look(size, "page-"+lang+"-"+view.name)
				}
			}
			if page.holds("performance.getEntriesByType('resource').length") {
				t.Error("the page loaded another file")
			}
		})
	}
}

func TestPageFindsAndPrints(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 6)
	host, links := h.host()
	page := openTab(t, desktopScreen, h.savedPage("en"))
	for _, c := range [][2]string{
		{links[1].Label, ".one-cable"},
		{strings.ToUpper(host.Name), ".plate"},
		{host.Name + " " + links[0].A.Port, ".one-cable"},
		{"nothing", ".empty"},
	} {
		page.scan(c[0])
		page.await(showing(c[1]))
		if !strings.Contains(strings.ToLower(page.text()), strings.ToLower(c[0])) {
			t.Errorf("searching for %q shows:\n%s", c[0], page.text())
		}
	}

	page.visit("view=racks")
	var racks []string
	const racksWithJobs = "[...document.querySelectorAll('.tile:has(.faulty)')].map((a) => a.hash)"
	for _, address := range inTab(page, chromedp.Evaluate[[]string](racksWithJobs)) {
		racks = append(racks, strings.TrimPrefix(address, "#rack="))
	}
	var headed []string
	for _, sheet := range page.printed("work-list")[1:] {
		headed = append(headed, printedRack(sheet))
	}
	headed = slices.Compact(headed)
	if len(racks) < 2 || fmt.Sprint(headed) != fmt.Sprint(racks) {
		t.Errorf("pages begin with the racks %v, want %v", headed, racks)
	}
}

// printedRack is the rack that heads a printed page.
func printedRack(sheet string) string {
	if heading := regexp.MustCompile(`^\s*Rack (\S+)`).FindStringSubmatch(sheet); heading != nil {
		return heading[1]
	}
	return ""
}

func TestPageKeepsMarkupAsText(t *testing.T) {
	const markup = `</script><img src=x onerror=alert(1)>"'&amp;`
	h := newSimulatedHall(t, smallHall, 6)
	host, _ := h.host()
	h.plan.Devices = append(h.plan.Devices, plan.Device{Name: "__proto__" + markup, Rack: markup, U: 3, Role: plan.Host})
	h.plan.Links = append(h.plan.Links, plan.Link{
		A: plan.End{Device: "__proto__" + markup, Port: markup}, Z: plan.End{Device: host.Name, Port: markup},
		Label: markup, Media: markup,
	})
	h.savePlan(h.plan)
	page := openTab(t, phoneScreen, h.savedPage("en"))
	for _, place := range []url.Values{
		{"view": {"racks"}}, {"rack": {markup}}, {"device": {"__proto__" + markup}}, {"find": {markup}}, {"device": {markup}},
		{"device": {"__proto__" + markup}, "port": {markup}, "to": {host.Name}},
	} {
		page.visit(place.Encode())
		page.look(phoneScreen, "page-markup")
		if !page.holds(saying(markup)) || page.holds(showing("img")) {
			t.Errorf("at %s the text is lost, or became markup:\n%s", place, page.text())
		}
	}
}

// The demo's gpu01 has a NIC in the wrong slot, and every cable right.
func TestPageGivesAFaultyHostNoTick(t *testing.T) {
	h := &simulatedHall{tb: t, dir: t.TempDir()}
	page := openTab(t, phoneScreen, "about:blank")
	if out, err := h.command("demo", "--out", "demo").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	page.do(chromedp.Navigate("file://" + filepath.Join(h.dir, "demo", "report.html")))
	page.visit("rack=A01")
	page.look(phoneScreen, "page-faulty-host")
	if marks := page.texts(".elevation a"); !slices.Contains(marks, "! gpu01") || !slices.Contains(marks, "✓ gpu03") {
		t.Errorf("the elevation shows %q", marks)
	}
	page.visit("view=rails")
	if names := page.texts(".block text.host"); !slices.Contains(names, "! gpu01") || !slices.Contains(names, "gpu03") {
		t.Errorf("the matrix shows %q", names)
	}
	page.scan("C0001")
	page.await(showing(".one-cable .chip.faulty"))
	page.tap(".job h4 a")
	const tree = "Inside gpu01"
	page.await("location.hash.startsWith('#job=') &&" + saying(tree) + "&&" + showing(".picture text"))
	page.look(phoneScreen, "page-wrong-slot")
	page.visit("device=gpu01")
	page.expect(saying(tree))
	if paper := strings.Join(page.printed("demo"), ""); !strings.Contains(paper, "slot 12") || strings.Contains(paper, "✓ gpu01") {
		t.Errorf("the work list is:\n%s", paper)
	}
	for _, size := range []screen{desktopScreen, phoneScreen} {
		page.resize(size)
		for _, place := range []string{"view=jobs", "view=racks", "view=rails", "view=graph", "rack=A02", "device=gpu01"} {
			page.visit(place)
			page.look(size, "demo-"+strings.Split(place, "=")[1])
		}
	}
}

func TestPageNeverShowsWhatIsOutOfScopeAsRightOrFree(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	host, links := h.host()
	h.swap(links[0], links[1])
	page := openTab(t, phoneScreen, h.savedPage("en", "--only", "device="+host.Name))
	page.visit("view=racks")
	if page.holds(showing(".tick")) || !page.holds(saying("partly out of scope")) {
		t.Errorf("the racks show:\n%s", page.text())
	}
	leaf := links[2].Z.Device
	page.visit("device=" + leaf)
	page.look(phoneScreen, "page-out-of-scope")
	right, outside, free := page.texts(".port.ok"), page.texts(".port.out-of-scope"), page.texts(".port.free")
	if len(right) != 1 || len(outside) != smallHall.Radix-1 || len(free) > 0 {
		t.Errorf("%s has the ports %v right, %v out of scope and %v free", leaf, right, outside, free)
	}
	page.click(".trail a[href^='#rack']")
	page.await(showing(".elevation"))
	if marks := page.texts(".elevation a"); !slices.Contains(marks, "– "+leaf) {
		t.Errorf("the elevation shows %q", marks)
	}
	page.expect(saying("device=" + host.Name))
	page.visit("rack=" + host.Rack)
	if marks := page.texts(".elevation a"); !slices.Contains(marks, "– gpu02") {
		t.Errorf("the place of a host that is out of scope looks free: %q", marks)
	}
	page.scan("gpu02")
	page.await(saying("Nothing matches") + "&&" + saying("not in scope"))
}

// BenchmarkPage opens the page of 17,408 GPUs, which have over 50,000 cables, and times its slowest view.
func BenchmarkPage(b *testing.B) {
	h := newSimulatedHall(b, generate.Spec{Hosts: 2176, Rails: 8, Radix: 64}, 60)
	address := h.savedPage("en")
	page := openTab(b, phoneScreen, "about:blank")
	start := time.Now()
	page.do(chromedp.Navigate(address))
	page.await(showing(".job"))
	opened, slowest := time.Since(start), time.Duration(0)
	for _, view := range h.pageViews() {
		start := time.Now()
		page.visit(view.place)
		page.await(showing(view.shows))
		slowest = max(slowest, time.Since(start))
		page.look(phoneScreen, "large-"+view.name)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(h.plan.Links)), "cables")
	b.ReportMetric(opened.Seconds(), "s-to-open")
	b.ReportMetric(slowest.Seconds(), "s-slowest-view")
}
