package ssh

import (
	"io"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/pace"
)

// maxReplyBytes bounds all that one device may send, far above what a full chassis does.
const maxReplyBytes = 64 << 20

// posixShell is named in full because the user's own shell may be csh or fish, and because a CLI takes "sh" for "show".
const posixShell = "/bin/sh"

var errNoSession = fact.Fail(snapshot.CauseRefused, message.New("ssh.no-session"))

func tooLarge() error {
	return fact.Fail(snapshot.CauseTooLarge, message.New("ssh.too-large", "limit", maxReplyBytes>>20))
}

// exec runs a script. If longestSilence is set, a server that stays silent for so long is taken to have no shell.
//
// It works on the bare channel because ssh.Session waits for the command to be accepted before it sends
// the script, and for the exit status after the output.
func (c *connection) exec(script string, longestSilence time.Duration) (stdout, stderr string, err error) {
	channel, requests, err := c.OpenChannel("session", nil)
	if err != nil {
		return "", "", errNoSession
	}
	defer channel.Close()
	go ssh.DiscardRequests(requests)
	// OpenSSH starts something for every command, so only other servers are asked whether they did.
	ask := !strings.Contains(string(c.ServerVersion()), "OpenSSH")
	started, err := channel.SendRequest("exec", ask, ssh.Marshal(struct{ Command string }{posixShell}))
	if err != nil || ask && !started {
		return "", "", err
	}
	var out, diagnostics strings.Builder
	var helpers sync.WaitGroup
	helpers.Go(func() {
		_, _ = io.WriteString(channel, script) // a failure shows as a script that did not end
		_ = channel.CloseWrite()
		_, _ = io.Copy(&diagnostics, c.metered(channel.Stderr()))
	})
	reply := c.metered(channel)
	if longestSilence > 0 {
		watch := pace.Process.AfterFunc(longestSilence, c.close)
		_, _ = io.CopyN(&out, reply, 1)
		watch.Stop()
	}
	_, _ = io.Copy(&out, reply)
	helpers.Wait()
	if c.overflowed.Load() {
		err = tooLarge()
	}
	return out.String(), diagnostics.String(), err
}

// metered hangs up on a device that has sent too much.
func (c *connection) metered(from io.Reader) io.Reader { return meter{from, c} }

type meter struct {
	from io.Reader
	conn *connection
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.from.Read(p)
	if m.conn.received.Add(int64(n)) > maxReplyBytes {
		m.conn.overflowed.Store(true)
		m.conn.close()
		return 0, io.EOF
	}
	return n, err
}
