package access

import (
	"fmt"
	"io"
)

const mask = "<secret>"

// Secret is a password, a passphrase or a community. However it is printed or encoded, it shows a mask.
type Secret struct {
	// Behind a pointer, the value stays hidden even where fmt reaches it through an unexported field.
	value *string
}

// NewSecret wraps a value. The empty string gives the zero Secret.
func NewSecret(value string) Secret {
	if value == "" {
		return Secret{}
	}
	return Secret{&value}
}

// IsZero reports whether there is no secret.
func (s Secret) IsZero() bool { return s.value == nil }

// Format implements fmt.Formatter.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, mask) }

// MarshalText implements encoding.TextMarshaler.
func (Secret) MarshalText() ([]byte, error) { return []byte(mask), nil }

// Reveal returns the value, to be sent to a device and nowhere else.
func (s Secret) Reveal() string {
	if s.value == nil {
		return ""
	}
	return *s.value
}
