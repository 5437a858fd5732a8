package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	qr "github.com/piglig/go-qr"
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
)

// listenFlags say where a board is served.
type listenFlags struct {
	address, cert, key string
	hosts              []string
	plainHTTP          bool
}

func (a *app) addListenFlags(cmd *cobra.Command, l *listenFlags) {
	flags := cmd.Flags()
	flags.StringVar(&l.address, "listen", "127.0.0.1:8080", a.say(message.New("board.flag-listen")))
	flags.StringVar(&l.cert, "https-cert", "", a.say(message.New("board.flag-https-cert")))
	flags.StringVar(&l.key, "https-key", "", a.say(message.New("board.flag-https-key")))
	flags.BoolVar(&l.plainHTTP, "plain-http", false, a.say(message.New("board.flag-plain-http")))
	flags.StringSliceVar(&l.hosts, "host-name", nil, a.say(message.New("board.flag-host-name")))
}

// givenCertificate is nil if the flags name none.
func (l *listenFlags) givenCertificate() (*tls.Certificate, error) {
	switch {
	case l.cert == "" && l.key == "":
		return nil, nil
	case l.cert == "" || l.key == "":
		return nil, message.Error("board.half-a-pair")
	case l.plainHTTP:
		return nil, message.Error("board.plain-and-certificate")
	}
	pair, err := tls.LoadX509KeyPair(l.cert, l.key)
	if err != nil {
		return nil, message.Error("board.bad-certificate", "cert", l.cert, "key", l.key, "cause", err)
	}
	return &pair, nil
}

// ownCertificate is nil where the board serves plain HTTP: on loopback, and with --plain-http.
func (l *listenFlags) ownCertificate(bound net.IP, stateDir string) (*tls.Certificate, error) {
	if l.plainHTTP || bound.IsLoopback() {
		return nil, nil
	}
	pair, err := keptCertificate(stateDir, l.hosts, slices.Concat(l.hostNames(), ownAddresses(bound), []string{"localhost"}))
	return &pair, err
}

// hostNames are the names, besides localhost, by which the board may be called.
func (l *listenFlags) hostNames() []string {
	names := slices.Clone(l.hosts)
	if host, _, _ := net.SplitHostPort(l.address); host != "" {
		names = append(names, host)
	}
	if name, err := os.Hostname(); err == nil {
		names = append(names, name, name+".local")
	}
	return names
}

// printLinks prints the board's links to standard output, and the first as a QR code where it is meant for phones.
// The certificate is nil for plain HTTP.
func (a *app) printLinks(l *listenFlags, bound *net.TCPAddr, token string, certificate *tls.Certificate) {
	var links []string
	for _, host := range slices.Concat(l.hosts, ownAddresses(bound.IP)) {
		link := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(bound.Port)), Path: "/"}
		if certificate != nil {
			link.Scheme = "https"
		}
		link.RawQuery = url.Values{"token": {token}}.Encode()
		links = append(links, link.String())
	}
	text := strings.Join(links, "\n") + "\n"
	if certificate != nil {
		text += a.say(message.New("board.fingerprint", "fingerprint", fingerprintOf(certificate))) + "\n"
	}
	// A host name on loopback means a proxy.
	if !bound.IP.IsLoopback() || len(l.hosts) > 0 {
		text += qrCode(links[0], a.useColor())
	}
	_, _ = fmt.Fprint(a.stdout, text) // the board runs with or without a terminal
	switch {
	case certificate == nil && !bound.IP.IsLoopback():
		a.warn(message.New("board.unencrypted"))
	case certificate != nil && l.cert == "":
		a.tell(message.New("board.self-signed"))
	}
}

// ownAddresses lists where a listener can be reached, IPv4 first.
func ownAddresses(bound net.IP) []string {
	if !bound.IsUnspecified() {
		return []string{bound.String()}
	}
	var four, six []string
	addresses, _ := net.InterfaceAddrs() // without them, loopback is still right
	for _, address := range addresses {
		if own, ok := address.(*net.IPNet); ok && own.IP.IsGlobalUnicast() {
			if own.IP.To4() != nil {
				four = append(four, own.IP.String())
			} else {
				six = append(six, own.IP.String())
			}
		}
	}
	return slices.Concat(four, six, []string{"127.0.0.1"})
}

// qrCode draws two rows of a QR code on each line. It prints the light squares, which is right on a dark terminal.
// With colours it prints white on black, which is right on any.
func qrCode(text string, useColor bool) string {
	code, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return ""
	}
	const margin = 4
	size := code.Size()
	light := func(x, y int) int {
		if code.Module(x, y) { // false outside the code
			return 0
		}
		return 1
	}
	var out strings.Builder
	for y := -margin; y < size+margin; y += 2 {
		line := ""
		for x := -margin; x < size+margin; x++ {
			line += [...]string{" ", "▄", "▀", "█"}[2*light(x, y)+light(x, y+1)]
		}
		if useColor {
			line = "\x1b[97;40m" + line + "\x1b[0m"
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}

func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		// Every phone that walks out of range would leave a line.
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // event streams never end by themselves
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
