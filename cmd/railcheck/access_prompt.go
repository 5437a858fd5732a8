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

// question asks for one secret.
type question struct {
	prompt message.Text
	answer *access.Secret
}

// askForSecrets prompts, on a terminal, for each secret that the chosen access plainly needs and lacks.
func (a *app) askForSecrets(f *accessFlags, credentials *access.Credentials) error {
	if !isTerminal(os.Stdin) || !isTerminal(a.stderr) {
		if f.askPassword {
			return message.Error("access.no-terminal")
		}
		return nil
	}
	for _, q := range slices.Concat(f.loginQuestions(&credentials.Default), f.snmpQuestions(credentials)) {
		answer, err := a.askQuietly(q.prompt)
		if err != nil {
			return err
		}
		*q.answer = access.NewSecret(answer)
	}
	return nil
}

func (f *accessFlags) loginQuestions(login *access.Login) []question {
	var questions []question
	via := f.options.Via
	agentHelps := os.Getenv("SSH_AUTH_SOCK") != "" && !slices.Contains(via, "gnmi")
	hasKeys := login.SSHKey != "" || login.TLSCert != "" || agentHelps
	logsIn := f.login.User != "" && !slices.Equal(via, []string{"snmp"})
	lacksPassword := logsIn && !hasKeys && login.Password.IsZero()
	if f.askPassword || lacksPassword {
		questions = append(questions, question{message.New("access.ask-password"), &login.Password})
	}
	if login.SSHKeyPassphrase.IsZero() && keyIsLocked(login.SSHKey) {
		questions = append(questions, question{message.New("access.ask-passphrase", "file", login.SSHKey), &login.SSHKeyPassphrase})
	}
	return questions
}

func (f *accessFlags) snmpQuestions(credentials *access.Credentials) []question {
	var questions []question
	login := &credentials.Default
	snmpChosen := slices.Contains(f.options.Via, "snmp")
	snmpAllowed := snmpChosen || len(f.options.Via) == 0
	// A group in the credentials file may have a community of its own.
	needsCommunity := snmpChosen && login.SNMPUser == "" && len(credentials.Groups) == 0
	if needsCommunity && login.SNMPCommunity.IsZero() {
		questions = append(questions, question{message.New("access.ask-community"), &login.SNMPCommunity})
	}
	version3 := snmpAllowed && f.login.SNMPUser != ""
	if version3 && login.SNMPAuthPassword.IsZero() {
		questions = append(questions, question{message.New("access.ask-auth"), &login.SNMPAuthPassword})
	}
	if version3 && login.SNMPPrivPassword.IsZero() {
		questions = append(questions, question{message.New("access.ask-priv"), &login.SNMPPrivPassword})
	}
	return questions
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
