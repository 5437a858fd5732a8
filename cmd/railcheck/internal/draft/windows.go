//go:build windows

package draft

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// On Windows a new file takes its permissions from its folder.
func copyOwner(fs.FileInfo, *os.File) {}

// tryLock opens a file that nobody else may open, because Windows cannot lock a folder.
// Windows deletes the file when it is closed, even if the program is killed.
func tryLock(folder string) (*os.File, error) {
	path := filepath.Join(folder, ".railcheck.lock")
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const shareNothing = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, shareNothing, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

// isTaken also covers the moment in which the last holder's file is being deleted, when access is denied.
func isTaken(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}
