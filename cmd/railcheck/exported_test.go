package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const exportedFile = "../../.ci/exported.txt"

// TestExportedNames holds the Go names, JSON keys, commands and flags that users may rely on to their list.
func TestExportedNames(t *testing.T) {
	t.Parallel()
	lines := append(commandLines(), goLines(t)...)
	slices.Sort(lines)
	got := strings.Join(slices.Compact(lines), "\n") + "\n"
	if *updateScripts {
		putFile(t, exportedFile, got)
	}
	want, err := os.ReadFile(exportedFile)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("a line that goes or changes breaks users; record a new one with -update (-listed +found):\n%s", diff)
	}
}

func commandLines() []string {
	var lines []string
	eachCommand((&app{stdout: io.Discard, stderr: io.Discard}).rootCommand(), func(cmd *cobra.Command) {
		line := cmd.CommandPath()
		lines = append(lines, line)
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			lines = append(lines, strings.TrimSuffix(line+" --"+flag.Name+" -"+flag.Shorthand, " -"))
		})
	})
	return lines
}

func goLines(t *testing.T) []string {
	t.Helper()
	var lines []string
	err := fs.WalkDir(os.DirFS("../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (strings.HasPrefix(path, ".") || slices.Contains([]string{"internal", "cmd", "testdata"}, entry.Name())):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../..", path), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			for _, line := range declared(declaration) {
				lines = append(lines, filepath.ToSlash(filepath.Dir(path))+": "+line)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func declared(declaration ast.Decl) []string {
	if function, ok := declaration.(*ast.FuncDecl); ok {
		name := function.Name.Name
		if function.Recv != nil {
			receiver := types.ExprString(function.Recv.List[0].Type)
			if !ast.IsExported(strings.TrimPrefix(receiver, "*")) {
				return nil
			}
			name = "(" + receiver + ")." + name
		}
		return []string{"func " + name + strings.TrimPrefix(types.ExprString(function.Type), "func")}
	}
	var lines []string
	group := declaration.(*ast.GenDecl)
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				lines = append(lines, fmt.Sprint(group.Tok, " ", name))
			}
		case *ast.TypeSpec:
			lines = append(lines, typeLines(spec)...)
		}
	}
	return lines
}

func typeLines(spec *ast.TypeSpec) []string {
	name := "type " + spec.Name.Name
	record, ok := spec.Type.(*ast.StructType)
	if !ok {
		return []string{name + " " + types.ExprString(spec.Type)}
	}
	lines := []string{name + " struct"}
	for _, field := range record.Fields.List {
		kind := types.ExprString(field.Type)
		if field.Tag != nil {
			kind += " " + field.Tag.Value
		}
		if field.Names == nil {
			lines = append(lines, name+" embeds "+kind)
		}
		for _, member := range field.Names {
			lines = append(lines, name+"."+member.Name+" "+kind)
		}
	}
	return lines
}
