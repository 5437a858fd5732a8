package local

import (
	"cmp"
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/internal/pace"
)

// mostOutput holds the sweep of the largest InfiniBand subnet.
const mostOutput = 256 << 20

// Shell runs scripts on this machine, and gives each so much time.
func Shell(ctx context.Context, timeout time.Duration) commands.Shell {
	return func(script string) (string, string, error) {
		ctx, cancel := pace.Process.WithTimeout(ctx, timeout)
		defer cancel()
		var stdout, stderr limited
		sh := exec.CommandContext(ctx, "/bin/sh")
		sh.Stdin, sh.Stdout, sh.Stderr = strings.NewReader(script), &stdout, &stderr
		// A tool that hangs in a broken driver cannot be killed, and would hold the pipes for good.
		sh.WaitDelay = time.Second
		endWithChildren(sh)
		err := sh.Run()
		return stdout.text.String(), stderr.text.String(), cmp.Or(ctx.Err(), err)
	}
}

// limited drops what is past the limit. The commands that are lost with it count as cut short.
type limited struct{ text strings.Builder }

func (l *limited) Write(p []byte) (int, error) {
	l.text.Write(p[:min(len(p), mostOutput-l.text.Len())])
	return len(p), nil
}
