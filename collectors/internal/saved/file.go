package saved

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// file says where some content came from.
type file struct {
	// location is a path, which goes on inside an archive as if that were a folder.
	location string
	name     string
	// folder is the nearest folder whose name could be a device's.
	folder   string
	modified time.Time
	// size is zero where it is not known.
	size    int64
	nesting int
	// whole lets a zip file on disk be read in place.
	whole io.ReaderAt
	// meter is shared by a file on disk and all that comes out of it.
	meter *expansion.Meter
}

// Most files fit in one buffer, and then cost one allocation: their text.
const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, bufferSize) }}

func (r *reader) open(n *node, handle *os.File, f file) {
	f.modified = time.Now()
	if info, err := handle.Stat(); err == nil && info.Mode().IsRegular() {
		f.modified, f.size, f.whole = info.ModTime(), info.Size(), handle
	}
	var from io.Reader = handle
	if f.size > 0 {
		// Knowing the end saves a system call for each file, and fixes the end of a log that is still growing.
		from = io.LimitReader(handle, f.size)
	}
	if !r.Checksums {
		r.content(n, from, f)
		return
	}
	sum := sha256.New()
	r.content(n, io.TeeReader(from, sum), f)
	if f.size > 0 {
		if _, err := io.Copy(sum, from); err != nil {
			n.warn(f.location, err)
		}
	}
	n.sum = sum.Sum(nil)
}

// content tells a stream's kind by its first bytes, and reads it.
func (r *reader) content(n *node, from io.Reader, f file) {
	buffered := buffers.Get().(*bufio.Reader)
	buffered.Reset(from)
	defer func() {
		buffered.Reset(nil)
		buffers.Put(buffered)
	}()
	start, err := buffered.Peek(bufferSize)
	switch unpack := archiveKind(start); {
	case unpack != nil && f.nesting >= r.Limits.Nesting:
		n.refusal = at(f.location, message.Error("saved.too-deep", "limit", r.Limits.Nesting)).Err()
	case unpack != nil && (err == nil || err == io.EOF):
		r.unpack(unpack, n, buffered, f)
	case unpack != nil:
		r.unpack(unpack, n, io.MultiReader(bytes.NewReader(start), failing{err}), f)
	case err != nil && err != io.EOF:
		n.refusal = at(f.location, readFault(err)).Err()
	case isSnapshot(start):
		read, err := snapshot.Read(buffered)
		if err != nil {
			n.refusal = at(f.location, err).Err()
			return
		}
		n.readings, n.understood = read.Readings, true
	case isBinary(start):
		n.warn(f.location, message.Error("saved.not-text"))
	case err == io.EOF:
		r.decode(n, start, f)
	default:
		data, err := r.readAll(buffered, f)
		if err != nil {
			n.refusal = at(f.location, readFault(err)).Err()
			return
		}
		r.decode(n, data, f)
	}
}

func (r *reader) decode(n *node, data []byte, f file) {
	text, recoded := r.Encoding.Decode(data)
	if recoded {
		n.recoded = f.location
	}
	r.text(n, string(text), f)
	r.passExcerpt(n, data, f)
}

// failing gives an archive's reader the error that ended the look at its first bytes.
type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

func (r *reader) readAll(from io.Reader, f file) ([]byte, error) {
	tooLarge := func() error { return message.Error("saved.too-large", "limit", r.Limits.FileBytes>>20) }
	if f.size > r.Limits.FileBytes {
		return nil, tooLarge()
	}
	if f.size > 0 {
		data := make([]byte, f.size)
		_, err := io.ReadFull(from, data)
		if err == nil {
			_, err = io.CopyN(io.Discard, from, 1) // an archive checks its checksum at the end
			if errors.Is(err, io.EOF) {
				err = nil
			}
		}
		return data, err
	}
	data, err := io.ReadAll(io.LimitReader(from, r.Limits.FileBytes+1))
	if int64(len(data)) > r.Limits.FileBytes {
		return nil, tooLarge()
	}
	return data, err
}

func readFault(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return message.Error("saved.archive-cut-short")
	}
	return err
}

func isSnapshot(start []byte) bool {
	start = bytes.TrimLeft(start[:min(len(start), 200)], "\ufeff \t\r\n")
	if len(start) == 0 || start[0] != '{' {
		return false
	}
	return bytes.Contains(start, []byte(`"railcheck-snapshot/`)) ||
		bytes.HasPrefix(bytes.TrimSpace(start[1:]), []byte(`"readings"`))
}

// isBinary lets through UTF-16 with its byte order mark, and the stray zero bytes that serial consoles leave in a log.
func isBinary(start []byte) bool {
	start = start[:min(len(start), 512)]
	if bytes.IndexByte(start, 0) < 0 {
		return bytes.HasPrefix(start, []byte("%PDF-"))
	}
	text := string(textfile.Decode(start))
	controls := 0
	for _, c := range []byte(text) {
		if c < ' ' && !strings.ContainsRune("\t\n\r\a\b\x1b", rune(c)) {
			controls++
		}
	}
	return controls > len(text)/10
}
