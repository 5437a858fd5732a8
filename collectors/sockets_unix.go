//go:build unix

package collectors

import (
	"math"
	"syscall"
)

// openFileLimit is the soft limit, which Go has raised to the hard one.
func openFileLimit() int {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return 1024
	}
	return int(min(limit.Cur, math.MaxInt32))
}
