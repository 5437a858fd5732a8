package bundle

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/snappy"
)

// Excerpts holds, for each file of evidence, the parts that facts were taken from and the checksum of the whole.
// No input is ever stored as it is, because nobody can tell that it holds no password.
type Excerpts struct {
	mu     sync.Mutex
	byFile map[string]excerpt
}

type excerpt struct {
	sum [sha256.Size]byte
	// packed is compressed, since a hall's output would not fit in memory as it is. It is nil if the file gave no fact.
	packed []byte
}

// Add takes one file's excerpt. It may be called from many goroutines.
func (e *Excerpts) Add(file string, sum [sha256.Size]byte, parts []byte) {
	added := excerpt{sum: sum}
	if len(parts) > 0 {
		added.packed = slices.Clone(snappy.Encode(nil, parts))
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byFile == nil {
		e.byFile = map[string]excerpt{}
	}
	e.byFile[file] = added
}

func (e *Excerpts) addTo(w *writer, now time.Time) {
	var originals []byte
	taken := map[string]bool{}
	for i, file := range slices.Sorted(maps.Keys(e.byFile)) {
		excerpt := e.byFile[file]
		originals = fmt.Appendf(originals, "%x  %s\n", excerpt.sum, strings.ReplaceAll(file, "\n", "_"))
		if excerpt.packed == nil {
			continue
		}
		name := "inputs/" + entryPath(file)
		if taken[name] {
			name += fmt.Sprint(".", i)
		}
		taken[name] = true
		w.add(name, now, func(entry io.Writer) error {
			parts, err := snappy.Decode(nil, excerpt.packed)
			if err == nil {
				_, err = entry.Write(parts)
			}
			return err
		})
	}
	w.add(originalsEntry, now, asBytes(originals))
}

// entryPath keeps a file's path inside the archive.
func entryPath(file string) string {
	var names []string
	for name := range strings.SplitSeq(filepath.ToSlash(file), "/") {
		if name != "" && name != "." && name != ".." {
			names = append(names, entryName(name))
		}
	}
	return strings.Join(names, "/")
}
