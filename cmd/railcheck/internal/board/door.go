package board

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

const cookieDays = 30

// Door says who is let in. The zero Door is for loopback.
type Door struct {
	// Token, if set, must come with every request.
	Token string
	// Hosts are the names, besides localhost, by which the board may be called.
	Hosts []string
}

// knows stops a foreign site from pointing its own name at the board and reading it through a browser.
// An address cannot be pointed anywhere, so any will do once a token guards the board.
func (d Door) knows(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || d.Token != ""
	}
	is := func(name string) bool { return strings.EqualFold(name, strings.TrimSuffix(host, ".")) }
	return is("localhost") || slices.ContainsFunc(d.Hosts, is)
}

func (d Door) opens(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(d.Token)) == 1
}

// cookieName differs from board to board, because cookies do not tell the ports of one machine apart.
func (d Door) cookieName() string {
	sum := sha256.Sum256([]byte(d.Token))
	return "railcheck-" + hex.EncodeToString(sum[:4])
}

func (d Door) admits(r *http.Request) bool {
	if bearer, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); d.Token == "" || ok && d.opens(bearer) {
		return true
	}
	cookie, err := r.Cookie(d.cookieName())
	return err == nil && d.opens(cookie.Value)
}

func (b *Board) guard(door Door, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		switch {
		case !door.knows(r.Host):
			b.refuse(w, http.StatusMisdirectedRequest, message.New("board.foreign-host"))
		case door.Token != "" && r.URL.Path == "/" && door.opens(r.URL.Query().Get("token")):
			// The token moves from the link to a cookie, out of the address bar and of any screenshot.
			http.SetCookie(w, &http.Cookie{
				Name: door.cookieName(), Value: door.Token, Path: "/", MaxAge: cookieDays * 24 * 60 * 60,
				HttpOnly: true, Secure: r.TLS != nil, SameSite: http.SameSiteLaxMode,
			})
			header.Set("Location", "./")
			w.WriteHeader(http.StatusSeeOther)
		case !door.admits(r):
			header.Set("WWW-Authenticate", "Bearer")
			b.refuse(w, http.StatusUnauthorized, message.New("board.needs-token"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}
