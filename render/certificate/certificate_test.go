package certificate_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/certificate"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

var keep = flag.String("keep", "", "a folder for the certificates, to look at them")

const (
	evidence = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
	soak     = 35 * time.Minute
)

var covers = map[string]render.Cover{
	"en": {
		Project: "Hall 3", Site: "North campus", Customer: "Buyer Ltd", Contractor: "Builder Ltd", Supervisor: "Watcher Ltd",
		TimeZone: "-05:00", Notes: "Phase one",
	},
	"zh": {
		Project: "三号机房智算集群", Site: "北园区", Customer: "甲方有限公司",
		Contractor: "乙方工程有限公司", Supervisor: "丙方监理有限公司", TimeZone: "+8",
	},
}

func newHall(t *testing.T, hosts int) *scene.Scene {
	return scene.New(t, generate.Spec{
		Hosts: hosts, Storage: &generate.NetworkSpec{NICs: 2, Speed: "400G", Oversubscription: 2},
		Management: &generate.NetworkSpec{Speed: "1G", UplinkSpeed: "25G", Radix: 52, HostsPerUnit: 48, Switches: true},
	}, nil)
}

// soaked reads a hall twice, with a load between the readings.
func soaked(s *scene.Scene) *snapshot.Snapshot {
	speeds := map[report.Endpoint]int{}
	for _, link := range s.Plan.Links {
		speeds[scene.EndpointOf(link.A)], speeds[scene.EndpointOf(link.Z)] = link.SpeedMbps, link.SpeedMbps
	}
	seen, random := new(snapshot.Snapshot), rand.New(rand.NewPCG(1, 2))
	mw := func(dBm float64) *float64 { return new(math.Pow(10, dBm/10)) }
	for _, after := range []time.Duration{0, soak} {
		for _, r := range s.Snapshot().Readings {
			r.Time = r.Time.Add(after)
			for i := range r.Ports {
				p := &r.Ports[i]
				p.SpeedMbps = speeds[report.Endpoint{Device: r.Name, Port: p.Name}]
				if p.SpeedMbps < 100_000 {
					continue
				}
				bytes := snapshot.Counter{Value: uint64(after.Seconds() * (38e9 + 6e9*random.Float64())), Bits: 64}
				p.FEC = plan.FECRS
				p.Counters = &snapshot.Counters{
					RxBytes: bytes, TxBytes: bytes, CRCErrors: snapshot.Counter{Bits: 64},
					PreFECBER: new(math.Pow(10, -10+0.7*random.NormFloat64())),
				}
				p.Optic = &snapshot.Optic{
					Lanes:      []snapshot.Lane{{RxMW: mw(0.8 * random.NormFloat64())}},
					RxLimitsMW: snapshot.Thresholds{LowAlarm: mw(-8), HighAlarm: mw(6)},
				}
			}
			seen.Readings = append(seen.Readings, r)
		}
	}
	return seen
}

// addTraffic adds a fast result for every test that the plan needs.
func addTraffic(t *testing.T, p *plan.Plan, seen *snapshot.Snapshot) {
	schedule, err := verify.Pairs(p, nil, verify.Options{}, verify.PairOptions{Cover: report.CoverAll})
	if err != nil {
		t.Fatal(err)
	}
	results := new(snapshot.Fabric)
	for round, pairs := range schedule.Rounds {
		for i, pair := range pairs {
			test := snapshot.Test{Round: fmt.Sprint(round + 1), Gbps: new(392 - float64(i%9))}
			test.A.Device, test.A.Port, test.Z.Device, test.Z.Port = pair.A.Device, pair.A.Port, pair.Z.Device, pair.Z.Port
			results.Tests = append(results.Tests, test)
		}
	}
	seen.Readings = append(seen.Readings, &snapshot.Reading{Time: scene.Time, Fabric: results})
}

