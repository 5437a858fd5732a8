package gnmi

import (
	"context"
	"errors"
	"slices"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// fatalError marks a failure after which nothing more can be asked of the device.
type fatalError struct{ error }

func (f fatalError) Unwrap() error { return f.error }

func isFatal(err error) bool { return errors.As(err, new(fatalError)) }

func hasCause(err error, causes ...snapshot.Cause) bool {
	return err != nil && slices.Contains(causes, fact.Explain(err).Cause)
}

// moreTelling picks the error that says more. That a device lacks one path of several says least.
func moreTelling(first, second error) error {
	if first == nil || errors.Is(second, context.Canceled) {
		return second
	}
	if hasCause(first, snapshot.CauseUnavailable) && !hasCause(second, snapshot.CauseUnavailable) {
		return second
	}
	return first
}

// explain names the cause of a failed call. gRPC gives a transport's fault only as text.
func explain(ctx context.Context, err error) error {
	state, fromGRPC := status.FromError(err)
	if !fromGRPC {
		return err
	}
	if ctx.Err() != nil {
		return fatalError{ctx.Err()}
	}
	words, detail := strings.ToLower(state.Message()), detailOf(state.Message())
	fatal := func(cause snapshot.Cause, text message.Text) error { return fatalError{fact.Fail(cause, text)} }
	switch code := state.Code(); {
	case code == codes.DeadlineExceeded:
		return fatalError{context.DeadlineExceeded}
	case code == codes.Unavailable && strings.Contains(words, "does not look like a tls handshake"):
		return fatal(snapshot.CauseTLS, message.New("gnmi.not-tls"))
	case code == codes.Unavailable && fact.HasAny(words, "x509:", "failed to verify certificate"): // Windows has words of its own
		return fatal(snapshot.CauseTLS, message.New("gnmi.untrusted", "detail", detail))
	case code == codes.Unavailable && fact.HasAny(words, "certificate required", "bad certificate", "unknown certificate"):
		return fatal(snapshot.CauseTLS, message.New("gnmi.client-certificate"))
	case code == codes.Unavailable && fact.HasAny(words, "handshake", "tls:"):
		return fatal(snapshot.CauseTLS, message.New("gnmi.handshake", "detail", detail))
	case code == codes.Unauthenticated,
		fact.HasAny(words, "authentication fail", "invalid username", "invalid password", "login fail"):
		return fatal(snapshot.CauseLogin, message.New("gnmi.login"))
	case code == codes.Unavailable && fact.HasAny(words, "server preface", "write: ", "wsasend: "):
		return fatal(snapshot.CauseCutShort, message.New("gnmi.no-greeting"))
	case code == codes.Unavailable && fact.HasAny(words, "connection", "eof", "transport", "reading from server"):
		return fatal(snapshot.CauseCutShort, message.New("live.hung-up"))
	case code == codes.PermissionDenied:
		return fact.Fail(snapshot.CausePermission, message.New("gnmi.permission", "detail", detail))
	case code == codes.ResourceExhausted && strings.Contains(words, "larger than max"):
		return fact.Fail(snapshot.CauseTooLarge, message.New("gnmi.too-large", "limit", defaultLimit>>20))
	}
	return fact.Fail(snapshot.CauseUnavailable, message.New("gnmi.declined", "code", state.Code().String(), "detail", detail))
}

// detailOf keeps the end of gRPC's chain of causes, short and safe to print.
func detailOf(words string) string {
	for _, mark := range []string{"x509: ", "handshake failed: "} {
		if _, rest, found := strings.Cut(words, mark); found {
			words = strings.TrimSuffix(rest, `"`)
			break
		}
	}
	const longest = 200
	return textfile.Printable(strings.ToValidUTF8(words[:min(len(words), longest)], ""))
}
