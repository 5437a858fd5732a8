//go:build !linux

package local

import (
	"context"
	"errors"
	"os"
	"time"
)

// tap needs Linux's packet sockets.
type tap struct{ *os.File }

func openTap([]int) (tap, error) { return tap{}, errors.ErrUnsupported }

func (tap) listen(context.Context, time.Duration, func(int, []byte)) error {
	return errors.ErrUnsupported
}
