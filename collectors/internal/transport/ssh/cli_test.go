package ssh_test

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	server "github.com/gliderlabs/ssh"
	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// switchCLI is a command line that is no shell. It refuses whatever it has no reply for.
type switchCLI struct {
	greeting, prompt string
	replies          map[string]string
	// instead may answer a command in its own way, and reports whether it did.
	instead func(command string, keys *bufio.Reader, s server.Session) bool

	mu    sync.Mutex
	heard []string
}

func (c *switchCLI) serve(s server.Session) {
	const refusal = "% Invalid input\n"
	if _, _, onTerminal := s.Pty(); !onTerminal {
		_, _ = io.WriteString(s, refusal)
		return
	}
	keys := bufio.NewReader(s)
	_, _ = io.WriteString(s, c.greeting)
	if strings.HasSuffix(c.greeting, "[Y/N]:") {
		if answer, _ := keys.ReadString('\n'); answer != "n\n" {
			return
		}
	}
	for {
		_, _ = io.WriteString(s, "\n"+c.prompt)
		line, err := readEchoing(keys, s)
		if err != nil {
			return
		}
		command := strings.TrimSpace(line)
		c.mu.Lock()
		c.heard = append(c.heard, command)
		c.mu.Unlock()
		if c.instead != nil && c.instead(command, keys, s) {
			continue
		}
		reply, known := c.replies[command]
		if !known {
			reply = refusal
		}
		_, _ = io.WriteString(s, reply)
	}
}

// readEchoing reads a line as a terminal does, showing what is typed before the line ends.
func readEchoing(keys *bufio.Reader, screen io.Writer) (string, error) {
	var line []byte
	shown := 0
	for !bytes.HasSuffix(line, []byte("\n")) {
		key, err := keys.ReadByte()
		if err != nil {
			return "", err
		}
		line = append(line, key)
		if key == '\n' || keys.Buffered() == 0 {
			_, _ = screen.Write(line[shown:])
			shown = len(line)
		}
	}
	return string(line), nil
}

func TestEveryCLIIsDetectedAndGivesWhatItsSavedOutputDoes(t *testing.T) {
	corpus := filepath.Join(facttest.CorpusFolder(t), "cli")
	for platform, c := range map[string]struct{ prompt, version, lldp, file string }{
		"eos":     {"leaf01>", "", "show lldp neighbors detail | json", "show_lldp_neighbors_detail.2.json"},
		"nxos":    {"leaf01# ", "", "show lldp neighbors detail", "show_lldp_neighbors_detail.1.txt"},
		"junos":   {"{master:0}\naudit@leaf01> ", "", "show lldp neighbors | display xml | no-more", "show_lldp_neighbors.2.xml"},
		"huawei":  {"<leaf01>", "", "display lldp neighbor", "display_lldp_neighbor.1.txt"},
		"comware": {"<leaf01>", "", "display lldp neighbor-information verbose", "display_lldp_neighbor-information_verbose.1.txt"},
		"srlinux": {"--{ running }--[  ]--\nA:leaf01# ", "", "info from state system lldp | as json", "info_from_state_system_lldp.1.json"},
		"os10":    {"leaf01# ", "Dell SmartFabric OS10 Enterprise\n", "show lldp neighbors | display-xml", "show_lldp_neighbors.1.xml"},
	} {
		t.Run(platform, func(t *testing.T) {
			read := func(name string) string {
				data, err := os.ReadFile(filepath.Join(corpus, platform, name))
				if err != nil {
					t.Fatal(err)
				}
				return string(data)
			}
			verb := "show"
			if strings.HasPrefix(c.prompt, "<") {
				verb = "display"
			}
			if c.version == "" {
				c.version = read(verb + "_version.1.txt")
			}
			box := &switchCLI{greeting: "Last login: never", prompt: c.prompt, replies: map[string]string{verb + " version": c.version, c.lldp: read(c.file)}}
			address, opts := transporttest.ServeSSH(t, &server.Server{Handler: box.serve})
			live := transporttest.CollectOne(t, address, opts)
			saved, err := collectors.ReadFiles(t.Context(), []string{filepath.Join(corpus, platform, c.file)}, collectors.FileOptions{})
			if err != nil || len(saved.Readings) != 1 || live.System.Platform != platform || live.Tables.Neighbors.State != snapshot.Complete {
				t.Fatalf("%v; read as %q: %+v %+v", err, live.System.Platform, live.Failure, live.Tables.Neighbors)
			}
			if diff := cmp.Diff(saved.Readings[0].Neighbors, live.Neighbors); diff != "" || len(live.Neighbors) == 0 {
				t.Errorf("(-saved +live):\n%s", diff)
			}
			listed, _ := collectors.Commands(platform, false)
			for _, command := range box.heard {
				if command != verb+" version" && !slices.Contains(listed, command) {
					t.Errorf("%q was sent, but collect --commands does not list it", command)
				}
			}
		})
	}
}

