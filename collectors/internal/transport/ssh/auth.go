package ssh

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// keysBeforePassword leaves the password a try before OpenSSH's limit of six.
const keysBeforePassword = 4

var errPasswordSpent = errors.New("the password has been sent")

// loginAttempt is one attempt to log in.
type loginAttempt struct {
	ctx     context.Context
	to      host
	request transport.Request
	// atJump marks a jump host, which often has accounts of its own.
	atJump bool

	// failure is our own reason for breaking off, which the library may replace with a later one of its own.
	failure error
	// report tells the guard the outcome. It is set once the password has been sent.
	report func(access.Outcome)
}

func (a *loginAttempt) methods(signers []ssh.Signer) []ssh.AuthMethod {
	if a.request.Login.Password.IsZero() {
		return []ssh.AuthMethod{ssh.PublicKeys(signers...)}
	}
	methods := []ssh.AuthMethod{ssh.PasswordCallback(a.password), ssh.KeyboardInteractive(a.answer)}
	if len(signers) == 0 {
		return methods
	}
	return append([]ssh.AuthMethod{ssh.PublicKeys(signers[:min(len(signers), keysBeforePassword)]...)}, methods...)
}

// password gives the password once. A server that offers both ways of asking would count two refusals.
func (a *loginAttempt) password() (string, error) {
	if a.report != nil || a.failure != nil {
		return "", errPasswordSpent
	}
	a.report, a.failure = a.request.TryPassword(a.ctx, a.to.alias)
	if a.failure != nil {
		return "", a.failure
	}
	return a.request.Login.Password.Reveal(), nil
}

// answer never gives the password to another question, such as a one-time code's or "New password:".
func (a *loginAttempt) answer(_, _ string, questions []string, echoed []bool) ([]string, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	asked := strings.ToLower(questions[0])
	forPassword := fact.HasAny(asked, "password", "密码") && !fact.HasAny(asked, "new ", "one-time")
	if len(questions) > 1 || echoed[0] || !forPassword {
		a.failure = fact.Fail(snapshot.CauseLogin, message.New("ssh.question", "text", fact.Quote(questions[len(questions)-1])))
		return nil, a.failure
	}
	password, err := a.password()
	return []string{password}, err
}

// conclude tells the guard what came of the password, and names the cause of a failed handshake.
func (a *loginAttempt) conclude(err error) error {
	outcome := access.Undecided
	switch {
	case err == nil && a.atJump: // that says nothing of the devices' password
	case err == nil:
		outcome = access.Accepted
	case a.ctx.Err() != nil:
		err = a.ctx.Err()
	case errors.As(err, new(hostKeyError)):
	case a.failure != nil:
		err, outcome = a.failure, access.Refused
	case a.report != nil:
		// Some switches say no by hanging up.
		outcome = access.Refused
		err = fact.Fail(snapshot.CauseLogin, message.New("ssh.wrong-password", "user", fact.Quote(a.to.user)))
	case strings.Contains(err.Error(), "unable to authenticate"), strings.Contains(err.Error(), "authentication failures"):
		text := message.New("ssh.wrong-key", "user", fact.Quote(a.to.user))
		if !a.request.Login.Password.IsZero() {
			text = message.New("ssh.keys-only", "user", fact.Quote(a.to.user))
		}
		err = fact.Fail(snapshot.CauseLogin, text)
	default:
		err = explainHandshake(err)
	}
	if a.report != nil {
		a.report(outcome)
	}
	return err
}
