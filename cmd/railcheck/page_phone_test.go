package main

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
)

// surveyedHall is a hall whose evidence is two CSV files, which is quicker than a simulator and can state any fact.
type surveyedHall struct {
	tb   testing.TB
	plan *plan.Plan
	// found holds the Z end that each link of the plan really has. It is zero for a cable that is unplugged.
	found []plan.End
	// facts holds the speed and MTU, as cells, of the Z ends that have them.
	facts map[int]string
}

func newSurveyedHall(tb testing.TB, spec generate.Spec, rename func(string) string) *surveyedHall {
	tb.Helper()
	skipIfShort(tb)
	p, err := generate.Plan(spec)
	if err != nil {
		tb.Fatal(err)
	}
	h := &surveyedHall{tb: tb, plan: p, facts: map[int]string{}}
	for i := range p.Devices {
		p.Devices[i].Name = rename(p.Devices[i].Name)
	}
	for i := range p.Links {
		link := &p.Links[i]
		link.A.Device, link.Z.Device = rename(link.A.Device), rename(link.Z.Device)
		h.found = append(h.found, link.Z)
	}
	return h
}

func sameName(name string) string { return name }
func longName(name string) string { return "sjc1-dh2-" + name + "-h100-prod-a" }

func (h *surveyedHall) cross(i, j int) { h.found[i], h.found[j] = h.found[j], h.found[i] }
func (h *surveyedHall) unplug(i int)   { h.found[i] = plan.End{} }

// linksTo lists the links whose Z end is on a device.
func (h *surveyedHall) linksTo(device string) (links []int) {
	for i, link := range h.plan.Links {
		if link.Z.Device == device {
			links = append(links, i)
		}
	}
	return links
}

func (h *surveyedHall) cablePlace(i int) string {
	link := h.plan.Links[i]
	return url.Values{"device": {link.A.Device}, "port": {link.A.Port}, "to": {link.Z.Device}}.Encode()
}

// page verifies the hall, which must have a fault, and returns the address of its report.html.
func (h *surveyedHall) page(flags ...string) string {
	h.tb.Helper()
	var planned, seen, ports strings.Builder
	if err := h.plan.Write(&planned, "csv"); err != nil {
		h.tb.Fatal(err)
	}
	seen.WriteString("device,local_port,remote_system,remote_port\n")
	ports.WriteString("device,port,oper,speed_mbps,mtu\n")
	for i, link := range h.plan.Links {
		if far := h.found[i]; far.Device == "" {
			fmt.Fprintf(&ports, "%s,%s,down,,\n", link.Z.Device, link.Z.Port)
		} else {
			fmt.Fprintf(&seen, "%s,%s,%s,%s\n", far.Device, far.Port, link.A.Device, link.A.Port)
		}
		if facts, ok := h.facts[i]; ok {
			fmt.Fprintf(&ports, "%s,%s,up,%s\n", link.Z.Device, link.Z.Port, facts)
		}
	}
	dir, args := h.tb.TempDir(), []string{"verify", "--out", "out"}
	for _, file := range [][2]string{{"plan.csv", planned.String()}, {"seen.csv", seen.String()}, {"ports.csv", ports.String()}} {
		if strings.Count(file[1], "\n") == 1 {
			continue
		}
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			h.tb.Fatal(err)
		}
		args = append(args, file[0])
	}
	cmd := exec.Command("railcheck", append(args, flags...)...)
	cmd.Dir = dir
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != int(exitFail) {
		h.tb.Fatalf("verify: %s\n%s", cmd.ProcessState, out)
	}
	return "file://" + filepath.Join(dir, "out", "report.html")
}

func (p *tab) expect(expression string) {
	p.tb.Helper()
	if !p.holds(expression) {
		p.tb.Errorf("not true: %s\nthe page shows:\n%.2000s", expression, p.text())
	}
}

// reversedLeaf has the 32 hosts of its first leaf in reverse order, and a swap on its second leaf.
func reversedLeaf(t *testing.T) (h *surveyedHall, reversed []int) {
	h = newSurveyedHall(t, generate.Spec{Hosts: 64, Rails: 2, Radix: 64}, sameName)
	reversed = h.linksTo(h.plan.Links[0].Z.Device)
	for i := range len(reversed) / 2 {
		h.cross(reversed[i], reversed[len(reversed)-1-i])
	}
	other := h.linksTo(h.plan.Links[1].Z.Device)
	h.cross(other[2], other[7])
	return h, reversed
}