func TestAnAwkwardCLI(t *testing.T) {
	const (
		lldp  = "display lldp neighbor"
		first = "100GE1/0/1 has 1 neighbor(s):\n\nNeighbor index :1\nPort ID subtype :interfaceName\nPort ID :rail0\nSystem name :gpu01\n"
		rest  = "\n100GE1/0/2 has 1 neighbor(s):\n\nNeighbor index :1\nPort ID subtype :interfaceName\nPort ID :rail0\nSystem name :gpu02\n"
	)
	for name, c := range map[string]struct {
		after   func(keys *bufio.Reader, s server.Session)
		timeout time.Duration
		cause   snapshot.Cause
	}{
		"a pager that stays on": {after: func(keys *bufio.Reader, s server.Session) {
			_, _ = io.WriteString(s, "  ---- More ----")
			if key, _ := keys.ReadByte(); key == ' ' {
				_, _ = io.WriteString(s, "\x1b[16D                \x1b[16D"+rest)
			}
		}},
		"another switch's prompt in a description": {after: func(_ *bufio.Reader, s server.Session) {
			_, _ = io.WriteString(s, "System description :up to\n<spine01>")
			time.Sleep(50 * time.Millisecond)
			_, _ = io.WriteString(s, "\n"+rest)
		}},
		"hangs up midway":  {after: func(_ *bufio.Reader, s server.Session) { _ = s.Close() }, cause: snapshot.CauseCutShort},
		"stalls midway":    {after: func(_ *bufio.Reader, s server.Session) { <-s.Context().Done() }, timeout: 4 * time.Second, cause: snapshot.CauseTimeout},
		"an endless reply": {after: endless, timeout: 10 * time.Minute, cause: snapshot.CauseTooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			box := &switchCLI{
				greeting: "The password needs to be changed. Change now? [Y/N]:", prompt: "<leaf01>",
				replies: map[string]string{"display version": "Huawei Versatile Routing Platform Software\nVRP (R) software, Version 8.180 (CE8850 V200R005C10)\n"},
				instead: func(command string, keys *bufio.Reader, s server.Session) bool {
					if command == lldp {
						_, _ = io.WriteString(s, first)
						c.after(keys, s)
					}
					return command == lldp
				},
			}
			address, opts := transporttest.ServeSSH(t, &server.Server{Handler: box.serve, Version: "HUAWEI-1.5"})
			if c.timeout != 0 {
				transporttest.Slow(t)
				opts.Timeout = c.timeout
			}
			r := transporttest.CollectOne(t, address, opts)
			if c.cause == "" {
				if r.Name != "leaf01" || len(r.Neighbors) != 2 || r.Neighbors[1].SystemName != "gpu02" {
					t.Errorf("%+v, %+v", r, r.Tables.Neighbors.Failure)
				}
				return
			}
			transporttest.WantFailure(t, r.Failure, c.cause, "")
		})
	}
}

func endless(_ *bufio.Reader, s server.Session) {
	for lines := strings.Repeat(strings.Repeat("x", 1023)+"\n", 32); ; {
		if _, err := io.WriteString(s, lines); err != nil {
			return
		}
	}
}

