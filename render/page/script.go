package page

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/internal/message"
)

var (
	savedScript = sync.OnceValue(func() string { return bundle("saved.js") })
	boardScript = sync.OnceValue(func() string { return bundle("live.js") })
)

// The scripts use these forms of import and export only, and no module imports one that imports it.
var (
	importLine = regexp.MustCompile(`(?m)^import (\{[^}]*\}) from "\./([\w.]+)";$`)
	exportLine = regexp.MustCompile(`(?m)^export ((?:const|function) (\w+))`)
)

// bundle joins a module and those that it imports into one script, in which each has a scope of its own.
// A browser loads modules only from addresses. One file would need data: addresses, which the security policy forbids.
func bundle(entry string) string {
	var script strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		source := asset(name)
		for _, match := range importLine.FindAllStringSubmatch(source, -1) {
			add(match[2])
		}
		var exports []string
		for _, match := range exportLine.FindAllStringSubmatch(source, -1) {
			exports = append(exports, match[2])
		}
		source = importLine.ReplaceAllString(source, `const $1 = modules["$2"];`)
		source = exportLine.ReplaceAllString(source, "$1")
		fmt.Fprintf(&script, "{\n%smodules[%q] = { %s };\n}\n", source, name, strings.Join(exports, ", "))
	}
	add(entry)
	return "\"use strict\";\n{\nconst modules = {};\n" + script.String() + "}\n"
}

var sayCall = regexp.MustCompile(`\bsay\("([\w-]+)"`)

// templatesFor gives the catalogue entries that a script asks for, with their fields still to be filled.
func templatesFor(script, lang string) map[string]string {
	var noArguments []any
	templates := map[string]string{}
	for _, call := range sayCall.FindAllStringSubmatch(script, -1) {
		templates[call[1]] = message.New("page."+call[1], noArguments...).In(lang)
	}
	return templates
}
