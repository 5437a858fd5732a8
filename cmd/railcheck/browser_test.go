package main

import (
	"cmp"
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save the browser tests' screenshots in this `folder`")

// longWait only ends a test that would hang. How fast things are is for the benchmarks.
const longWait = 3 * time.Minute

type screen struct {
	name          string
	width, height int64
}

var (
	phoneScreen   = screen{"phone", 390, 844}
	desktopScreen = screen{"desktop", 1280, 900}
)

// tab is a page in a real Chromium.
type tab struct {
	tb  testing.TB
	ctx context.Context
}

// browserPath skips a test where a browser is not installed, except in CI.
func browserPath(tb testing.TB, program string) string {
	tb.Helper()
	skipIfShort(tb)
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		tb.Fatal(err)
	} else if err != nil {
		tb.Skip(program, "is not installed")
	}
	return path
}

// chromium is the browser that all tests share. The first test that needs it starts it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func sharedChromium(tb testing.TB) context.Context {
	tb.Helper()
	path := browserPath(tb, "chromium")
	chromium.once.Do(func() {
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU,
			chromedp.Flag("no-proxy-server", true), chromedp.WSURLReadTimeout(longWait))
		var allocator context.Context
		allocator, chromium.stop = chromedp.NewExecAllocator(context.Background(), options...)
		chromium.ctx, _ = chromedp.NewContext(allocator)
		chromium.err = chromedp.Do(chromium.ctx)
	})
	if chromium.err != nil {
		tb.Fatal(chromium.err)
	}
	return chromium.ctx
}

// withChromium runs the tests, and then stops the browser if one of them started it.
type withChromium struct{ *testing.M }

func (m withChromium) Run() int {
	code := m.M.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
	return code
}

// openTab opens a tab with cookies of its own. It fails the test on any script error, and on anything that the page's
// policy had to block.
func openTab(tb testing.TB, size screen, address string) *tab {
	tb.Helper()
	ctx, stop := chromedp.NewContext(sharedChromium(tb), chromedp.WithNewBrowserContext())
	p, watched := &tab{tb, ctx}, make(chan struct{})
	console := chromedp.Console(ctx)
	go func() {
		defer close(watched)
		for line, err := range console {
			if err != nil {
				return
			}
			threw := line.Type == chromedp.ConsoleException || strings.Contains(line.Text, "Uncaught")
			if threw || strings.Contains(line.Text, "Content Security Policy") {
				tb.Errorf("the page says: %s", line.Text)
			}
		}
	}()
	tb.Cleanup(func() {
		stop()
		<-watched
	})
	p.resize(size)
	p.do(chromedp.Navigate(address))
	return p
}

func (p *tab) resize(size screen) {
	p.tb.Helper()
	var touch []chromedp.EmulateViewportOption
	if size == phoneScreen {
		touch = append(touch, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.do(chromedp.EmulateViewport(size.width, size.height, touch...))
}

func inTab[T any](p *tab, action chromedp.Action[T]) T {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, longWait)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.tb.Fatal(err)
	}
	return value
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	inTab(p, chromedp.Steps(steps...))
}

func (p *tab) holds(expression string) bool {
	p.tb.Helper()
	return inTab(p, chromedp.Evaluate[bool]("Boolean("+expression+")", chromedp.EvalAwaitPromise))
}

func (p *tab) text() string {
	p.tb.Helper()
	return inTab(p, chromedp.Evaluate[string]("document.body.innerText"))
}

// texts gives the text of each element that a selector matches.
func (p *tab) texts(selector string) []string {
	p.tb.Helper()
	script := "[...document.querySelectorAll(" + strconv.Quote(selector) + ")].map((e) => e.textContent)"
	return inTab(p, chromedp.Evaluate[[]string](script))
}

func (p *tab) await(expression string) {
	p.tb.Helper()
	for start := time.Now(); !p.holds(expression); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > longWait {
			p.tb.Fatalf("never true: %s\nthe page shows:\n%.2000s", expression, p.text())
		}
	}
}

func showing(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}
func saying(words string) string {
	return "document.body.innerText.includes(" + strconv.Quote(words) + ")"
}

func (p *tab) click(selector string) {
	p.tb.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// tap touches an element as a finger does, once it is in the middle of the screen and clear of the header.
func (p *tab) tap(selector string) {
	p.tb.Helper()
	p.await(showing(selector))
	at := inTab(p, chromedp.Evaluate[[2]float64](`{
		const target = `+showing(selector)+`;
		target.scrollIntoView({ block: "center", inline: "center" });
		const { x, y, width, height } = target.getClientRects()[0];
		[x + width / 2, y + height / 2];
	}`))
	p.do(chromedp.TapXY(at[0], at[1]))
}

func (p *tab) number(expression string) float64 {
	p.tb.Helper()
	return inTab(p, chromedp.Evaluate[float64](expression))
}

// printed gives the text of each page that Print makes.
func (p *tab) printed(name string) []string {
	p.tb.Helper()
	file := filepath.Join(cmp.Or(*screenshots, p.tb.TempDir()), name+".pdf")
	if err := os.WriteFile(file, inTab(p, chromedp.PrintToPDF()), 0o644); err != nil {
		p.tb.Fatal(err)
	}
	text, err := exec.Command("pdftotext", "-layout", file, "-").Output()
	if err != nil {
		p.tb.Fatal("pdftotext, of poppler-utils:", err)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
}

// visit goes to a place in the page, and returns once that is drawn.
func (p *tab) visit(place string) {
	p.tb.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](`new Promise((done) => {
		const hash = `+strconv.Quote("#"+place)+`;
		if (location.hash === hash) return done();
		addEventListener("hashchange", () => requestAnimationFrame(() => done()), { once: true });
		location.hash = hash;
	})`, chromedp.EvalAwaitPromise))
}

// scan types as a barcode scanner does: wherever the focus is, and then Enter.
func (p *tab) scan(text string) {
	p.tb.Helper()
	p.do(chromedp.KeyEvent(text + "\r"))
}

// look checks that the view fits the screen's width and has no holes in its text.
func (p *tab) look(size screen, name string) {
	p.tb.Helper()
	if width := inTab(p, chromedp.Evaluate[int64]("document.documentElement.scrollWidth")); width > size.width {
		p.tb.Errorf("%s is %d px wide on a screen of %d", name, width, size.width)
	}
	text := p.text()
	for _, hole := range []string{"undefined", "NaN", "[object", "page.", "{"} {
		if strings.Contains(text, hole) {
			p.tb.Errorf("%s shows %q:\n%.2000s", name, hole, text)
		}
	}
	if *screenshots != "" {
		file := filepath.Join(*screenshots, name+"-"+size.name+".png")
		if err := os.WriteFile(file, inTab(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
			p.tb.Fatal(err)
		}
	}
}
