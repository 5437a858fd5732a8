//go:build windows

package startup

import "os"

const tempVariable = "TMP"

// Windows gives each user a cache folder and a temporary folder that others cannot write to.

func owned(os.FileInfo) bool { return true }

func closed(os.FileInfo) bool { return true }
