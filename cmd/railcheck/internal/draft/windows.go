//go:build !unix

package draft

import (
	"io/fs"
	"os"
)

// On Windows a new file takes its permissions from its folder.
func copyOwner(fs.FileInfo, *os.File) {}

// Lock does nothing on Windows, which cannot lock a folder.
func Lock(string) (unlock func()) { return func() {} }
