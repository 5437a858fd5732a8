package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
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

// openTab fails the test on any script error, and on anything that the page's policy had to block.
func openTab(tb testing.TB, size screen, address string) *tab {
	tb.Helper()
	skipIfShort(tb)
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		tb.Fatal(err)
	} else if err != nil {
		tb.Skip("chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.Flag("no-proxy-server", true), chromedp.WSURLReadTimeout(longWait))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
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
