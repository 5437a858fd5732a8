package board

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"html"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

const cookieDays = 30

// Auth says who may use the board.
type Auth struct {
	// Token must come with every request, on loopback too: a login node has other users.
	Token string
	// Hosts are the names, besides localhost, by which the board may be called.
	Hosts []string
}

// allowsHost checks a request's Host header. Otherwise a foreign site could point its own DNS name at the board and read it
// through a visitor's browser. That trick needs a name, so any IP address is allowed.
func (a Auth) allowsHost(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return true
	}
	is := func(name string) bool { return strings.EqualFold(name, strings.TrimSuffix(host, ".")) }
	return is("localhost") || slices.ContainsFunc(a.Hosts, is)
}

func (a Auth) isToken(token string) bool {
	return token != "" && subtle.ConstantTimeCompare([]byte(token), []byte(a.Token)) == 1
}

// cookieName differs from board to board, because cookies do not tell the ports of one machine apart.
func (a Auth) cookieName() string {
	sum := sha256.Sum256([]byte(a.Token))
	return "railcheck-" + hex.EncodeToString(sum[:4])
}

func (a Auth) hasToken(r *http.Request) bool {
	bearer, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if found && a.isToken(bearer) {
		return true
	}
	cookie, err := r.Cookie(a.cookieName())
	return err == nil && a.isToken(cookie.Value)
}

// guard passes on only the requests that auth allows.
func (b *Board) guard(auth Auth, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		switch {
		case !auth.allowsHost(r.Host):
			b.turnAway(w, r, http.StatusMisdirectedRequest, message.New("board.foreign-host"))
		case r.URL.Path == "/" && auth.isToken(r.URL.Query().Get("token")):
			// The token moves from the link to a cookie, out of the address bar and of any screenshot.
			http.SetCookie(w, &http.Cookie{
				Name: auth.cookieName(), Value: auth.Token, Path: "/", MaxAge: cookieDays * 24 * 60 * 60,
				HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
			})
			header.Set("Location", "./")
			w.WriteHeader(http.StatusSeeOther)
		case !auth.hasToken(r):
			header.Set("WWW-Authenticate", "Bearer")
			b.turnAway(w, r, http.StatusUnauthorized, message.New("board.needs-token"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// turnAway gives a browser a page, since a phone shows plain text too small to read.
func (b *Board) turnAway(w http.ResponseWriter, r *http.Request, status int, why plan.Text) {
	if !strings.Contains(r.Header.Get("Accept"), "text/html") {
		b.refuse(w, status, why)
		return
	}
	const page = `<!DOCTYPE html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>railcheck</title>
<p style="margin: 2rem 1rem; font: 1.25rem/1.5 system-ui, sans-serif">%s</p>
`
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, page, html.EscapeString(b.say(why))) // the visitor may have gone
}
