package transporttest

import (
	"context"
	"io"
	"io/fs"
	"strings"

	server "github.com/gliderlabs/ssh"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// interpreter stands in for /bin/sh where there is none. It has the script of each program by name, and starts no real one.
type interpreter map[string]string

func (programs interpreter) serve(s server.Session) {
	script, _ := io.ReadAll(s) // as in a real shell, a script that is cut short still runs
	_ = programs.run(s.Context(), string(script), nil, interp.HandlerContext{Env: expand.ListEnviron(), Stdout: s, Stderr: s.Stderr()})
}

func (programs interpreter) run(ctx context.Context, script string, args []string, caller interp.HandlerContext) error {
	parsed, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	runner, err := interp.New(
		interp.Env(caller.Env),
		interp.Params(append([]string{"--"}, args...)...),
		interp.StdIO(nil, caller.Stdout, caller.Stderr),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return programs.execute }),
		interp.ReadDirHandler2(func(context.Context, string) ([]fs.DirEntry, error) { return nil, fs.ErrNotExist }),
	)
	if err != nil {
		return err
	}
	return runner.Run(ctx, parsed)
}

func (programs interpreter) execute(ctx context.Context, args []string) error {
	script, ok := programs[args[0]]
	if !ok {
		return interp.ExitStatus(127)
	}
	return programs.run(ctx, script, args[1:], interp.HandlerCtx(ctx))
}
