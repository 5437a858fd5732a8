package main

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var updateScripts = flag.Bool("update", false, "rewrite the golden files in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(withEmulator{withChromium{m}}, map[string]func(){"railcheck": main})
}

// withEmulator lets tests that run under QEMU start railcheck, which the kernel cannot do alone. It replaces the program
// that testscript has put first on the path with a script.
type withEmulator struct{ testscript.TestingM }

func (m withEmulator) Run() int {
	if emulator := os.Getenv("RAILCHECK_TEST_EMULATOR"); emulator != "" {
		program := filepath.Join(filepath.SplitList(os.Getenv("PATH"))[0], "railcheck")
		script := fmt.Sprintf("#!/bin/sh\nexec '%s' -0 railcheck \"$0.emulated\" \"$@\"\n", emulator)
		if err := errors.Join(os.Rename(program, program+".emulated"), os.WriteFile(program, []byte(script), 0o700)); err != nil {
			log.Print(err)
			return 1
		}
	}
	return m.TestingM.Run()
}

// TestScripts runs testdata/script. $SAMPLES is the samples folder, and "exits N ARGS..." runs railcheck
// and requires that exit code.
func TestScripts(t *testing.T) {
	samples, err := filepath.Abs("../../samples")
	if err != nil {
		t.Fatal(err)
	}
	// With no cache folder, each script would compile Graphviz again.
	cache, _ := os.UserCacheDir()
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *updateScripts,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAMPLES", samples)
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("LocalAppData", cache)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unzipped": unzipped},
	})
}

// unzipped prints the content of every file in an archive.
func unzipped(ts *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(ts.MkAbs(args[0]))
	ts.Check(err)
	defer func() { ts.Check(archive.Close()) }()
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		ts.Check(err)
		_, err = ts.Stdout().Write(content)
		ts.Check(err)
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("railcheck", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
