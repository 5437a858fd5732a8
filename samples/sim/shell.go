package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// Limits on what a client may have a simulated shell do.
const (
	maxScriptBytes = 1 << 20
	maxShellDepth  = 8
	maxScriptTime  = time.Minute
)

// linuxBox is a simulated device as an SSH client sees it. Its shell interprets a script in this process,
// with the device's own programs and files: it starts no program and opens no file of the real machine.
type linuxBox struct {
	fabric *Fabric
	device *device
	tree   *fileTree
}

func (b *linuxBox) login(ctx context.Context, command string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, cancel := context.WithTimeout(ctx, maxScriptTime)
	defer cancel()
	b.tree = b.device.inside.tree()
	// With no command, or a bare shell, the script comes on standard input.
	if slices.Contains([]string{"", "sh", "sh -s", "/bin/sh", "/bin/sh -s", "exec sh -s", "bash -s"}, command) {
		script, _ := io.ReadAll(io.LimitReader(stdin, maxScriptBytes)) // as in a real shell, a script that is cut short still runs
		command = string(script)
	}
	err := b.shell(ctx, 0, command, nil, stdout, stderr)
	if status, ok := errors.AsType[interp.ExitStatus](err); ok || err == nil {
		return int(status)
	}
	_, _ = fmt.Fprintln(stderr, "sh:", err) // if this fails, the exit status still tells
	return 2
}

func (b *linuxBox) shell(ctx context.Context, depth int, script string, args []string, stdout, stderr io.Writer) error {
	program, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	runner, err := interp.New(
		interp.Env(expand.ListEnviron("HOME=/", "PATH=/nonexistent")),
		interp.Params(append([]string{"--"}, args...)...),
		interp.StdIO(nil, stdout, stderr),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc {
			return func(ctx context.Context, args []string) error { return b.execute(ctx, depth, args) }
		}),
		interp.CallHandler(b.followLink),
		interp.OpenHandler(b.open),
		interp.StatHandler(func(_ context.Context, name string, _ bool) (fs.FileInfo, error) { return b.stat(name) }),
		interp.ReadDirHandler2(b.readDir),
		interp.AccessHandler(func(_ context.Context, name string, _ interp.AccessMode) error {
			_, err := b.stat(name)
			return err
		}),
	)
	if err != nil {
		return err
	}
	runner.Dir = "/" // with the real folder of a Windows machine, paths such as /sys would get its drive letter
	return runner.Run(ctx, program)
}

func (b *linuxBox) execute(ctx context.Context, depth int, args []string) error {
	call := interp.HandlerCtx(ctx)
	for len(args) > 1 && (args[0] == "sudo" || args[0] == "-n") {
		args = args[1:]
	}
	name := path.Base(args[0])
	isSubshell := name == "sh" && len(args) > 2 && args[1] == "-c"
	if isSubshell && depth < maxShellDepth {
		return b.shell(ctx, depth+1, args[2], args[min(4, len(args)):], call.Stdout, call.Stderr)
	}
	program, ok := programs[name]
	if !ok {
		_, _ = fmt.Fprintf(call.Stderr, "sh: %s: not found\n", name) // if this fails, the exit status still tells
		return interp.ExitStatus(127)
	}
	b.fabric.mu.RLock()
	output, ok := program(b, args[1:])
	b.fabric.mu.RUnlock()
	if _, err := io.WriteString(call.Stdout, output); err != nil || !ok {
		return interp.ExitStatus(1)
	}
	return nil
}

// followLink does the work of cd -P, which the interpreter lacks.
func (b *linuxBox) followLink(_ context.Context, args []string) ([]string, error) {
	if len(args) == 3 && args[0] == "cd" && args[1] == "-P" {
		return []string{"cd", cmp.Or(b.tree.links[strings.TrimPrefix(args[2], pciFolder+"/")], args[2])}, nil
	}
	return args, nil
}

// openFile drops what is written to it.
type openFile struct{ io.Reader }

func (openFile) Write(p []byte) (int, error) { return len(p), nil }
func (openFile) Close() error                { return nil }

func (b *linuxBox) open(_ context.Context, name string, _ int, _ os.FileMode) (io.ReadWriteCloser, error) {
	if content, ok := b.tree.files[name]; ok {
		return openFile{strings.NewReader(content + "\n")}, nil
	}
	if name != "/dev/null" {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return openFile{strings.NewReader("")}, nil
}
