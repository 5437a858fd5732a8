package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true, "::": true, "192.0.2.7": true} {
		l := &listenFlags{address: net.JoinHostPort(address, "8080")}
		auth, err := l.auth(&net.TCPAddr{IP: net.ParseIP(address), Port: 8080}, "")
		if got := auth.Token != ""; err != nil || got != want {
			t.Errorf("%s: token %t, want %t; %v", address, got, want, err)
		}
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
