//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// printVersion runs a program with no environment but env.
func printVersion(tb testing.TB, program string, env ...string) {
	tb.Helper()
	cmd := exec.Command(program, "--version")
	cmd.Env = append(env, "GORACE=atexit_sleep_ms=0")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(string(out), "railcheck ") {
		tb.Fatalf("--version: %v\n%s", err, out)
	}
}

func compiledCode(folder string) []string {
	files, _ := filepath.Glob(filepath.Join(folder, "go-graphviz", "*", "*"))
	return files
}

// This also proves that package startup is initialised before go-graphviz.
func TestCompiledCodeStaysOutOfSharedFolders(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	home, shared := t.TempDir(), t.TempDir()
	printVersion(t, "railcheck", "HOME="+home, "TMPDIR="+shared)
	if files := compiledCode(filepath.Join(home, ".cache", "railcheck")); len(files) != 1 {
		t.Errorf("the user's cache holds %v, want one file", files)
	}
	if left, _ := os.ReadDir(shared); len(left) > 0 {
		t.Errorf("the temporary folder holds %v", left)
	}
}

func TestStartsWithoutATrustedFolder(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	shared := t.TempDir()
	open := filepath.Join(shared, "railcheck-"+strconv.Itoa(os.Geteuid()))
	if err := os.Mkdir(open, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(open, 0o777); err != nil {
		t.Fatal(err)
	}
	printVersion(t, "railcheck", "TMPDIR="+shared)
	if files := append(compiledCode(open), compiledCode(shared)...); len(files) > 0 {
		t.Errorf("code was kept where others can replace it: %v", files)
	}
}

// BenchmarkStartup times railcheck --version on a user's first run, and on later ones.
func BenchmarkStartup(b *testing.B) {
	program := filepath.Join(b.TempDir(), "railcheck")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			printVersion(b, program, "HOME="+b.TempDir())
		}
	})
	b.Run("warm", func(b *testing.B) {
		home := "HOME=" + b.TempDir()
		printVersion(b, program, home)
		for b.Loop() {
			printVersion(b, program, home)
		}
	})
}
