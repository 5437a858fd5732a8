package netbox

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	// pageSize is the most that a server gives by default.
	pageSize = "1000"
	// idsInQuery keeps a request within the 4,094 bytes that gunicorn allows, even with Nautobot's long ids.
	idsInQuery = 70
	maxRecords = 4_000_000
)

type fetcher struct {
	*Records
	*client
	// needsDepth is set for Nautobot from 2.0, which gives only the id of a related object unless asked for more.
	needsDepth bool
}

// Fetch asks a server for the cables that the address's query picks, and then for their panels and devices.
// It fails if it gets no cable. What fails later is one of the Gaps.
func (r *Records) Fetch(address, token string) error {
	c, err := newClient(address, token)
	if err != nil {
		return err
	}
	defer c.http.CloseIdleConnections()
	f := &fetcher{Records: r, client: c}
	filter := c.base.Query()
	for _, key := range []string{"offset", "brief", "fields", "omit", "format", "page", "per_page"} {
		filter.Del(key)
	}
	if !f.fetch("cables", c.listAddress("cables", filter.Encode()), filter) && len(r.Cables) == 0 {
		return message.Error("cli.cannot-read", "file", r.failures[0].File, "cause", r.failures[0].Cause)
	}
	if len(filter) > 0 {
		f.fetchBeyondPanels()
	}
	// The filter is not used again: a cable's far end may be outside it, and devices have other filters than cables.
	f.fetchEach("front-ports", "device_id", f.deviceIDs(Port.IsOnPanel))
	f.fetchEach("devices", "id", f.deviceIDs(func(p Port) bool { return p.Kind == Interface || p.IsOnPanel() }))
	return nil
}

// fetchBeyondPanels gets the rest of each path, which may leave the site or the rack that the filter picks.
func (f *fetcher) fetchBeyondPanels() {
	f.Beyond = append(f.Beyond, f.listAddress("cables", ""))
	asked := map[string]bool{}
	for len(f.failures) == 0 {
		panels := slices.DeleteFunc(f.deviceIDs(Port.IsOnPanel), func(id string) bool { return asked[id] })
		if len(panels) == 0 {
			return
		}
		for _, id := range panels {
			asked[id] = true
		}
		f.fetchEach("cables", "device_id", panels)
	}
}

// deviceIDs lists the devices that have a cable in a port of the wanted sort.
func (f *fetcher) deviceIDs(wanted func(Port) bool) []string {
	ids := map[string]bool{}
	for _, cable := range f.Cables {
		for _, end := range slices.Concat(cable.Sides[:]...) {
			if wanted(end) && end.DeviceID != "" {
				ids[end.DeviceID] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(ids))
}

func (f *fetcher) fetchEach(list, key string, ids []string) {
	for some := range slices.Chunk(ids, idsInQuery) {
		if !f.fetch(list, f.listAddress(list, ""), url.Values{key: some}) {
			return
		}
	}
}

// fetch takes every page of a list, which messages call by the given name. It reports whether it could.
func (f *fetcher) fetch(list, name string, filter url.Values) bool {
	err := f.fetchPages(list, name, filter)
	if err != nil {
		f.failures = append(f.failures, Gap{name, message.Of(err)})
	}
	return err == nil
}

func (f *fetcher) fetchPages(list, name string, filter url.Values) error {
	first := maps.Clone(filter)
	first.Set("limit", pageSize)
	if f.needsDepth {
		first.Set("depth", "2")
	}
	kind := strings.ReplaceAll(strings.TrimSuffix(list, "s"), "-", "")
	seen, count := map[string]bool{}, 0
	for query := first.Encode(); ; {
		page, err := f.page(list, query)
		if err != nil {
			return err
		}
		isNautobot := page.Get("results.0.object_type").Exists() || page.Get("results.0.termination_a.object_type").Exists()
		if isNautobot && !f.needsDepth {
			f.needsDepth = true
			return f.fetchPages(list, name, filter)
		}
		before := len(seen)
		for _, item := range page.Get("results").Array() {
			seen[id(item)] = true
			f.take(kind, item, name)
		}
		// Behind a proxy, "next" may name another scheme or host. Only its query is used, so the token stays with our server.
		next, err := url.Parse(page.Get("next").Str)
		isLast := page.Get("next").Str == ""
		// Deleting a record moves the later ones up, so that one is on no page. Only the first count shows that.
		count = max(count, int(page.Get("count").Int()))
		switch {
		case isLast && len(seen) < count:
			return message.Error("netbox.list-changed", "found", len(seen), "count", count)
		case isLast:
			return nil
		case err != nil, len(seen) == before:
			return message.Error("netbox.pages-repeat")
		case len(f.taken) > maxRecords:
			return message.Error("plan.too-many-rows", "limit", maxRecords)
		}
		query = next.Query().Encode()
	}
}
