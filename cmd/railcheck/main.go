// Command railcheck verifies the cabling and topology of a GPU cluster against its plan.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strconv"
	"syscall"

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
	tuneGarbageCollector()
	enableEscapes(os.Stdout)
	enableEscapes(os.Stderr)
	a := &app{stdout: os.Stdout, stderr: os.Stderr}
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		if a.handlesInterrupt.Load() {
			cancel()
			<-signals // a second Ctrl-C ends any command
		}
		a.drafts.Abandon()
		os.Exit(int(exitIncomplete))
	}()
	os.Exit(int(a.run(ctx, os.Args[1:])))
}

func (a *app) run(ctx context.Context, args []string) exitCode {
	a.lang = languageIn(args)
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return exitPass
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	if errors.Is(err, context.Canceled) {
		a.tell(message.New("run.interrupted"))
		return exitIncomplete
	}
	if !errors.Is(err, syscall.EPIPE) {
		a.tell(message.New("cli.error", "cause", err))
	}
	return exitCannotRun
}
