package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

const netBoxToken = "0123456789abcdef0123456789abcdef01234567"

// netBoxServer answers as NetBox's paginator does, with a MAX_PAGE_SIZE of 2, under the base path /netbox/.
type netBoxServer struct {
	lists         map[string][]object
	authorization string
	// nextBase starts each link to a next page, which behind a proxy is not the server's own address.
	nextBase string
}

func newNetBoxServer() *netBoxServer {
	device := func(name, rack string) object { return object{"id": name, "name": name, "rack": object{"name": rack}} }
	inHall := func(cable object) object { return with(cable, "site", "hall3") }
	return &netBoxServer{authorization: "Token " + netBoxToken, nextBase: "http://netbox.invalid", lists: map[string][]object{
		"cables": {
			inHall(netBoxCable(1, "gpu1 eth0", "leaf1 swp1")), inHall(netBoxCable(2, "gpu2 eth0", "leaf1 swp2")),
			inHall(netBoxCable(3, "leaf1 swp33", "p1 1 frontport")), inHall(netBoxCable(4, "p1 R rearport", "p2 R rearport")),
			netBoxCable(5, "p2 1 frontport", "spine1 swp1"),
			netBoxCable(6, "other1 swp1", "p2 9 frontport"), netBoxCable(7, "p2 S rearport", "other2 swp1"),
		},
		"front-ports": {netBoxFront("p1", "1", "R", 1), netBoxFront("p2", "1", "R", 1), netBoxFront("p2", "9", "S", 1)},
		"devices":     {device("gpu1", "A1"), device("gpu2", "A1"), device("leaf1", "A2"), device("spine1", "S1"), device("pdu", "A1")},
	}}
}

func (s *netBoxServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet || r.Header.Get("Authorization") != s.authorization {
		http.Error(w, `{"detail": "Invalid token"}`, http.StatusForbidden)
		return
	}
	list, found := s.lists[strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/netbox/api/dcim/"), "/")]
	if !found {
		http.NotFound(w, r)
		return
	}
	query := r.URL.Query()
	list = slices.DeleteFunc(slices.Clone(list), func(item object) bool {
		text, _ := json.Marshal(item)
		isOnDevice := func(id string) bool { return strings.Contains(string(text), `"device":{"id":"`+id+`"`) }
		switch {
		case query.Has("site"):
			return item["site"] != query.Get("site")
		case query.Has("id"):
			return !slices.Contains(query["id"], fmt.Sprint(item["id"]))
		}
		return query.Has("device_id") && !slices.ContainsFunc(query["device_id"], isOnDevice)
	})
	offset, _ := strconv.Atoi(query.Get("offset"))
	end := min(offset+2, len(list))
	page := object{"count": len(list), "next": nil, "results": list[offset:end]}
	if end < len(list) {
		query.Set("offset", strconv.Itoa(end))
		page["next"] = s.nextBase + r.URL.Path + "?" + query.Encode()
	}
	_ = json.NewEncoder(w).Encode(page)
}

func loadFromServer(t *testing.T, handler http.Handler, token string) (*Plan, error) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	p, err := Load("netbox+"+server.URL+"/netbox/?site=hall3", LoadOptions{NetBoxToken: token})
	said := fmt.Sprint(err)
	if p != nil {
		said = fmt.Sprint(*p)
	}
	if strings.Contains(said, cmp.Or(token, netBoxToken)) {
		t.Errorf("the token is in %s", said)
	}
	return p, err
}

// bystander is a second server, which must get no request.
func bystander(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("another server was asked for %s", r.URL)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestNetBoxServer(t *testing.T) {
	for _, header := range []string{"Token " + netBoxToken, "Bearer nbt_key." + netBoxToken} {
		server := newNetBoxServer()
		server.authorization, server.nextBase = header, bystander(t)
		p, err := loadFromServer(t, server, strings.Fields(header)[1]+"\n")
		if err != nil {
			t.Fatal(err)
		}
		const want = "gpu1 eth0 > leaf1 swp1; gpu2 eth0 > leaf1 swp2; leaf1 swp33 > spine1 swp1; 4 skipped through-panel"
		if got := outline(p); got != want {
			t.Errorf("got %s", got)
		}
		var racks []string
		for _, d := range p.Devices {
			racks = append(racks, d.Name+" "+d.Rack)
		}
		if !slices.Equal(racks, []string{"gpu1 A1", "leaf1 A2", "gpu2 A1", "spine1 S1"}) {
			t.Errorf("racks: %q", racks)
		}
	}
}

func TestNautobotIsAskedForDepth(t *testing.T) {
	server := newNetBoxServer()
	p, err := loadFromServer(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("depth") == "2" {
			server.ServeHTTP(w, r)
			return
		}
		_ = json.NewEncoder(w).Encode(wholeList(object{"id": 1, "object_type": "dcim.cable"}))
	}), netBoxToken)
	if err != nil || len(p.Links) != 3 || !p.IsWhole() {
		t.Error(p, err)
	}
}

func TestAPageThatFailsLeavesThePlanIncomplete(t *testing.T) {
	server := newNetBoxServer()
	for name, second := range map[string]http.HandlerFunc{
		"error": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"the first page again": func(w http.ResponseWriter, r *http.Request) {
			r.URL.RawQuery = "site=hall3"
			server.ServeHTTP(w, r)
		},
	} {
		var requests atomic.Int32
		p, err := loadFromServer(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if requests.Add(1) == 2 {
				second(w, r)
			} else {
				server.ServeHTTP(w, r)
			}
		}), netBoxToken)
		if err != nil || len(p.Links) != 2 || p.IsWhole() {
			t.Error(name, p, err)
		}
	}
}

func TestACableThatIsDeletedMeanwhileHidesNoOther(t *testing.T) {
	server := newNetBoxServer()
	var requests atomic.Int32
	p, err := loadFromServer(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 2 {
			server.lists["cables"] = server.lists["cables"][1:]
		}
		server.ServeHTTP(w, r)
	}), netBoxToken)
	if err != nil || p.IsWhole() {
		t.Error(p, err)
	}
}

func TestNetBoxServerErrors(t *testing.T) {
	answer := func(status int, body string) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) })
	}
	for want, handler := range map[string]http.Handler{
		"set RAILCHECK_NETBOX_TOKEN": answer(http.StatusForbidden, netBoxToken),
		`filter: {"site": "<secret>`: answer(http.StatusBadRequest, `{"site": "`+netBoxToken+`"}`),
		"a login page":               answer(http.StatusOK, "<html>"),
		"the server redirects to":    http.RedirectHandler(bystander(t)+"/?t="+netBoxToken, http.StatusFound),
		"HTTP 302":                   http.RedirectHandler("/again", http.StatusFound),
	} {
		if _, err := loadFromServer(t, handler, netBoxToken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	address := strings.Replace(bystander(t), "//", "//admin:SECRET@", 1)
	for _, name := range []string{"netbox+" + address, address} {
		_, err := Load(name, LoadOptions{})
		if err == nil || strings.Contains(err.Error(), "SECRET") || !strings.Contains(err.Error(), "netbox+https://HOST") {
			t.Error(err)
		}
	}
}
