//go:build !unix

package collectors

// openFileLimit stays well within the 16,384 ports that Windows lends to clients.
func openFileLimit() int { return 4096 }
