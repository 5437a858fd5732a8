// Package page is the interface that report.html and the live board share: a shell, a style sheet, and
// scripts that draw a report from named parts of JSON. Only the view on show is ever in the document,
// which is what keeps a large hall quick.
package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/internal/message"
)

//go:embed assets
var assets embed.FS

// plainJobs is how many jobs a viewer that runs no scripts is given.
const plainJobs = 1000

// Shell is what the page shows before its scripts run. A phone's file preview never runs them.
type Shell struct {
	Lang string
	Head Head
	Jobs []Job
}

var shellTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(assets, "assets/page.html"))
})

func asset(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		data, _ := assets.ReadFile("assets/" + name) // they are embedded
		all.Write(data)
	}
	return all.String()
}

func script(live bool) string {
	names := []string{"dom.js", "model.js", "pieces.js", "drawings.js", "report.js", "places.js", "search.js", "app.js"}
	if live {
		names = append(names, "live.js")
	}
	return `"use strict";` + "\n" + asset(names...) + "start();\n"
}

// words gives the templates that a script asks for. A template that gets no arguments keeps its fields.
func words(script, lang string) map[string]string {
	var none []any
	found := map[string]string{}
	for _, call := range regexp.MustCompile(`\bsay\("([\w-]+)"`).FindAllStringSubmatch(script, -1) {
		found[call[1]] = message.New("page."+call[1], none...).In(lang)
	}
	return found
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Write writes the page. Its policy lets only its own script and style run, and a saved page reach nothing.
func Write(w io.Writer, shell Shell, parts map[string]json.RawMessage) error {
	live := parts["live"] != nil
	code, style := script(live), asset("page.css")
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; script-src " + digest(code) + "; style-src " + digest(style) + "; img-src data:"
	if live {
		policy += " 'self'; connect-src 'self'"
	}
	out := bufio.NewWriter(w)
	err := shellTemplate().Execute(out, map[string]any{
		"Lang": shell.Lang, "Head": shell.Head, "Jobs": shell.Jobs[:min(len(shell.Jobs), plainJobs)], "Policy": policy,
		"Style": template.CSS(style), "NoScript": message.New("html.no-script", "count", plainJobs).In(shell.Lang),
	})
	if err != nil {
		return err
	}
	out.WriteString(`<script type="application/json" id="parts">{"words":`)
	out.Write(Encode(words(code, shell.Lang)))
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		out.WriteString(",\n" + string(Encode(name)) + ":")
		out.Write(parts[name])
	}
	out.WriteString("}</script>\n<script>" + code + "</script>\n</body>\n</html>\n")
	return out.Flush()
}