func TestPageListsAndPrintsEveryMove(t *testing.T) {
	h, reversed := reversedLeaf(t)
	page := openTab(t, phoneScreen, h.page())
	page.look(phoneScreen, "long-job")
	if drawn := page.texts(".job:has(.steps) .near"); len(reversed) != 32 || len(drawn) != 32 {
		t.Errorf("the close-up has %d of %d ports", len(drawn), len(reversed))
	}
	rows, sheets := page.texts(".steps tbody tr"), page.printed("long-job")
	for _, i := range reversed {
		label, from, to := h.plan.Links[i].Label, h.found[i].Port, h.plan.Links[i].Z.Port
		if !slices.Contains(rows, label+from+to) {
			t.Errorf("no row moves %s from %s to %s: %q", label, from, to, rows)
		}
		if !regexp.MustCompile(label + ` +` + from + ` +` + to + `\b`).MatchString(strings.Join(sheets, "")) {
			t.Errorf("no printed row moves %s from %s to %s", label, from, to)
		}
	}
	if len(sheets) < 3 {
		t.Fatalf("the rack takes only %d page", len(sheets)-1)
	}
	for i, sheet := range sheets[1:] {
		number := fmt.Sprintf("%d/%d", i+2, len(sheets))
		if printedRack(sheet) == "" || !strings.Contains(sheet, " UTC") || !strings.Contains(strings.ReplaceAll(sheet, " ", ""), number) {
			t.Errorf("page %s lacks its rack, time or number:\n%s", number, sheet)
		}
	}
	page.holds("window.print = () => (window.printed = true)")
	page.tap("[data-do=print]")
	page.await("window.printed")
}

func TestPageShowsEachCablesOwnMeasurement(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 8, Rails: 2, Radix: 16, Compute: generate.NetworkSpec{MTU: 9000}}, sameName)
	links := h.linksTo(h.plan.Links[0].Z.Device)
	values := []string{"200G", "100G", "MTU 1500", "MTU 4000"}
	for i, facts := range []string{"200000,9000", "100000,9000", "400000,1500", "400000,4000"} {
		h.facts[links[i]] = facts
	}
	h.unplug(links[5])
	page := openTab(t, phoneScreen, h.page())
	page.look(phoneScreen, "measurements")
	for _, value := range values {
		page.expect(saying(value))
	}
	// Only the unplugged cable has a close-up, in which its host is planned and not found.
	if far := page.texts(".close-up .far"); len(far) != 1 || !page.holds(showing(".close-up .nothing")) {
		t.Errorf("the close-ups have the far ends %q", far)
	}
	for i, value := range values {
		page.visit(h.cablePlace(links[i]))
		if own := page.texts(".one-cable")[0]; !strings.Contains(own, value) || strings.Contains(own, values[i^1]) {
			t.Errorf("the cable with %s shows %q", value, own)
		}
	}
}

func TestPageNamesPortsAsTheMetalDoes(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 8, Preset: "dgx-h100"}, sameName)
	h.cross(8, 9)
	link := h.plan.Links[8]
	label := link.Extra["a_panel_label"]
	page := openTab(t, phoneScreen, h.page())
	if ports := page.texts(".close-up .near .strong"); !slices.Contains(ports, label) {
		t.Errorf("the close-up has %q, and not %s", ports, label)
	}
	page.scan(link.A.Device + " " + label)
	page.await(showing(".one-cable") + "&&" + saying(link.Label) + "&&" + saying(link.A.Port))
	page.visit("device=" + link.A.Device)
	if ports := page.texts(".port"); len(ports) != 8 || !slices.IsSorted(ports) || !slices.Contains(ports, label+"≠") {
		t.Errorf("the faceplate has %q", ports)
	}
	h.lookAtEveryView(page, "dgx", 8)
}

