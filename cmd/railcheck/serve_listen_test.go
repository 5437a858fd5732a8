package main

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestLoopbackNeedsTheToken(t *testing.T) {
	board := newSimulatedHall(t, tinyHall, 0).serve()
	if !strings.HasPrefix(board.link, "http://127.0.0.1:") {
		t.Errorf("the link is %s", board.link)
	}
	for _, path := range []string{"", "?token=", "metrics", "api/v1/report"} {
		if got, _ := board.ask(http.DefaultClient, http.MethodGet, path, "", "Authorization", "Bearer "); got != http.StatusUnauthorized {
			t.Errorf("GET /%s with no token: %d", path, got)
		}
	}
	board.get("metrics")
}

func TestOffLoopbackTheBoardMakesAndKeepsACertificate(t *testing.T) {
	h := newSimulatedHall(t, tinyHall, 0)
	start := func(scheme string, flags ...string) *runningBoard {
		board := h.serve(append(flags, "--listen", "0.0.0.0:0")...)
		if !strings.HasPrefix(board.link, scheme+"://") {
			t.Fatalf("with %v the link is %s", flags, board.link)
		}
		_, port, err := net.SplitHostPort(board.address())
		h.must(err)
		board.link = scheme + "://127.0.0.1:" + port + "/?token=" + board.token()
		return board
	}
	board := start("https")
	saved := h.read("plan.csv.board/certificate.pem")
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(saved))
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	for range 2 {
		if got, reply := board.ask(client, http.MethodGet, "metrics", ""); got != http.StatusOK {
			t.Errorf("%d %s", got, reply)
		}
		_ = board.cmd.Process.Kill()
		printed, _ := io.ReadAll(board.rest)
		block, _ := pem.Decode([]byte(saved))
		if want := fmt.Sprintf("%X", sha256.Sum256(block.Bytes)); !strings.Contains(strings.ReplaceAll(string(printed), ":", ""), want) {
			t.Errorf("the fingerprint %s is not in:\n%s", want, printed)
		}
		board = start("https")
	}
	board.kill()
	if info, err := os.Stat(filepath.Join(h.dir, "plan.csv.board", "key.pem")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key is %v, %v", info, err)
	}
	start("http", "--plain-http").get("metrics")
}

func TestCertificateIsMadeAgainOnlyForANameThatItLacks(t *testing.T) {
	folder := t.TempDir()
	fingerprint := func(needed, useful string) string {
		pair, err := keptCertificate(folder, []string{needed}, []string{useful})
		if err != nil || pair.Leaf.VerifyHostname(needed) != nil {
			t.Fatalf("no certificate for %s: %v", needed, err)
		}
		return fingerprintOf(&pair)
	}
	first := fingerprint("board.example", "192.0.2.7")
	if fingerprint("board.example", "192.0.2.8") != first {
		t.Error("a new address made every phone warn again")
	}
	if fingerprint("hall.example", "192.0.2.7") == first {
		t.Error("the certificate stayed for another name")
	}
}

func TestPrintedQRCodeScans(t *testing.T) {
	if _, err := exec.LookPath("zbarimg"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("zbarimg is not installed")
	}
	const link, dot = "http://192.0.2.7:8080/?token=ABCDEFGHIJKLMNOPQRSTUVWXYZ", 6
	lines := strings.Split(strings.TrimSuffix(qrCode(link, false), "\n"), "\n")
	terminal := image.NewGray(image.Rect(0, 0, 2*dot*len(lines), 2*dot*len(lines)))
	for y, line := range lines {
		for x, letter := range []rune(line) {
			for half, inked := range []string{"▀█", "▄█"} {
				if strings.ContainsRune(inked, letter) {
					square := image.Rect(0, 0, dot, dot).Add(image.Pt(x*dot, (2*y+half)*dot))
					draw.Draw(terminal, square, image.NewUniform(color.White), image.Point{}, draw.Src)
				}
			}
		}
	}
	var picture bytes.Buffer
	file := filepath.Join(t.TempDir(), "code.png")
	if err := png.Encode(&picture, terminal); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, picture.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := exec.Command("zbarimg", "--quiet", "--raw", "--nodbus", file).Output(); err != nil || string(got) != link+"\n" {
		t.Errorf("scanned %q, %v", got, err)
	}
}
