//go:build unix

package startup

import (
	"os"
	"syscall"
)

const tempVariable = "TMPDIR"

func owned(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

func closed(info os.FileInfo) bool { return info.Mode().Perm()&0o022 == 0 }
