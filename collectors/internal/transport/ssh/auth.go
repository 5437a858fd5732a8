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

// entry is one attempt to log in.
type entry struct {
	ctx     context.Context
	to      host
	request transport.Request
	// atJump marks a jump host, which often has accounts of its own.
	atJump bool

	// failure is our own reason for breaking off, which the library may replace with a later one of its own.
	failure error
	// decided is set once the password has been sent.
	decided func(access.Outcome)
}

func (e *entry) methods(signers []ssh.Signer) []ssh.AuthMethod {
	if e.request.Login.Password.IsZero() {
		return []ssh.AuthMethod{ssh.PublicKeys(signers...)}
	}
	methods := []ssh.AuthMethod{ssh.PasswordCallback(e.password), ssh.KeyboardInteractive(e.answer)}
	if len(signers) == 0 {
		return methods
	}
	return append([]ssh.AuthMethod{ssh.PublicKeys(signers[:min(len(signers), keysBeforePassword)]...)}, methods...)
}

// password gives the password once. A server that offers both ways of asking would count two refusals.
func (e *entry) password() (string, error) {
	if e.decided != nil || e.failure != nil {
		return "", errPasswordSpent
	}
	e.decided, e.failure = e.request.TryPassword(e.ctx, e.to.alias)
	if e.failure != nil {
		return "", e.failure
	}
	return e.request.Login.Password.Reveal(), nil
}

// answer never gives the password to another question, such as a one-time code's or "New password:".
func (e *entry) answer(_, _ string, questions []string, echoed []bool) ([]string, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	asked := strings.ToLower(questions[0])
	forPassword := (strings.Contains(asked, "password") || strings.Contains(asked, "密码")) &&
		!strings.Contains(asked, "new ") && !strings.Contains(asked, "one-time")
	if len(questions) > 1 || echoed[0] || !forPassword {
		e.failure = fact.Fail(snapshot.CauseLogin, message.New("ssh.question", "text", fact.Quote(questions[len(questions)-1])))
		return nil, e.failure
	}
	password, err := e.password()
	return []string{password}, err
}

// conclude tells the guard what came of the password, and names the cause of a failed handshake.
func (e *entry) conclude(err error) error {
	outcome := access.Undecided
	switch {
	case err == nil && e.atJump: // that says nothing of the devices' password
	case err == nil:
		outcome = access.Accepted
	case e.ctx.Err() != nil:
		err = e.ctx.Err()
	case errors.As(err, new(hostKeyError)):
	case e.failure != nil:
		err, outcome = e.failure, access.Refused
	case e.decided != nil:
		// Some switches say no by hanging up.
		err, outcome = fact.Fail(snapshot.CauseLogin, message.New("ssh.wrong-password", "user", fact.Quote(e.to.user))), access.Refused
	case strings.Contains(err.Error(), "unable to authenticate"), strings.Contains(err.Error(), "authentication failures"):
		text := message.New("ssh.wrong-key", "user", fact.Quote(e.to.user))
		if !e.request.Login.Password.IsZero() {
			text = message.New("ssh.keys-only", "user", fact.Quote(e.to.user))
		}
		err = fact.Fail(snapshot.CauseLogin, text)
	default:
		err = explainHandshake(err)
	}
	if e.decided != nil {
		e.decided(outcome)
	}
	return err
}
