package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sshserver "github.com/gliderlabs/ssh"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
)

const marker = "MARKER"

// markers has a marked value for every kind of secret.
var markers = []string{
	"RAILCHECK_PASSWORD=MARKER-password",
	"RAILCHECK_SSH_KEY_PASSPHRASE=MARKER-passphrase",
	"RAILCHECK_SNMP_COMMUNITY=MARKER-community",
	"RAILCHECK_SNMP_AUTH_PASSWORD=MARKER-auth",
	"RAILCHECK_SNMP_PRIV_PASSWORD=MARKER-priv",
}

func markersOf(words ...string) []string {
	return slices.DeleteFunc(slices.Clone(markers), func(variable string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(variable, word) })
	})
}

// ran is how a command ended.
type ran struct {
	stdout, stderr string
	exit           int
	state          *os.ProcessState
}

// runProgram runs a command with none of the user's keys or settings, and holds it to printing no secret.
func runProgram(t testing.TB, folder string, secrets []string, args ...string) ran {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &stdout, &stderr
	cmd.Env = append(userEnvironment(folder), secrets...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	if holdsMarker([]byte(stdout.String() + stderr.String())) {
		t.Errorf("%v printed a secret:\n%s%s", args, &stdout, &stderr)
	}
	return ran{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), cmd.ProcessState}
}

// userEnvironment is that of a new user who has this home folder.
func userEnvironment(home string) []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_CACHE_HOME=" + userCache(), "GORACE=atexit_sleep_ms=0"}
}

// userCache spares each run the compiling of Graphviz.
func userCache() string {
	folder, _ := os.UserCacheDir()
	return folder
}

func (r ran) wantExit(t testing.TB, code int) {
	t.Helper()
	if r.exit != code {
		t.Fatalf("exit code %d, want %d:\n%s%s", r.exit, code, r.stdout[:min(len(r.stdout), 2000)], r.stderr)
	}
}

// holdsMarker looks inside archives and workbooks too, and for the encodings that raw captures use.
func holdsMarker(data []byte) bool {
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		inner, _ := io.ReadAll(unpacked)
		return holdsMarker(inner)
	}
	if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		return slices.ContainsFunc(archive.File, func(file *zip.File) bool {
			inner, _ := fs.ReadFile(archive, file.Name)
			return holdsMarker(inner)
		})
	}
	forms := []string{marker, hex.EncodeToString([]byte(marker)), base64.StdEncoding.EncodeToString([]byte(marker))}
	return slices.ContainsFunc(forms, func(form string) bool { return bytes.Contains(data, []byte(form)) })
}

func wantNoMarkerIn(t *testing.T, folder string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if holdsMarker(data) {
			t.Errorf("%s holds a secret", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func writeIn(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// startEchoingDevices starts devices that repeat the password that they were sent, and returns their inventory rows.
func startEchoingDevices(t *testing.T) string {
	listen := func() net.Listener {
		socket, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		return socket
	}
	gnmiSocket, sshSocket := listen(), listen()
	gnmi := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		password := metadata.ValueFromIncomingContext(stream.Context(), "password")
		return status.Error(codes.PermissionDenied, fmt.Sprint("no role for ", password))
	}))
	type passwordKey struct{}
	ssh := &sshserver.Server{
		PasswordHandler: func(ctx sshserver.Context, password string) bool { ctx.SetValue(passwordKey{}, password); return true },
		Handler: func(s sshserver.Session) {
			// The first reply is understood, so the failures of the others are kept and so is the raw log.
			script, _ := io.ReadAll(s)
			_, mark, _ := strings.Cut(string(script), `printf '\n`)
			mark, _, _ = strings.Cut(mark, " ")
			_, _ = fmt.Fprintf(s, "\n%[1]s 0\n/proc/sys/kernel/hostname:echo\n\n%[1]s 0\n", mark)
			for range strings.Count(string(script), "eval ") {
				_, _ = fmt.Fprintf(s, "error: %v\n\n%s 0\n", s.Context().Value(passwordKey{}), mark)
			}
		},
	}
	go func() { _ = gnmi.Serve(gnmiSocket) }()
	go func() { _ = ssh.Serve(sshSocket) }()
	t.Cleanup(func() { gnmi.Stop(); _ = ssh.Close() })
	return fmt.Sprintf("echo1,%s,gnmi,plain,\necho2,%s,ssh,plain,linux\n", gnmiSocket.Addr(), sshSocket.Addr())
}

// TestRealDaemons covers secrets that are accepted. These are refused, or repeated by the device.
func TestNoOutputHoldsASecret(t *testing.T) {
	skipIfShort(t)
	in, out := t.TempDir(), t.TempDir()
	planFile := writeIn(t, in, "plan.csv", "a_device,a_port,z_device,z_port\ngpu01,rail0,leaf01,swp1\necho1,swp1,echo2,swp1\n")
	fabric, err := sim.Start(&plan.Plan{
		Devices: []plan.Device{{Name: "gpu01"}, {Name: "leaf01"}},
		Links:   []plan.Link{{A: plan.End{Device: "gpu01", Port: "rail0"}, Z: plan.End{Device: "leaf01", Port: "swp1"}}},
	}, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer fabric.Close()
	inventory := "device,address,via,group,platform\n" + startEchoingDevices(t)
	for _, e := range fabric.Endpoints {
		inventory += fmt.Sprintf("%s,%s,%s,%[1]s,\n", e.Device, e.Address, e.Via)
	}
	credentials := "user: audit\ntls_skip_verify: true\ngroups:\n" +
		"  plain: {plaintext: true, password: MARKER-of-a-group}\n  leaf01: {snmp_user: audit}\n"
	access := []string{
		"--inventory", writeIn(t, in, "inventory.csv", inventory), "--credentials", writeIn(t, in, "credentials.yaml", credentials),
		"--accept-new-host-keys", "--timeout", "3s",
	}
	run := func(args ...string) ran {
		return runProgram(t, out, markers, slices.Concat([]string{"railcheck"}, args, access)...)
	}

	collected := run("collect", "--raw", "-o", "seen.json.gz")
	collected.wantExit(t, 3)
	if masks := strings.Count(collected.stderr, "<secret>"); masks != 2 {
		t.Errorf("%d devices were seen to repeat a secret, want 2:\n%s", masks, collected.stderr)
	}
	run("collect", "--check").wantExit(t, 3)
	run("verify", planFile, "--out", "report", "--lang", "zh").wantExit(t, 3)
	for _, format := range []string{"text", "json", "csv", "junit", "prometheus"} {
		runProgram(t, out, markers, "railcheck", "verify", planFile, "seen.json.gz", "--format", format).wantExit(t, 3)
	}
	wantNoMarkerIn(t, out)

	for _, broken := range []string{
		"password: [MARKER", "MARKER: x", "password: 'MARKER", "password: *MARKER",
		"sudo: MARKER", "MARKER", "jump: a:MARKER@b", "format: MARKER",
	} {
		writeIn(t, in, "credentials.yaml", broken+"\n")
		run("collect", "-o", "never.json").wantExit(t, 2)
	}
}
