//go:build unix

package draft

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func copyOwner(from fs.FileInfo, to *os.File) {
	owner, ok := from.Sys().(*syscall.Stat_t)
	if ok && to.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = to.Chown(-1, int(owner.Gid)) // only root may give a file away, and only a member may choose its group
	}
}

func tryLock(folder string) (*os.File, error) {
	handle, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(handle.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	return handle, nil
}

func isTaken(err error) bool { return errors.Is(err, syscall.EWOULDBLOCK) }
