// Command railcheck verifies the cabling and topology of a GPU cluster against its plan.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/startup"
	"github.com/railcheck/railcheck/internal/message"
)

// exitCode ends a command with that code and no further message.
type exitCode int

const (
	exitPass       exitCode = 0
	exitFail       exitCode = 1
	exitCannotRun  exitCode = 2
	exitIncomplete exitCode = 3
)

func (c exitCode) Error() string { return "exit code " + strconv.Itoa(int(c)) }

func main() {
	startup.Finish()
	tuneGarbageCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C ends collection and keeps what was read. The second ends the program.
	context.AfterFunc(ctx, stop)
	os.Exit(int(run(ctx, os.Args[1:], os.Stdout, os.Stderr)))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) exitCode {
	a := &app{stdout: stdout, stderr: stderr, lang: languageIn(args)}
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	if errors.Is(err, context.Canceled) {
		a.tell(message.New("run.interrupted"))
	} else if !errors.Is(err, syscall.EPIPE) {
		a.tell(message.New("cli.error", "cause", err))
	}
	return exitCannotRun
}
