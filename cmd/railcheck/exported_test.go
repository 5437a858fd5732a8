package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

// render.Parts is promised too.
var _ func(io.Writer, []plan.Part, string, render.Options) error = render.Parts

const exportedFile = "../../.ci/exported.txt"

// TestExportedNames compares the commands, the flags and package snapshot with the list of what users may rely on.
// The Example of package verify holds the main job, and stops compiling if a name in that changes.
func TestExportedNames(t *testing.T) {
	t.Parallel()
	lines := append(commandLines(), snapshotLines(t)...)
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

// snapshotLines lists the exported names of package snapshot, the only package that is promised whole.
func snapshotLines(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("../../collectors/snapshot/*.go")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			for _, line := range declared(declaration) {
				lines = append(lines, "collectors/snapshot: "+line)
			}
		}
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
