package gnmi

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
)

// login sends the password with each call of one visit. gRPC turns to it only once the handshake is over,
// so a hung device never takes one of the guard's few turns from those that answer.
type login struct {
	request transport.Request
	address string

	asked   bool
	decided func(access.Outcome)
	// barred is why the guard withheld the password.
	barred error
}

// GetRequestMetadata implements credentials.PerRPCCredentials.
func (l *login) GetRequestMetadata(ctx context.Context, _ ...string) (map[string]string, error) {
	user, password := l.request.Login.User, l.request.Login.Password.Reveal()
	if user == "" {
		return nil, nil
	}
	if password != "" && !l.asked {
		l.asked = true
		l.decided, l.barred = l.request.TryPassword(ctx, l.address)
	}
	if l.barred != nil {
		return nil, status.Error(codes.Unauthenticated, "withheld")
	}
	return map[string]string{"username": user, "password": password}, nil
}

// RequireTransportSecurity implements credentials.PerRPCCredentials. Plain text is the user's own choice.
func (*login) RequireTransportSecurity() bool { return false }

// decide tells the guard, once, what the device made of the password.
func (l *login) decide(outcome access.Outcome) {
	if l.decided != nil {
		l.decided(outcome)
		l.decided = nil
	}
}
