package message

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
)

// Windows has its own numbers for these errors.
const (
	windowsInUse    = syscall.Errno(32)
	windowsDiskFull = syscall.Errno(112)
)

// systemText words the file errors that people meet. The path is left out: the message around it names the file.
func systemText(err error) (Text, bool) {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onLink := errors.AsType[*os.LinkError](err)
	isBare := errors.Unwrap(err) == nil
	isWindows := runtime.GOOS == "windows"
	switch {
	case !onPath && !onLink && !isBare:
		return Text{}, false
	case errors.Is(err, fs.ErrNotExist):
		return New("system.not-found"), true
	case errors.Is(err, fs.ErrPermission):
		return New("system.permission"), true
	case errors.Is(err, syscall.ENOSPC), isWindows && errors.Is(err, windowsDiskFull):
		return New("system.disk-full"), true
	case isWindows && errors.Is(err, windowsInUse):
		return New("system.in-use"), true
	case errors.Is(err, syscall.EISDIR):
		return New("system.is-folder"), true
	}
	return Text{}, false
}
