package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"golang.org/x/crypto/ssh"
	"golang.org/x/term"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// askForSecrets prompts, on a terminal, for each secret that the chosen access plainly needs and lacks.
func (a *app) askForSecrets(x *accessFlags, credentials *access.Credentials) error {
	if !isTerminal(os.Stdin) || !isTerminal(a.stderr) {
		if x.askPassword {
			return message.Error("access.no-terminal")
		}
		return nil
	}
	login, via := &credentials.Default, x.options.Via
	snmp := len(via) == 0 || slices.Contains(via, "snmp")
	hasKeys := login.SSHKey != "" || login.TLSCert != "" || os.Getenv("SSH_AUTH_SOCK") != "" && !slices.Contains(via, "gnmi")
	needsPassword := x.login.User != "" && login.Password.IsZero() && !hasKeys && !slices.Equal(via, []string{"snmp"})
	needsCommunity := slices.Contains(via, "snmp") && login.SNMPUser == "" && len(credentials.Groups) == 0
	for _, question := range []struct {
		needed bool
		secret *access.Secret
		prompt message.Text
	}{
		{x.askPassword || needsPassword, &login.Password, message.New("access.ask-password")},
		{login.SSHKeyPassphrase.IsZero() && keyIsLocked(login.SSHKey), &login.SSHKeyPassphrase, message.New("access.ask-passphrase", "file", login.SSHKey)},
		{needsCommunity && login.SNMPCommunity.IsZero(), &login.SNMPCommunity, message.New("access.ask-community")},
		{snmp && x.login.SNMPUser != "" && login.SNMPAuthPassword.IsZero(), &login.SNMPAuthPassword, message.New("access.ask-auth")},
		{snmp && x.login.SNMPUser != "" && login.SNMPPrivPassword.IsZero(), &login.SNMPPrivPassword, message.New("access.ask-priv")},
	} {
		if !question.needed {
			continue
		}
		answer, err := a.askQuietly(question.prompt)
		if err != nil {
			return err
		}
		*question.secret = access.NewSecret(answer)
	}
	return nil
}

func keyIsLocked(path string) bool {
	data, err := readAtMost(path, 1<<20)
	if err != nil {
		return false
	}
	_, err = ssh.ParseRawPrivateKey(data)
	_, locked := errors.AsType[*ssh.PassphraseMissingError](err)
	return locked
}

// askQuietly reads a line without echo. Ctrl-C must end the wait and give the terminal its echo back.
func (a *app) askQuietly(prompt message.Text) (string, error) {
	input := int(os.Stdin.Fd())
	state, err := term.GetState(input)
	if err != nil {
		return "", err
	}
	stopped := make(chan os.Signal, 1)
	signal.Notify(stopped, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(stopped)
	_, _ = fmt.Fprint(a.stderr, textfile.Printable(a.say(prompt)))
	defer func() { _, _ = fmt.Fprintln(a.stderr) }()
	var answer []byte
	read := make(chan error, 1)
	go func() {
		var err error
		answer, err = term.ReadPassword(input)
		read <- err
	}()
	select {
	case err := <-read:
		return string(answer), err
	case <-stopped:
		return "", errors.Join(exitCannotRun, term.Restore(input, state))
	}
}
