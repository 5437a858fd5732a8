package verify

import (
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The codes are read from the source, so that a new one cannot be added without its line in the manual.
func TestTheManualListsEveryCode(t *testing.T) {
	page, err := os.ReadFile("../docs/findings.md")
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]bool{}
	for _, cell := range regexp.MustCompile("(?m)^\\| `[^|]*").FindAllString(string(page), -1) {
		for _, code := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cell, -1) {
			listed[code[1]] = true
		}
	}
	flow, used := traceStrings(t), map[string]bool{}
	// The trace ignores conditions, so it also finds these, which reach no report.
	used[farMTUFact.name] = true
	for _, measure := range linkMeasures {
		used["no-"+measure.name] = !measure.signed
	}
	for _, field := range []string{"Finding.Kind", "Fix.Pattern", "Cable.Status", "Cable.Reason", "NotChecked.Reason"} {
		owner, name, _ := strings.Cut(field, ".")
		object, _, _ := types.LookupFieldOrMethod(flow.pkg.Scope().Lookup(owner).Type(), false, flow.pkg, name)
		codes := flow.valuesOf(object, map[types.Object]bool{})
		if len(codes) == 0 {
			t.Errorf("found no value of %s", field)
		}
		for _, code := range codes {
			if !listed[code] && !used[code] && code != "" {
				t.Errorf("docs/findings.md lacks %q, a %s", code, field)
			}
			used[code] = true
		}
	}
	for _, code := range slices.Sorted(maps.Keys(listed)) {
		if !used[code] {
			t.Errorf("docs/findings.md lists %q, which no report has", code)
		}
	}
}

// stringFlow holds all that is ever assigned to each variable, field, parameter and result of the package.
// The keys of a map count as its values.
type stringFlow struct {
	pkg         *types.Package
	info        types.Info
	expressions map[types.Object][]ast.Expr
	copies      map[types.Object][]types.Object
}

func traceStrings(t *testing.T) *stringFlow {
	list, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path] = file
	}
	var files []*ast.File
	positions := token.NewFileSet()
	names, _ := filepath.Glob("*.go") // the pattern is well formed
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	f := &stringFlow{expressions: map[types.Object][]ast.Expr{}, copies: map[types.Object][]types.Object{}, info: types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	if f.pkg, err = config.Check("verify", positions, files, &f.info); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		f.walk(file, nil)
	}
	return f
}

func (f *stringFlow) walk(root ast.Node, within *types.Signature) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			f.walk(n.Body, f.info.Defs[n.Name].Type().(*types.Signature))
			return false
		case *ast.FuncLit:
			f.walk(n.Body, f.info.TypeOf(n).(*types.Signature))
			return false
		case *ast.ReturnStmt:
			var results []types.Object
			for result := range within.Results().Variables() {
				results = append(results, result)
			}
			f.assignAll(results, n.Results)
		case *ast.AssignStmt:
			var targets []types.Object
			for _, left := range n.Lhs {
				if index, ok := left.(*ast.IndexExpr); ok {
					f.assign(f.objectOf(index.X), index.Index)
				}
				targets = append(targets, f.objectOf(left))
			}
			f.assignAll(targets, n.Rhs)
		case *ast.RangeStmt:
			f.assign(f.objectOf(n.Value), n.X)
		case *ast.CallExpr:
			if signature, ok := f.info.TypeOf(n.Fun).Underlying().(*types.Signature); ok {
				for i := range min(len(n.Args), signature.Params().Len()) {
					f.assign(signature.Params().At(i), n.Args[i])
				}
			}
		case *ast.CompositeLit:
			fields, isStruct := f.info.TypeOf(n).Underlying().(*types.Struct)
			for i, element := range n.Elts {
				if pair, keyed := element.(*ast.KeyValueExpr); keyed && isStruct {
					f.assign(f.objectOf(pair.Key), pair.Value)
				} else if isStruct {
					f.assign(fields.Field(i), element)
				}
			}
		}
		return true
	})
}

func (f *stringFlow) assignAll(targets []types.Object, values []ast.Expr) {
	for i, target := range targets {
		if len(values) == len(targets) {
			f.assign(target, values[i])
		} else if len(values) == 1 {
			f.copies[target] = append(f.copies[target], f.resultOf(values[0], i))
		}
	}
}

func (f *stringFlow) assign(target types.Object, value ast.Expr) {
	if target == nil {
		return
	}
	f.expressions[target] = append(f.expressions[target], value)
	formal, isFunc := target.Type().Underlying().(*types.Signature)
	if actual, ok := f.info.TypeOf(value).(*types.Signature); ok && isFunc {
		for i := range actual.Params().Len() {
			f.copies[actual.Params().At(i)] = append(f.copies[actual.Params().At(i)], formal.Params().At(i))
		}
	}
}

func (f *stringFlow) objectOf(e ast.Expr) types.Object {
	switch e := e.(type) {
	case *ast.Ident:
		return f.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return f.info.ObjectOf(e.Sel)
	}
	return nil
}

func (f *stringFlow) resultOf(e ast.Expr, i int) types.Object {
	if call, ok := e.(*ast.CallExpr); ok {
		if signature, ok := f.info.TypeOf(call.Fun).Underlying().(*types.Signature); ok && i < signature.Results().Len() {
			return signature.Results().At(i)
		}
	}
	return nil
}

func (f *stringFlow) valuesOf(object types.Object, seen map[types.Object]bool) (values []string) {
	if object == nil || seen[object] {
		return nil
	}
	seen[object] = true
	for _, e := range f.expressions[object] {
		values = append(values, f.evaluate(e, seen)...)
	}
	for _, other := range f.copies[object] {
		values = append(values, f.valuesOf(other, seen)...)
	}
	return values
}

func (f *stringFlow) evaluate(e ast.Expr, seen map[types.Object]bool) (values []string) {
	if value := f.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return []string{constant.StringVal(value)}
	}
	switch e := e.(type) {
	case *ast.BinaryExpr:
		for _, left := range f.evaluate(e.X, maps.Clone(seen)) {
			for _, right := range f.evaluate(e.Y, maps.Clone(seen)) {
				values = append(values, left+right)
			}
		}
		return values
	case *ast.CallExpr:
		// A function of another package, such as cmp.Or, may hand back any of its arguments.
		if callee := f.objectOf(e.Fun); callee != nil && callee.Pkg() != f.pkg {
			for _, argument := range e.Args {
				values = append(values, f.evaluate(argument, seen)...)
			}
			return values
		}
		return f.valuesOf(f.resultOf(e, 0), seen)
	}
	return f.valuesOf(f.objectOf(e), seen)
}
