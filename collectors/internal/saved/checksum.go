package saved

import (
	"crypto/sha256"
	"fmt"
	"io"
)

// checksum is a file's SHA-256. A folder's is that of the lines that sha256sum would print for its files.
func (n *node) checksum() []byte {
	if n.sum != nil {
		return n.sum
	}
	listing := sha256.New()
	n.list(listing, "")
	return listing.Sum(nil)
}

func (n *node) list(w io.Writer, folder string) {
	for _, child := range n.children {
		if child.sum == nil {
			child.list(w, folder+child.name+"/")
			continue
		}
		_, _ = fmt.Fprintf(w, "%x  %s%s\n", child.sum, folder, child.name) // a hash never fails to write
	}
}
