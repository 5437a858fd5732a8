package sim

import (
	"crypto/ed25519"
	"fmt"
	"time"

	server "github.com/gliderlabs/ssh"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

func (f *Fabric) serveSSH() error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		return err
	}
	daemon := &server.Server{
		HostSigners: []server.Signer{signer},
		Version:     "OpenSSH_9.6 railcheck-simulator",
		IdleTimeout: 5 * time.Minute,
		PasswordHandler: func(ctx server.Context, password string) bool {
			return ctx.User() == User && password == Secret
		},
		PtyCallback: func(ctx server.Context, _ server.Pty) bool { return dialled(ctx.LocalAddr()).cli != nil },
		Handler: func(session server.Session) {
			d := dialled(session.LocalAddr())
			if d.cli != nil {
				f.serveCLI(d, session)
				return
			}
			box := &linuxBox{fabric: f, device: d}
			status := box.login(session.Context(), session.RawCommand(), session, session, session.Stderr())
			_ = session.Exit(status) // the client may have left
		},
	}
	for _, d := range f.devices {
		socket, err := f.listen(d, "ssh")
		if err != nil {
			return err
		}
		f.KnownHosts = fmt.Appendln(f.KnownHosts, knownhosts.Line([]string{socket.Addr().String()}, signer.PublicKey()))
		f.serving.Go(func() { _ = daemon.Serve(socket) }) // it returns when the fabric is closed
	}
	f.closers = append(f.closers, daemon)
	return nil
}
