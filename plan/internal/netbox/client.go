package netbox

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	maxPageBytes = 256 << 20
	maxRedirects = 5
	pageTimeout  = 2 * time.Minute
	// shortestToken keeps a mistyped token, such as "a", from being masked inside every name. Real ones have 40 characters.
	shortestToken = 8
	mask          = "<secret>"
)

// IsServer reports whether a plan's name is the address of a server.
func IsServer(name string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(name), "://")
	return found && (strings.HasPrefix(scheme, "netbox+") || strings.HasPrefix(scheme, "nautobot+"))
}

// client only ever sends GET, and only to the scheme, host and port of its base.
type client struct {
	// base ends before "/api/", and its query is the user's filter.
	base  url.URL
	token string
	http  http.Client
}

func newClient(address, token string) (*client, error) {
	_, address, _ = strings.Cut(address, "+")
	base, err := url.Parse(address)
	// The address is not quoted, because it may hold a password.
	if err != nil || base.Host == "" || base.User != nil || base.Scheme != "https" && base.Scheme != "http" {
		return nil, message.Error("netbox.bad-address")
	}
	if _, err := url.ParseQuery(base.RawQuery); err != nil {
		return nil, message.Error("netbox.bad-address")
	}
	// People also paste the address of the list of cables, from the API or from the browser.
	root, _, _ := strings.Cut(base.Path+"/", "/api/")
	root, _, _ = strings.Cut(root+"/", "/dcim/")
	base.Path, base.RawPath, base.Fragment = strings.TrimRight(root, "/"), "", ""
	c := &client{base: *base}
	if words := strings.Fields(token); len(words) > 0 {
		c.token = words[len(words)-1] // NetBox shows a new token after the word "Bearer" or "Token"
	}
	transport := &http.Transport{}
	if base.Scheme == "https" { // over plain HTTP, a proxy would see the token
		transport.Proxy = http.ProxyFromEnvironment
	}
	c.http = http.Client{Transport: transport, Timeout: pageTimeout, CheckRedirect: c.checkRedirect}
	return c, nil
}

// checkRedirect is stricter than the library, which would pass the token to another port or to a subdomain.
func (c *client) checkRedirect(request *http.Request, earlier []*http.Request) error {
	to := request.URL
	if to.Scheme != c.base.Scheme || !strings.EqualFold(to.Host, c.base.Host) {
		return message.Error("netbox.redirected", "address", c.masked(to.Scheme+"://"+to.Host))
	}
	if len(earlier) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// masked takes the token out of what a server says, since an error page may repeat the request.
func (c *client) masked(text string) string {
	if len(c.token) < shortestToken {
		return text
	}
	return strings.ReplaceAll(text, c.token, mask)
}

func (c *client) listAddress(list, query string) string {
	address := c.base
	address.Path, address.RawQuery = address.Path+"/api/dcim/"+list+"/", query
	return address.String()
}

// page asks for one page of a list.
func (c *client) page(list, query string) (gjson.Result, error) {
	status, body, err := c.get(c.listAddress(list, query))
	switch {
	case err != nil:
		return gjson.Result{}, c.explain(err)
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return gjson.Result{}, message.Error("netbox.denied", "status", status, "list", list)
	case status == http.StatusBadRequest && gjson.Valid(body):
		const longest = 300
		return gjson.Result{}, message.Error("netbox.bad-filter", "reply", strings.ToValidUTF8(body[:min(len(body), longest)], ""))
	case status != http.StatusOK:
		return gjson.Result{}, message.Error("netbox.status", "status", status)
	case !gjson.Valid(body) || !gjson.Get(body, "results").IsArray():
		return gjson.Result{}, message.Error("netbox.not-a-list")
	}
	return gjson.Parse(body), nil
}

func (c *client) get(address string) (status int, body string, err error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Accept", "application/json")
	if strings.HasPrefix(c.token, "nbt_") {
		request.Header.Set("Authorization", "Bearer "+c.token)
	} else if c.token != "" {
		request.Header.Set("Authorization", "Token "+c.token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	var data bytes.Buffer
	_, err = data.ReadFrom(io.LimitReader(response.Body, maxPageBytes+1))
	if data.Len() > maxPageBytes {
		err = cmp.Or(err, message.Error("plan.too-large", "limit", maxPageBytes>>20))
	}
	return response.StatusCode, c.masked(data.String()), err
}

// explain leaves out the address that the library adds to an error, which a redirect may have chosen.
func (c *client) explain(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if masked := c.masked(err.Error()); masked != err.Error() {
		return errors.New(masked)
	}
	return err
}
