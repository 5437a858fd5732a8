package gnmi

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
)

// login sends the password with each call to one device. gRPC turns to it only once the handshake is over,
// so a hung device never takes one of the guard's few turns from those that answer.
type login struct {
	request transport.Request
	address string

	// asked is set once the guard has been asked, and done is then how to tell it the outcome.
	asked bool
	done  func(access.Outcome)
	// withheld is why the guard withheld the password.
	withheld error
	// sending, if set, is called when a request is about to be sent.
	sending func()
}

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (l *login) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	user, password := l.request.Login.User, l.request.Login.Password.Reveal()
	if user != "" && password != "" && !l.asked {
		l.asked = true
		l.done, l.withheld = l.request.TryPassword(ctx, l.address)
	}
	if l.withheld != nil {
		return nil, status.Error(codes.Unauthenticated, "withheld")
	}
	if l.sending != nil {
		l.sending()
	}
	if user == "" {
		return nil, nil
	}
	return map[string]string{"username": user, "password": password}, nil
}

// RequireTransportSecurity implements credentials.PerRPCCredentials. Plain text is the user's own choice.
func (*login) RequireTransportSecurity() bool { return false }

// report tells the guard, once, what the device made of the password.
func (l *login) report(outcome access.Outcome) {
	if l.done != nil {
		l.done(outcome)
		l.done = nil
	}
}
