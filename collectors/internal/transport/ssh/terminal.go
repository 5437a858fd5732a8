package ssh

import (
	"bytes"
	"io"
	"slices"

	"github.com/scrapli/scrapligo/transport"
	"golang.org/x/crypto/ssh"
)

// The window is large so that a probe, which is sent before the pager is off, is neither wrapped nor paged.
const (
	terminalColumns = 511
	terminalRows    = 512
)

// tty is a shell on a pseudo-terminal, in the form of a scrapligo transport.
type tty struct {
	in     io.Writer
	out    io.Reader
	buffer []byte
	// held is the start of an escape sequence. scrapligo strips them read by read, and would miss one that is split.
	held []byte
}

func openTerminal(conn *connection) (*tty, error) {
	shell, err := conn.NewSession()
	if err != nil {
		return nil, err
	}
	// These fail only on a session that has been started.
	in, _ := shell.StdinPipe()
	out, _ := shell.StdoutPipe()
	if err := shell.RequestPty("vt100", terminalRows, terminalColumns, ssh.TerminalModes{ssh.ECHO: 1}); err != nil {
		return nil, err
	}
	return &tty{in: in, out: conn.metered(out)}, shell.Shell()
}

func (*tty) Open(*transport.Args) error { return nil }
func (*tty) Close() error               { return nil }
func (*tty) IsAlive() bool              { return true }

func (t *tty) Write(data []byte) error {
	_, err := t.in.Write(data)
	return err
}

func (t *tty) Read(size int) ([]byte, error) {
	if len(t.buffer) != size {
		t.buffer = make([]byte, size)
	}
	n, err := t.out.Read(t.buffer)
	if n == 0 && err != nil {
		return nil, io.EOF // after any other error scrapligo goes on reading
	}
	data := slices.Concat(t.held, t.buffer[:n])
	t.held = nil
	const longestEscape = 16
	if start := bytes.LastIndexByte(data, '\x1b'); start >= 0 && len(data)-start < longestEscape &&
		len(bytes.TrimLeft(data[start+1:], "[?;0123456789")) == 0 {
		data, t.held = data[:start], data[start:]
	}
	return data, nil
}
