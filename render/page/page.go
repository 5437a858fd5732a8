// Package page writes a report as one web page, which the live board also serves.
//
// The page is a shell, a style sheet, and scripts that draw a report from named parts of JSON.
// Only the view on show is ever in the document, which keeps a large hall quick.
package page

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

//go:embed assets
var assets embed.FS

// jobsWithoutScripts is how many jobs the shell lists for a viewer that runs no scripts, such as a phone's file preview.
const jobsWithoutScripts = 1000

var shell = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(assets, "assets/page.html"))
})

// Write writes the report as one page that needs no other file and no network.
func Write(w io.Writer, r *report.Report, opts render.Options) error {
	return WriteHall(w, hall.New(r), opts)
}

// WriteHall is like Write for a report that is indexed already.
func WriteHall(w io.Writer, h *hall.Hall, opts render.Options) error {
	p := newPage(h, opts)
	if err := p.addPictures(h, opts); err != nil {
		return err
	}
	return p.Write(w)
}

// Page is what Write writes, less the pictures, for a server that keeps it up to date.
type Page struct {
	// Parts is the page's data. A change to the report changes few parts, so a server need send only those.
	// Their names and shapes are private to one release. A part named "live" makes the page follow its server.
	Parts map[string]json.RawMessage

	lang string
	head head
	jobs []job
}

// New words a report for the page.
func New(r *report.Report, opts render.Options) *Page { return newPage(hall.New(r), opts) }

func newPage(h *hall.Hall, opts render.Options) *Page {
	p := &Page{
		Parts: map[string]json.RawMessage{},
		lang:  cmp.Or(opts.Lang, message.English),
		head:  headOf(h.Report, opts),
		jobs:  jobsOf(h, opts),
	}
	p.addLayout(h)
	p.addResults(h, opts)
	p.add("head", p.head)
	p.add("remarks", remarksOf(h.Report, opts))
	if h.Report.Drift != nil {
		p.add("drift", driftOf(h.Report, opts))
	}
	if h.Report.Traffic != nil {
		p.add("traffic", trafficOf(h.Report, opts))
	}
	ids := make([]string, len(p.jobs))
	for i, job := range p.jobs {
		ids[i] = job.ID
		p.add("job/"+job.ID, job)
	}
	p.add("jobs", ids)
	return p
}

func (p *Page) add(name string, part any) { p.Parts[name] = encode(part) }

// encode writes "<" as an escape, so no text can end the script element that holds the parts.
func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // parts hold only strings, integers and booleans, which always encode
	return data
}

// addPictures adds the drawings of package graph: the part "overview", and the part "trees" with the PCIe trees.
func (p *Page) addPictures(h *hall.Hall, opts render.Options) error {
	if len(h.Cables) > 0 {
		var svg strings.Builder
		opts.GraphView, opts.GraphFormat = "overview", "svg"
		if err := graph.WriteHall(&svg, h, opts); err != nil {
			return err
		}
		p.add("overview", svg.String())
	}
	trees, more, err := graph.FaultyTrees(h, opts)
	if err != nil {
		return err
	}
	var hosts []pair
	for _, host := range slices.Sorted(maps.Keys(trees)) {
		hosts = append(hosts, pair{textfile.Printable(host), trees[host]})
	}
	if hosts != nil {
		p.add("trees", map[string]any{"hosts": hosts, "more": more})
	}
	return nil
}

// Write writes the page with its parts as they are now.
func (p *Page) Write(w io.Writer) error {
	live := p.Parts["live"] != nil
	script, style := savedScript(), asset("page.css")
	if live {
		script = boardScript()
	}
	out := bufio.NewWriter(w)
	err := shell().Execute(out, map[string]any{
		"Lang":     p.lang,
		"Head":     p.head,
		"Jobs":     p.jobs[:min(len(p.jobs), jobsWithoutScripts)],
		"Policy":   securityPolicy(script, style, live),
		"Style":    template.CSS(style),
		"NoScript": message.New("html.no-script", "count", jobsWithoutScripts).In(p.lang),
	})
	if err != nil {
		return err
	}
	out.WriteString(`<script type="application/json" id="parts">{"words":`)
	out.Write(encode(templatesFor(script, p.lang)))
	for _, name := range slices.Sorted(maps.Keys(p.Parts)) {
		out.WriteString(",\n" + string(encode(name)) + ":")
		out.Write(p.Parts[name])
	}
	out.WriteString("}</script>\n<script>" + script + "</script>\n</body>\n</html>\n")
	return out.Flush()
}

func asset(name string) string {
	data, _ := assets.ReadFile("assets/" + name) // the files are embedded, and a test checks every import
	return string(data)
}

// securityPolicy lets only the page's own script and style run. A saved page can reach nothing, and the board only its server.
func securityPolicy(script, style string, live bool) string {
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; " +
		"script-src " + digest(script) + "; style-src " + digest(style) + "; img-src data:"
	if live {
		policy += " 'self'; connect-src 'self'"
	}
	return policy
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
