package message

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// systemText words the file errors that people meet. The path is left out: the message around it names the file.
func systemText(err error) (Text, bool) {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onLink := errors.AsType[*os.LinkError](err)
	switch {
	case !onPath && !onLink:
		return Text{}, false
	case errors.Is(err, fs.ErrNotExist):
		return New("system.not-found"), true
	case errors.Is(err, fs.ErrPermission):
		return New("system.permission"), true
	case errors.Is(err, syscall.ENOSPC):
		return New("system.disk-full"), true
	case errors.Is(err, syscall.EISDIR):
		return New("system.is-folder"), true
	}
	return Text{}, false
}