// lookAtEveryView takes a link that has a job.
func (h *surveyedHall) lookAtEveryView(page *tab, name string, faulty int) {
	link := h.plan.Links[faulty]
	host := h.plan.Devices[slices.IndexFunc(h.plan.Devices, func(d plan.Device) bool { return d.Name == link.A.Device })]
	page.visit("view=jobs")
	job := inTab(page, chromedp.Evaluate[string](showing(".job .number")+".hash.slice(1)"))
	for _, size := range []screen{desktopScreen, phoneScreen} {
		page.resize(size)
		for view, place := range map[string]string{
			"jobs": "view=jobs", "racks": "view=racks", "rails": "view=rails", "graph": "view=graph", "job": job,
			"rack": "rack=" + host.Rack, "leaf": "device=" + link.Z.Device, "cable": h.cablePlace(faulty),
		} {
			page.visit(place)
			page.look(size, name+"-"+view)
		}
	}
}

func TestPageOfALargeHallWithLongNames(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 512, Rails: 8, Radix: 64}, longName)
	for host := 17; host < 512; host += 47 {
		h.cross(8*host+host%7, 8*host+7)
	}
	h.cross(8*100, 8*103)
	uplinks := []int{len(h.found) - 1, len(h.found) - 1500}
	for _, i := range uplinks {
		h.unplug(i)
	}
	page := openTab(t, phoneScreen, h.page())
	if names := page.texts(".close-up text"); !slices.Contains(names, "…gpu101…") || !slices.Contains(names, "…gpu104…") {
		t.Errorf("the close-ups name %q", names)
	}
	page.visit("view=rails")
	if names := page.texts(".block .host"); !slices.Contains(names, "! …gpu018…") || !slices.Contains(names, "…gpu019…") {
		t.Errorf("the matrix names %q", names)
	}
	page.expect(saying("2 more cables have a fault") + "&&" + saying(h.plan.Links[uplinks[1]].Label))

	page.visit("view=graph")
	const textHeight = `[...document.querySelectorAll(".picture text")].find((t) => t.textContent === "unit 2")
		.getBoundingClientRect().height`
	first := page.number(textHeight)
	if first < 9 {
		t.Errorf("the graph's text is %.1f px high", first)
	}
	page.tap("[data-how=in]")
	page.await(fmt.Sprint(textHeight, " > ", 1.3*first))
	page.tap("[data-how=whole]")
	page.await(showing(".picture svg") + ".getBoundingClientRect().width <= innerWidth")
	page.tap("[data-how=in]")
	page.await(showing(".picture svg") + ".getBoundingClientRect().width > innerWidth")
	page.tap(".picture a:has(polygon) text:last-of-type")
	page.await("location.hash.startsWith('#job=') &&" + showing(".job"))
	page.visit("view=graph")
	page.holds(showing(".picture a:has(path[stroke='#1b2430'])") + ".dispatchEvent(new MouseEvent('click', { bubbles: true }))")
	page.await("document.querySelectorAll('.job').length === 1 &&" + saying("plug in"))
	h.lookAtEveryView(page, "long-names", 8*17+7)
}

func TestPageSearchOnAPhone(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 8, Rails: 4, Radix: 64}, sameName)
	h.cross(0, 1)
	h.cross(8, 9)
	h.plan.Links[30].Z.Port, h.found[30].Port = "swp200", "swp200"
	page := openTab(t, phoneScreen, h.page()+"#rack=A01")
	boxHolds := func(text string) string { return fmt.Sprintf("%s.value === %q", showing("#find"), text) }
	cableShown := func(label string) string { return showing(".one-cable h1") + "?.textContent.includes('" + label + "')" }
	typeInBox := func(keys string) {
		page.holds("window.tapped = false, addEventListener('click', () => (window.tapped = true))")
		page.tap("#find")
		page.await("tapped")
		page.do(chromedp.KeyEvent(keys))
	}

	typeInBox("C002")
	page.await("location.hash === '#find=C002'")
	page.do(chromedp.KeyEvent("\b\b\b\b"))
	page.await("location.hash === '#rack=A01' &&" + showing(".elevation"))

	typeInBox("C002")
	page.await("location.hash === '#find=C002'")
	page.do(chromedp.Reload())
	page.await(boxHolds("C002"))
	page.tap("a.cable")
	page.await(cableShown("C0020"))
	typeInBox("C0006\r")
	page.await(cableShown("C0006"))

	for _, failed := range []string{"ZZZ9\r", "ZZZ9"} {
		typeInBox(failed)
		page.await(saying(`Nothing matches "ZZZ9"`))
		typeInBox("C0021\r")
		page.await(cableShown("C0021"))
	}

	typeInBox("Ｃ００１２\r")
	page.await(cableShown("C0012"))

	typeInBox(h.plan.Links[30].Z.Device + " swp20\r")
	page.await(saying("Nothing is named exactly") + "&&" + showing("a.cable") + "&& !" + showing(".one-cable"))

	for query, number := range map[string]string{"job 2": "2", "1": "1"} {
		typeInBox(query + "\r")
		page.await("location.hash.startsWith('#job=') &&" + showing(".job .number") + ".textContent === '" + number + "'")
	}
}

