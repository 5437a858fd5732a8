package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boombuler/barcode/qr"
	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/board"
	"github.com/railcheck/railcheck/internal/message"
)

// listenFlags say where a board is served.
type listenFlags struct {
	address, cert, key string
	hosts              []string
}

func (a *app) addListenFlags(cmd *cobra.Command, l *listenFlags) {
	flags := cmd.Flags()
	flags.StringVar(&l.address, "listen", "127.0.0.1:8080", a.say(message.New("board.flag-listen")))
	flags.StringVar(&l.cert, "https-cert", "", a.say(message.New("board.flag-https-cert")))
	flags.StringVar(&l.key, "https-key", "", a.say(message.New("board.flag-https-key")))
	flags.StringSliceVar(&l.hosts, "host-name", nil, a.say(message.New("board.flag-host-name")))
}

func (l *listenFlags) listen() (net.Listener, error) {
	var secure *tls.Config
	if l.cert != "" || l.key != "" {
		if l.cert == "" || l.key == "" {
			return nil, message.Error("board.half-a-pair")
		}
		pair, err := tls.LoadX509KeyPair(l.cert, l.key)
		if err != nil {
			return nil, message.Error("board.bad-certificate", "cert", l.cert, "key", l.key, "cause", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	listener, err := net.Listen("tcp", l.address)
	if err != nil {
		return nil, message.Error("board.cannot-listen", "address", l.address, "cause", err)
	}
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	}
	return listener, nil
}

// auth asks for a token wherever another machine can reach the board. A host name on loopback means a proxy.
func (l *listenFlags) auth(address net.Addr, stateDir string) (board.Auth, error) {
	auth := board.Auth{Hosts: slices.Clone(l.hosts)}
	if host, _, _ := net.SplitHostPort(l.address); host != "" {
		auth.Hosts = append(auth.Hosts, host)
	}
	if address.(*net.TCPAddr).IP.IsLoopback() && len(l.hosts) == 0 {
		return auth, nil
	}
	if name, err := os.Hostname(); err == nil {
		auth.Hosts = append(auth.Hosts, name, name+".local")
	}
	auth.Token = rand.Text()
	if stateDir == "" {
		return auth, nil
	}
	// The token outlives a restart, so that every phone reconnects by itself.
	path := filepath.Join(stateDir, "token")
	if saved, err := readAtMost(path, 1024); err == nil && len(saved) == len(auth.Token) {
		auth.Token = string(saved)
	} else if err := os.WriteFile(path, []byte(auth.Token), 0o600); err != nil {
		return auth, message.Error("cli.cannot-write", "file", path, "cause", err)
	}
	return auth, nil
}

// printLinks prints the board's links to standard output, and the first as a QR code where it is meant for phones.
func (a *app) printLinks(l *listenFlags, address net.Addr, auth board.Auth) {
	bound := address.(*net.TCPAddr)
	var links []string
	for _, host := range slices.Concat(l.hosts, ownAddresses(bound.IP)) {
		link := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(bound.Port)), Path: "/"}
		if l.cert != "" {
			link.Scheme = "https"
		}
		if auth.Token != "" {
			link.RawQuery = url.Values{"token": {auth.Token}}.Encode()
		}
		links = append(links, link.String())
	}
	text := strings.Join(links, "\n") + "\n"
	if auth.Token != "" {
		text += qrCode(links[0], a.useColor())
		if l.cert == "" && !bound.IP.IsLoopback() {
			a.warn(message.New("board.unencrypted"))
		}
	}
	_, _ = fmt.Fprint(a.stdout, text) // the board runs with or without a terminal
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
	code, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return ""
	}
	const margin = 4
	size := code.Bounds().Dx()
	light := func(x, y int) int {
		if image.Pt(x, y).In(code.Bounds()) && color.GrayModel.Convert(code.At(x, y)).(color.Gray).Y < 128 {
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
