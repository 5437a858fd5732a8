package sim

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	server "github.com/gliderlabs/ssh"
)

// switchCLI is the command line of a switch that has no shell.
type switchCLI struct {
	// prompt has a place for the device's name.
	prompt  string
	refusal string
	// commands holds the reply to each command. They run under the fabric's lock.
	commands map[string]func(d *device, uptime time.Duration) string
}

// switchCLIs holds each command line by the platform's name in a plan.
var switchCLIs = map[string]*switchCLI{"ruijie": &ruijieCLI, "onyx": &onyxCLI}

func saysNothing(*device, time.Duration) string { return "" }

// serveCLI answers commands until the client leaves. The server turns line ends into those of a terminal.
func (f *Fabric) serveCLI(d *device, session server.Session) {
	if _, _, onTerminal := session.Pty(); !onTerminal {
		_, _ = io.WriteString(session, d.cli.refusal) // the client may have left
		return
	}
	keys := bufio.NewReader(io.LimitReader(session, maxScriptBytes))
	for reply := ""; ; {
		_, _ = fmt.Fprintf(session, "%s"+d.cli.prompt, reply, d.name) // a client that has left shows in the next read
		command, err := readEchoing(keys, session)
		if err != nil || command == "exit" {
			return
		}
		reply = f.reply(d, command)
	}
}

func (f *Fabric) reply(d *device, command string) string {
	run, known := d.cli.commands[command]
	switch {
	case command == "":
		return ""
	case !known:
		return d.cli.refusal
	}
	f.mu.RLock()
	defer f.mu.RUnlock()
	return run(d, time.Since(f.booted))
}

// readEchoing reads a line as a terminal does, showing what is typed before the line ends.
func readEchoing(keys *bufio.Reader, screen io.Writer) (string, error) {
	var line []byte
	for shown := 0; ; {
		key, err := keys.ReadByte()
		if err != nil {
			return "", err
		}
		if key == '\r' || key == '\n' {
			_, err = screen.Write(append(line[shown:], '\n'))
			return strings.Join(strings.Fields(string(line)), " "), err
		}
		line = append(line, key)
		if keys.Buffered() == 0 {
			_, _ = screen.Write(line[shown:]) // a client that has left shows in the next read
			shown = len(line)
		}
	}
}

// eachPort joins what a command prints for each of a device's ports.
func eachPort(text func(*port) string) func(*device, time.Duration) string {
	return func(d *device, _ time.Duration) string {
		var out strings.Builder
		for _, p := range d.ports {
			out.WriteString(text(p))
		}
		return out.String()
	}
}

// daysAndClock parts a span into whole days and the rest, as "04:05:06".
func daysAndClock(span time.Duration) (days int, clock string) {
	return int(span / (24 * time.Hour)), time.Time{}.Add(span).Format(time.TimeOnly)
}

// moduleSerial differs for each port of a fabric.
func (p *port) moduleSerial() string { return fmt.Sprintf("SIM%06d%04d", p.device.number, p.index) }