func TestPageKeepsThePlaceForBack(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 256, Rails: 2, Radix: 64}, sameName)
	for i := 0; i < len(h.found); i += 6 {
		h.cross(i, i+1)
	}
	page := openTab(t, phoneScreen, h.page())
	page.tap("button.more")
	const last = ".job:last-of-type"
	page.await("document.querySelectorAll('.job').length > 60")
	page.holds("addEventListener('click', () => (window.tappedAt = scrollY))")
	page.tap(last + " h4 a")
	page.await("document.querySelectorAll('.job').length === 1 && scrollY === 0 && tappedAt > 5000")
	page.holds("history.back()")
	page.await("document.querySelectorAll('.job').length > 60 && Math.abs(scrollY - tappedAt) < 2")
}

func TestPageFaceplateHasTwoRowsOfEqualColumns(t *testing.T) {
	for name, breakout := range map[string]int{"whole ports": 0, "split ports": 2} {
		h := newSurveyedHall(t, generate.Spec{Hosts: 64, Rails: 2, Radix: 64, Compute: generate.NetworkSpec{Breakout: breakout}}, sameName)
		links := h.linksTo(h.plan.Links[0].Z.Device)
		h.unplug(links[len(links)-1])
		page := openTab(t, phoneScreen, h.page("--lang", "zh")+"#device="+h.plan.Links[0].Z.Device)
		page.look(phoneScreen, fmt.Sprint("faceplate-", breakout))
		cages := inTab(page, chromedp.Evaluate[[][3]int](`[...document.querySelectorAll(".cage")].map((cage) => {
			const { x, y, width } = cage.getBoundingClientRect();
			return [x, y, width].map(Math.floor);
		})`))
		if len(cages) != 64 {
			t.Fatalf("%s: the leaf has %d cages", name, len(cages))
		}
		for i, cage := range cages {
			if cage[0] != cages[i^1][0] || cage[1] != cages[i%2][1] || cage[2] != cages[0][2] {
				t.Fatalf("%s: cage %d is out of line: %v", name, i+1, cages)
			}
		}
		// The faulty port is past the edge of the screen, so it is named below the faceplate.
		page.expect(showing(".faulty-ports .down") + "&&" + saying("Leaf 交换机"))
	}
}

func TestPageOfTheBoardOpensAJobFromItsGraph(t *testing.T) {
	h := newSimulatedHall(t, smallHall, 0)
	_, links := h.host()
	h.swap(links[0], links[1])
	board := h.serve(quickPace...)
	board.awaitRight(len(h.plan.Links) - 2)
	page := openTab(t, phoneScreen, board.link+"#view=graph")
	page.tap(".picture a:has(polygon) text")
	page.await("location.hash.startsWith('#job=') &&" + saying(links[0].Label))
	// The address names the job and not its number, so it never comes to show another.
	h.swap(links[0], links[1])
	h.swap(links[2], links[3])
	page.await(saying("This job is not on the list now"))
}

func TestPageFindsACableByAnyCordOfItsPath(t *testing.T) {
	h := newSurveyedHall(t, generate.Spec{Hosts: 8, Rails: 4, Radix: 64}, sameName)
	h.cross(0, 1)
	link, panel := &h.plan.Links[5], plan.PanelPort{Panel: "ODF-1", Port: "7"}
	link.Cords = []plan.Cord{{Z: panel, Label: link.Label}, {A: panel, Label: "J-900"}}
	page := openTab(t, phoneScreen, h.page())
	page.scan("J-900")
	page.await(showing(".one-cable") + "&&" + saying(link.Label+" → ODF-1 7 → J-900"))
}