func TestAPromptThatShowsTheTime(t *testing.T) {
	box := &switchCLI{prompt: "leaf01.09:59:59#", replies: map[string]string{
		"show version":                      "Arista DCS-7060DX5-64S\nSoftware image version: 4.32.1F\n",
		"show lldp neighbors detail | json": `{"lldpNeighbors":{"Ethernet1/1":{"lldpNeighborInfo":[{"systemName":"gpu01","chassisId":"0200.0000.0002","neighborInterfaceInfo":{"interfaceId":"rail0"}}]}}}`,
	}}
	box.instead = func(string, *bufio.Reader, server.Session) bool {
		box.prompt = "leaf01.10:00:00#"
		return false
	}
	address, opts := transporttest.ServeSSH(t, &server.Server{Handler: box.serve})
	r := transporttest.CollectOne(t, address, opts)
	wantNeighbour(t, r)
	if r.Name != "leaf01" {
		t.Errorf("named %q", r.Name)
	}
}

// BenchmarkCLI logs in to one switch on loopback, and sends it all of EOS's commands.
func BenchmarkCLI(b *testing.B) {
	box := &switchCLI{prompt: "leaf01#", replies: map[string]string{"show version": "Arista DCS-7060DX5-64S\nSoftware image version: 4.32.1F\n"}}
	address, opts := transporttest.ServeSSH(b, &server.Server{Handler: box.serve})
	for b.Loop() {
		transporttest.Collect(b, []access.Target{{Device: "leaf01", Address: address, Platform: "eos"}}, opts)
	}
	if len(box.heard) == 0 {
		b.Fatal("no command was sent")
	}
	b.ReportMetric(float64(len(box.heard))/float64(b.N), "commands")
}

func TestARefusedCommandIsUnavailableAndTheSameWordsInATableAreNot(t *testing.T) {
	const lldp = "display lldp neighbor"
	table := "100GE1/0/1 has 1 neighbor(s):\n\nNeighbor index :1\nPort ID subtype :interfaceName\nPort ID :rail0\n" +
		"Port description :Error: Wrong parameter\nSystem name :gpu01\n"
	box := &switchCLI{prompt: "<leaf01>", replies: map[string]string{
		"display version":   "Huawei Versatile Routing Platform Software\nVRP (R) software, Version 8.180 (CE8850 V200R005C10)\n",
		lldp:                table,
		"display interface": "    ^\nError:Ambiguous command found at '^' position.\n",
	}}
	address, opts := transporttest.ServeSSH(t, &server.Server{Handler: box.serve})
	r := transporttest.CollectOne(t, address, opts)
	wantNeighbour(t, r)
	transporttest.WantFailure(t, r.Tables.Ports.Failure, snapshot.CauseUnavailable, "Ambiguous command")
}

func TestALegalNoticeIsConfirmed(t *testing.T) {
	for _, ending := range []string{"", " ", "\n"} {
		box := &switchCLI{
			greeting: "The default password is not secure. Change it now? [Y/N]:", prompt: "<leaf01>",
			replies: map[string]string{"display version": "H3C Comware Software, Version 7.1.070, Release 6710\n"},
		}
		address, opts := transporttest.ServeSSH(t, &server.Server{Version: "Comware-7.1.070", Handler: func(s server.Session) {
			_, _ = io.WriteString(s, "Authorised users only.\nPress Y or ENTER to continue, N to exit."+ending)
			key := make([]byte, 1)
			_, _ = s.Read(key)
			if strings.ContainsAny(string(key), "Yy\r\n") {
				box.serve(s)
			}
		}})
		opts.Timeout = 20 * time.Second
		r := transporttest.CollectOne(t, address, opts)
		if !slices.Contains(box.heard, "display lldp neighbor-information verbose") {
			t.Errorf("ending in %q, the switch was sent %q: %+v", ending, box.heard, r.Failure)
		}
	}
}
