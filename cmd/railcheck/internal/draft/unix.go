//go:build unix

package draft

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

func copyOwner(from fs.FileInfo, to *os.File) {
	owner, ok := from.Sys().(*syscall.Stat_t)
	if ok && to.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = to.Chown(-1, int(owner.Gid)) // only root may give a file away, and only a member may choose its group
	}
}

// Lock makes two runs take turns in changing a folder. It goes on without the lock where the file system has none,
// and after five seconds, because the holder is then no run of ours: "flock FOLDER railcheck ..." holds it throughout.
func Lock(folder string) (unlock func()) {
	handle, err := os.Open(folder)
	if err != nil {
		return func() {}
	}
	for range 500 {
		if err := syscall.Flock(int(handle.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return func() { _ = handle.Close() }
}