func judge(t *testing.T, s *scene.Scene, seen *snapshot.Snapshot, waivers ...report.Waiver) *report.Report {
	r, err := verify.Run(s.Plan, seen, verify.Options{
		Now: scene.Time.Add(time.Hour), Waivers: waivers,
		Profile: report.Profile{Acceptance: true, Soak: 30 * time.Minute, Require: map[string][]string{
			"compute": {"speed", "fec", "errors", "optics", "ber", "throughput"},
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// pagesOf gives the text of each page as a viewer finds it, without its spaces.
func pagesOf(t *testing.T, r *report.Report, name, lang string) []string {
	t.Helper()
	opts := render.Options{Lang: lang, Cover: covers[lang]}
	_, err := exec.LookPath("pdftotext")
	if warning := certificate.FontWarning(nil, opts); err != nil || !warning.IsZero() {
		if os.Getenv("CI") == "true" {
			t.Fatal(err, warning.In("en"))
		}
		t.Skip("needs pdftotext and a Chinese font")
	}
	var pdf bytes.Buffer
	if err := certificate.Write(&pdf, r, evidence, opts); err != nil {
		t.Fatal(err)
	}
	if *keep != "" {
		if err := os.WriteFile(filepath.Join(*keep, name+"-"+lang+".pdf"), pdf.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	reader := exec.CommandContext(t.Context(), "pdftotext", "-raw", "-", "-")
	reader.Stdin = &pdf
	text, err := reader.Output()
	if err != nil {
		t.Fatal(err)
	}
	pages := strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
	for i := range pages {
		pages[i] = withoutSpaces(pages[i])
	}
	if len(pages) != 5 {
		t.Fatalf("%s in %s has %d pages", name, lang, len(pages))
	}
	return pages
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func wantOn(t *testing.T, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(page, withoutSpaces(text)) {
			t.Errorf("no %q in %s", text, page)
		}
	}
}

func TestFivePagesAtAnySize(t *testing.T) {
	for _, hosts := range []int{64, 2048} {
		if hosts > 64 && testing.Short() {
			t.Skip("slow")
		}
		s := newHall(t, hosts)
		seen := soaked(s)
		addTraffic(t, s.Plan, seen)
		r := judge(t, s, seen)
		if r.Verdict != report.Pass {
			t.Fatalf("%d hosts: %s, %v", hosts, r.Verdict, r.NotChecked)
		}
		name := fmt.Sprint("pass-", hosts)
		pages := pagesOf(t, r, name, "en")
		wantOn(t, pages[0], "Watcher Ltd", "2026-03-04 06:00:00 UTC-05:00", "Soak: 35 min", "Page 1 of 5")
		wantOn(t, pages[1], "oversubscription 1:1", "R7", "management")
		wantOn(t, pages[2], "Below 1e-05", "384 Gbit/s", "99%")
		wantOn(t, pages[3], "Pre-FEC BER", "worst 384 Gbit/s")
		wantOn(t, pages[4], evidence)
		if slices.ContainsFunc(pages, func(page string) bool { return strings.Contains(page, "NOTACCEPTED") }) {
			t.Error("a pass is marked as not accepted")
		}
		wantOn(t, pagesOf(t, r, name, "zh")[0], "监理单位", "丙方监理有限公司", "2026-03-04 19:00:00 UTC+08:00")
	}
}

func TestEveryPageShowsAVerdictThatIsNoPass(t *testing.T) {
	s := newHall(t, 64)
	incomplete := judge(t, s, soaked(s), report.Waiver{ID: "gap:no-throughput-uplinks@compute", Reason: "spines arrive in May"})
	for cable := 0; cable < 200; cable += 2 {
		s.Cross(cable, cable+1)
	}
	for verdict, r := range map[report.Verdict]*report.Report{report.Incomplete: incomplete, report.Fail: judge(t, s, soaked(s))} {
		for _, lang := range []string{"en", "zh"} {
			for _, page := range pagesOf(t, r, string(verdict), lang) {
				wantOn(t, page, message.New("certificate.word-status-"+string(verdict)).In(lang))
			}
		}
	}
	wantOn(t, pagesOf(t, incomplete, "incomplete", "en")[4], "spines arrive in May", "gap:no-throughput@compute")
}

func TestALetterThatNoFontHasIsNamed(t *testing.T) {
	const linearB = "𐀀"
	p := &plan.Plan{Devices: []plan.Device{{Name: "gpu" + linearB}}}
	if warning := certificate.FontWarning(p, render.Options{}).In("en"); !strings.Contains(warning, linearB) {
		t.Errorf("the warning is %q", warning)
	}
	if warning := certificate.FontWarning(nil, render.Options{Cover: covers["en"]}); !warning.IsZero() {
		t.Error(warning.In("en"))
	}
}
