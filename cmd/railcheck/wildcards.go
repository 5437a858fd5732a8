package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// expandWildcards lets a command take logs\*.txt, which the shells of Windows leave to the program.
// The values of flags stay as they are: in --only device=gpu*, the pattern is for devices.
func expandWildcards(cmd *cobra.Command) {
	check, run := cmd.Args, cmd.RunE
	if check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return check(cmd, matchingFiles(args)) }
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return run(cmd, matchingFiles(args)) }
}

// matchingFiles keeps a pattern that matches nothing, so that the error can name it.
func matchingFiles(args []string) []string {
	var files []string
	for _, arg := range args {
		var matches []string
		if _, missing := os.Lstat(arg); missing != nil && strings.ContainsAny(arg, "*?") {
			// Only * and ? are wildcards. A folder may be named "hall [3]".
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		files = append(files, matches...)
	}
	return files
}
