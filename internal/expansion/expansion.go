// Package expansion refuses input that is small and would take much memory or time.
//
// A fixed limit cannot do that, because it must admit the gigabytes of a very large hall.
// These limits go by the size of the input, so a small file is refused after little work.
package expansion

import (
	"archive/zip"
	"io"
	"sync/atomic"

	"github.com/railcheck/railcheck/internal/message"
)

// A file may unpack to freeBytes, and mostTimes its own size besides. Deflate can reach 1,000 times.
const (
	freeBytes = 8 << 20
	mostTimes = 200
)

// CheckZip refuses a zip file by the sizes that it declares. They can be trusted: the zip reader fails a member that has more.
func CheckZip(archive *zip.Reader, size int64) error {
	var unpacked uint64
	for _, member := range archive.File {
		unpacked += min(member.UncompressedSize64, 1<<40) // so that the sum cannot overflow
	}
	return check(uint64(max(size, 0)), unpacked)
}

func check(packed, unpacked uint64) error {
	if unpacked > freeBytes+mostTimes*packed {
		return message.Error("expansion.unpacks", "times", mostTimes, "free", freeBytes>>20)
	}
	return nil
}

// Meter applies the limit while a file is unpacked. Many goroutines may use it.
type Meter struct{ packed, unpacked atomic.Uint64 }

// AddPacked counts bytes of a file that is read in place.
func (m *Meter) AddPacked(size int64) { m.packed.Add(uint64(max(size, 0))) }

// AddUnpacked counts bytes that came out of the file, and refuses too many.
func (m *Meter) AddUnpacked(size int) error {
	return check(m.packed.Load(), m.unpacked.Add(uint64(max(size, 0))))
}

// Packed counts what is read from the file itself.
func (m *Meter) Packed(from io.Reader) io.Reader {
	return watched{from, func(read []byte) error { m.packed.Add(uint64(len(read))); return nil }}
}

// Unpacked counts what is read from a decompressor, and fails past the limit.
func (m *Meter) Unpacked(from io.Reader) io.Reader {
	return watched{from, func(read []byte) error { return m.AddUnpacked(len(read)) }}
}

// Real objects have a name or a value. The three bytes "{}," say nothing, and cost hundreds once they are decoded.
const (
	freeObjects    = 1000
	bytesPerObject = 16
)

// JSON fails on a text that is little else than empty objects or nulls in a list.
func JSON(from io.Reader) io.Reader {
	var size, objects int64
	var last byte
	return watched{from, func(read []byte) error {
		size += int64(len(read))
		for _, c := range read {
			startsNullItem := c == 'n' && last == ','
			if c == '{' || startsNullItem {
				objects++
			}
			if c > ' ' {
				last = c
			}
		}
		if objects > freeObjects+size/bytesPerObject {
			return message.Error("expansion.empty-objects", "bytes", bytesPerObject)
		}
		return nil
	}}
}

type watched struct {
	from  io.Reader
	check func(read []byte) error
}

func (w watched) Read(p []byte) (int, error) {
	n, err := w.from.Read(p)
	if refusal := w.check(p[:n]); refusal != nil {
		return 0, refusal
	}
	return n, err
}
