package message

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var placeholder = regexp.MustCompile(`\{([a-zA-Z_][\w-]*)(?::n|\|[^{}]*)?\}`)

func placeholders(template string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var plural = regexp.MustCompile(`\{[\w-]+\|[^{}]*\}`)

// withoutPlurals drops the choices between one and many, which Chinese does not make.
func withoutPlurals(template string) string { return plural.ReplaceAllString(template, "") }

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(name string) bool { return !slices.Contains(all, name) })
}

func wholeCatalogue(t *testing.T) map[string]*wording {
	t.Helper()
	files, err := catalogue.ReadDir("catalogue")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]*wording{}
	for _, file := range files {
		area := strings.TrimSuffix(file.Name(), ".yaml")
		entries, err := readArea(area)
		if err != nil {
			t.Fatalf("%s: %v", file.Name(), err)
		}
		for name, entry := range entries {
			if entry == nil {
				t.Fatalf("%s.%s is empty", area, name)
			}
			all[area+"."+name] = entry
		}
	}
	return all
}

func TestBothLanguagesHaveEveryEntryAndArgument(t *testing.T) {
	for key, entry := range wholeCatalogue(t) {
		if entry.English == "" || entry.Chinese == "" {
			t.Errorf("%s lacks a language", key)
		}
		en, zh := placeholders(entry.English), placeholders(entry.Chinese)
		if !isSubset(zh, en) || !isSubset(placeholders(withoutPlurals(entry.English)), zh) {
			t.Errorf("%s takes %v in English and %v in Chinese", key, en, zh)
		}
	}
}

// use is one call of New or Error in the product's source.
type use struct {
	place    string
	key      string
	isPrefix bool
	args     []string
	spread   bool // the arguments are passed on as a slice, so their names are not visible
}

func TestEveryCallMatchesTheCatalogue(t *testing.T) {
	all := wholeCatalogue(t)
	unused := maps.Clone(all)
	for _, call := range findUses(t) {
		matched := false
		for key, entry := range all {
			if key != call.key && (!call.isPrefix || !strings.HasPrefix(key, call.key)) {
				continue
			}
			matched = true
			delete(unused, key)
			wanted := placeholders(entry.English)
			for _, name := range wanted {
				if !call.spread && !slices.Contains(call.args, name) {
					t.Errorf("%s: %s needs the argument %q", call.place, key, name)
				}
			}
			for _, name := range call.args {
				if !call.isPrefix && !slices.Contains(wanted, name) {
					t.Errorf("%s: %s has no argument %q", call.place, key, name)
				}
			}
		}
		if !matched {
			t.Errorf("%s: %q is not in the catalogue", call.place, call.key)
		}
	}
	for key := range unused {
		t.Errorf("nothing says %s", key)
	}
}

func findUses(t *testing.T) []use {
	t.Helper()
	var uses []use
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !namesMessage(call, file.Name.Name == "message") {
				continue
			}
			place := files.Position(call.Pos()).String()
			if found, ok := readUse(call); ok {
				found.place = place
				uses = append(uses, found)
			} else if file.Name.Name != "message" {
				t.Errorf("%s: the key must start with a literal, and arguments must be pairs with literal names", place)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

func namesMessage(call *ast.CallExpr, ownPackage bool) bool {
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return ownPackage && fun.Name == "New"
	case *ast.SelectorExpr:
		pkg, ok := fun.X.(*ast.Ident)
		return ok && pkg.Name == "message" && (fun.Sel.Name == "New" || fun.Sel.Name == "Error")
	}
	return false
}

func readUse(call *ast.CallExpr) (use, bool) {
	found := use{spread: call.Ellipsis.IsValid()}
	key := call.Args[0]
	for sum, ok := key.(*ast.BinaryExpr); ok; sum, ok = key.(*ast.BinaryExpr) {
		key, found.isPrefix = sum.X, true
	}
	var ok bool
	if found.key, ok = literal(key); !ok || found.spread {
		return found, ok
	}
	for i := 1; i < len(call.Args); i += 2 {
		name, ok := literal(call.Args[i])
		if !ok {
			return found, false
		}
		found.args = append(found.args, name)
	}
	return found, len(call.Args)%2 == 1
}

func literal(expr ast.Expr) (string, bool) {
	basic, ok := expr.(*ast.BasicLit)
	if !ok {
		return "", false
	}
	s, err := strconv.Unquote(basic.Value)
	return s, err == nil
}
