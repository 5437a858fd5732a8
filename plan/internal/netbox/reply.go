package netbox

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/internal/message"
)

// Gap is a list of which a part is missing.
type Gap struct {
	File  string
	Cause message.Text
}

// list is the pages that answer one question.
type list struct {
	kind, filter string
	count        int

	file    string
	ids     map[string]bool
	hasLast bool
}

var looksLikeReply = regexp.MustCompile(`^\s*\{[^\[]*"results"\s*:\s*\[` + // a page
	`|^\s*[\[{][\s\S]*"(?:[ab]_terminations"|termination_a_type"|connected_endpoints?"|url"\s*:\s*"[^"]*/api/dcim/)`)

// Is reports whether the start of a text is that of a reply.
func Is(head []byte) bool { return looksLikeReply.Match(head) }

// Add takes a saved reply, which must be valid JSON: a page, a bare list of records, one record, or the trace of a path.
// It reports false if the reply is about things that no plan needs.
func (r *Records) Add(file string, data []byte) bool {
	reply := gjson.ParseBytes(data)
	switch {
	case reply.Get("results").IsArray():
		return r.addPage(file, reply)
	case reply.Get("0.0").Exists():
		r.addTrace(file, reply.Array())
		return true
	}
	used := false
	for _, item := range reply.Array() {
		if item.Get("results").IsArray() { // pages that were joined into one list
			used = r.addPage(file, item) || used
		} else if kind := kindOf(item); isNeeded(kind) {
			r.take(kind, item, file)
			used = true
		}
	}
	return used
}

func isNeeded(kind string) bool {
	return slices.Contains([]string{"cable", "device", Interface, FrontPort, RearPort}, kind)
}

func (r *Records) addPage(file string, page gjson.Result) bool {
	items, next := page.Get("results").Array(), page.Get("next").Str
	neighbour := cmp.Or(next, page.Get("previous").Str)
	kind := cmp.Or(kindOf(page.Get("results.0")), kindInURL(neighbour))
	if len(items) > 0 && !isNeeded(kind) {
		return false
	}
	for _, item := range items {
		r.take(kind, item, file)
	}
	count := int(page.Get("count").Int())
	if next == "" && len(items) >= count {
		return true
	}
	l := r.listOf(list{kind: kind, filter: filterOf(neighbour), count: count, file: file})
	l.hasLast = l.hasLast || next == ""
	for _, item := range items {
		l.ids[id(item)] = true
	}
	return true
}

const noAddress = "?"

// filterOf is the query of a page's address, without the part that picks the page.
func filterOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || address == "" {
		return noAddress
	}
	query := parsed.Query()
	for _, key := range []string{"limit", "offset", "start"} {
		query.Del(key)
	}
	return query.Encode()
}

func (r *Records) listOf(wanted list) *list {
	for _, l := range slices.Backward(r.lists) {
		// A last page that has lost its "previous" does not say what was asked.
		isSameFilter := l.filter == wanted.filter || l.filter == noAddress || wanted.filter == noAddress
		if isSameFilter && l.kind == wanted.kind && l.count == wanted.count {
			return l
		}
	}
	wanted.ids = map[string]bool{}
	r.lists = append(r.lists, &wanted)
	return &wanted
}

// Gaps names the lists that lack a page.
func (r *Records) Gaps() []Gap {
	gaps := slices.Clone(r.failures)
	for _, l := range r.lists {
		switch {
		case len(l.ids) < l.count:
			gaps = append(gaps, Gap{l.file, message.New("netbox.missing-page", "found", len(l.ids), "count", l.count)})
		case !l.hasLast:
			gaps = append(gaps, Gap{l.file, message.New("netbox.missing-last-page")})
		}
	}
	return gaps
}

// addTrace takes the steps of one path, each of which is [near ends, cable, far ends].
func (r *Records) addTrace(file string, steps []gjson.Result) {
	first, last := steps[0], steps[len(steps)-1]
	for _, near := range first.Get("0").Array() {
		path := Path{Place: r.nextPlace(file), CableID: id(first.Get("1")), Label: text(first.Get("1.label"))}
		path.Near = r.port("", near)
		for _, step := range steps {
			path.Statuses = append(path.Statuses, choice(step.Get("1.status")))
		}
		for _, far := range last.Get("2").Array() {
			path.Far = append(path.Far, r.port("", far))
		}
		r.Paths = append(r.Paths, path)
	}
}
