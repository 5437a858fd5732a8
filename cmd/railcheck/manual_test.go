package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"github.com/railcheck/railcheck/verify/report"
)

var (
	fencedBlock  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	shownCommand = regexp.MustCompile(`(?m)^\s*(?:\$ )?(?:bin/)?railcheck ([a-z-][^|<>#&;)\n]*)`)
	promptLine   = regexp.MustCompile(`(?m)^\$ (?:.*\\\n)*.*`)
	pageLink     = regexp.MustCompile(`\]\(([^):#]+)[#)]`)
)

// manualPages gives the text of each page by its path.
func manualPages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md", "../../docs/zh/*.md", "../../samples/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(text)
		}
	}
	if len(pages) == 0 {
		t.Fatal("no pages")
	}
	return pages
}

// TestManualCommandsRun runs each page's "sh" blocks in order, beside a copy of samples/. A verdict is no failure.
// The lines of its "output" blocks must be among what they print.
func TestManualCommandsRun(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const preamble = `set -eo pipefail
railcheck() { command railcheck "$@" || case $? in 1|3) ;; *) return 2 ;; esac; }
mkdir out
`
	for path, text := range manualPages(t) {
		blocks := map[string]string{}
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			blocks[block[1]] += block[2]
		}
		script := blocks["sh"]
		if script == "" {
			continue
		}
		t.Run(strings.TrimLeft(filepath.ToSlash(path), "./"), func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), "bash", "-xc", preamble+script)
			cmd.Dir = t.TempDir()
			if err := os.CopyFS(filepath.Join(cmd.Dir, "samples"), os.DirFS("../../samples")); err != nil {
				t.Fatal(err)
			}
			said, err := cmd.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, said[max(0, len(said)-2000):])
			}
			checkShownOutput(t, blocks["output"], string(said))
		})
	}
}

// A page writes "…" where it leaves something out.
func checkShownOutput(t *testing.T, shown, said string) {
	t.Helper()
	for _, piece := range strings.FieldsFunc(shown, func(r rune) bool { return r == '\n' || r == '…' }) {
		if !strings.Contains(said, strings.TrimSpace(piece)) {
			t.Errorf("the page shows %q, which its commands do not print", piece)
		}
	}
}

// Commands that need real devices cannot be run, but their names and flags can be checked.
func checkShownCommands(t *testing.T, where, text string) {
	t.Helper()
	for _, match := range shownCommand.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), -1) {
		args, err := shell.Fields(strings.NewReplacer("$(", "", "*", "x").Replace(match[1]), func(string) string { return "x" })
		if err != nil {
			continue // the line goes on inside a quotation
		}
		cmd, args, err := (&app{stdout: io.Discard, stderr: io.Discard}).rootCommand().Find(args)
		if err == nil {
			err = cmd.ParseFlags(args)
		}
		if err != nil || cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
			t.Errorf("%s shows %q, which is no command line: %v", where, match[0], err)
		}
	}
}

func TestManualNamesWhatExists(t *testing.T) {
	t.Parallel()
	pages := manualPages(t)
	readmes := pages[filepath.FromSlash("../../README.md")] + pages[filepath.FromSlash("../../README.zh.md")]
	for path, text := range pages {
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			if block[1] == "console" {
				checkShownCommands(t, path, strings.Join(promptLine.FindAllString(block[2], -1), "\n"))
			}
		}
		for _, link := range pageLink.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is not there", path, link[1])
			}
		}
		page, inDocs := strings.CutPrefix(filepath.ToSlash(path), "../../docs/")
		if inDocs && !strings.Contains(readmes, "(docs/"+page+")") {
			t.Errorf("no README lists %s", page)
		}
	}
}

func TestManualPagesOpenWithACommand(t *testing.T) {
	t.Parallel()
	opening := regexp.MustCompile("\\A# .*\n(?:\n|[^`#\n].*\n|`[^`].*\n)*```(?:sh\n[^`]*```\n\n```output|console\n(?:[$#] .*\n)+[^$#`])")
	exempt := []string{"README.md", "README.zh.md", "architecture.md", "changelog.md", "install.md", "performance.md"}
	for path, text := range manualPages(t) {
		if !slices.Contains(exempt, filepath.Base(path)) && !opening.MatchString(text) {
			t.Errorf("%s does not open with a command and its output", path)
		}
	}
}

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, member := range cmd.Commands() {
		eachCommand(member, visit)
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	t.Parallel()
	eachCommand((&app{stdout: io.Discard, stderr: io.Discard}).rootCommand(), func(cmd *cobra.Command) {
		args := append(strings.Fields(cmd.CommandPath())[1:], "--help")
		help, _ := runInProcess(t, exitPass, args...)
		if !strings.Contains(cmd.Example, cmd.CommandPath()) || !strings.Contains(help, cmd.Example) {
			t.Errorf("the help of %s has no example of it:\n%s", cmd.CommandPath(), help)
		}
		checkShownCommands(t, cmd.CommandPath(), cmd.Example)
	})
}

func TestHelpListsAccessFlagsApart(t *testing.T) {
	t.Parallel()
	help, _ := runInProcess(t, exitPass, "verify", "--help")
	own, access, _ := strings.Cut(help, "Flags for reaching devices:")
	if !strings.Contains(own, "--baseline") || strings.Contains(own, "--tls-ca") || !strings.Contains(access, "--tls-ca") {
		t.Error(help)
	}
}

func TestManualHasEveryKindInChinese(t *testing.T) {
	t.Parallel()
	page := manualPages(t)[filepath.FromSlash("../../docs/zh/findings.md")]
	for _, kind := range report.Kinds() {
		if !strings.Contains(page, "`"+kind+"`") {
			t.Errorf("docs/zh/findings.md lacks %q", kind)
		}
	}
}
