package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefoxSettings let Firefox choose a free port for Marionette, its remote control, and keep it off the network.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox is a connection to Marionette, which sends each message as its length, a colon, and JSON.
type firefox struct {
	t       *testing.T
	conn    net.Conn
	replies *bufio.Reader
}

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	profile := t.TempDir()
	cmd := exec.Command(browserPath(t, "firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	f := &firefox{t: t}
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	// Its child processes hold this output too, so Wait returns only when none is left to write in the profile.
	var output strings.Builder
	cmd.Stderr = &output
	f.must(cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if t.Failed() {
			t.Log(&output)
		}
	})
	for start := time.Now(); f.conn == nil; time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > longWait {
			t.Fatal("Firefox never opened its port")
		}
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
	}
	t.Cleanup(func() { _ = f.conn.Close() })
	f.replies = bufio.NewReader(f.conn)
	f.receive() // its greeting
	f.command("WebDriver:NewSession", map[string]any{"timeouts": map[string]any{"script": longWait.Milliseconds()}})
	return f
}

func (f *firefox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *firefox) receive() []byte {
	f.t.Helper()
	f.must(f.conn.SetDeadline(time.Now().Add(longWait)))
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	f.must(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	f.must(err)
	return message
}

// command gives the JSON of a command's result.
func (f *firefox) command(name string, arguments map[string]any) string {
	f.t.Helper()
	const isCommand, id = 0, 1
	request, err := json.Marshal([]any{isCommand, id, name, arguments})
	f.must(err)
	_, err = fmt.Fprintf(f.conn, "%d:%s", len(request), request)
	f.must(err)
	var reply [4]json.RawMessage
	f.must(json.Unmarshal(f.receive(), &reply))
	failure, result := string(reply[2]), string(reply[3])
	if failure != "null" {
		f.t.Fatalf("%s: %s", name, failure)
	}
	return result
}

// after runs a statement that changes the address, and gives the value of an expression once the new view is drawn.
func (f *firefox) after(statement, expression string) string {
	f.t.Helper()
	script := `return new Promise((done) => { addEventListener("hashchange", done, { once: true }); ` + statement + ` })
		.then(() => ` + expression + `)`
	return f.command("WebDriver:ExecuteScript", map[string]any{"script": script, "args": []any{}})
}

func TestPageWorksInFirefox(t *testing.T) {
	h, _ := reversedLeaf(t)
	f := startFirefox(t)
	f.command("WebDriver:Navigate", map[string]any{"url": h.page()})
	for _, view := range []pageView{
		{"jobs", "view=jobs", ".job .close-up .wire"},
		{"racks", "view=racks", ".tile.work"},
		{"rails", "view=rails", ".block .miswired"},
		{"rack", "rack=A01", ".elevation"},
		{"device", "device=" + h.plan.Links[0].Z.Device, ".switch .port.miswired"},
		{"cable", h.cablePlace(0), ".one-cable"},
		{"search", "find=job+2", ".job"},
		{"graph", "view=graph", ".picture a text"},
	} {
		isDrawn := showing(view.shows) + "?.getBoundingClientRect().width > 0 && document.documentElement.scrollWidth <= innerWidth"
		if got := f.after("location.hash = '"+view.place+"'", isDrawn); !strings.Contains(got, "true") {
			t.Errorf("the %s view lacks %s, or is too wide: %s", view.name, view.shows, got)
		}
	}
	click := showing(".picture a") + ".dispatchEvent(new MouseEvent('click', { bubbles: true }))"
	if got := f.after(click, "document.body.innerText"); !strings.Contains(got, "Move to") {
		t.Errorf("a click on the graph's fault shows %s", got)
	}
}
