package saved

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
)

// An unpacker reads an archive in place. Nothing is ever written, so a member's name can do no harm.
//
// github.com/mholt/archives would tell the kinds apart for us, and add 7z, rar and xz. It is not used because it hands
// over a zip's members one after another, where we parse them on every core, and because it links the decoders of all its
// formats, and requires 18 modules. The limits and the filing of members, which are most of this file, would stay ours.
type unpacker func(r *reader, n *node, from io.Reader, f file)

// archiveKind knows an archive by its first bytes. It is nil for any other file.
func archiveKind(start []byte) unpacker {
	has := func(offset int, magic string) bool {
		end := offset + len(magic)
		return len(start) >= end && string(start[offset:end]) == magic
	}
	const tarMagicOffset = 257
	switch {
	case has(0, "\x1f\x8b"):
		return (*reader).gzip
	case has(0, "PK\x03\x04"), has(0, "PK\x05\x06"):
		return (*reader).zip
	case has(0, "BZh") && has(4, "1AY&SY"):
		return (*reader).bzip2
	// A text can have these letters at this place, but not the zeros that pad a tar's header.
	case has(tarMagicOffset, "ustar") && bytes.IndexByte(start[:tarMagicOffset], 0) >= 0:
		return (*reader).tar
	}
	return nil
}

// unpack reads an archive. The outermost one gets the meter for all that comes out of it.
func (r *reader) unpack(kind unpacker, n *node, from io.Reader, f file) {
	if f.meter == nil {
		f.meter = new(expansion.Meter)
		from = f.meter.Packed(from)
	}
	kind(r, n, from, f)
}

// metered counts unpacked bytes against the limits of their file and of the run.
type metered struct {
	run  *reader
	from io.Reader
	file file
}

func (m metered) Read(p []byte) (int, error) {
	if m.run.stopped() {
		return 0, io.ErrClosedPipe
	}
	n, err := m.from.Read(p)
	if limit := m.run.Limits.UnpackedBytes; m.run.unpacked.Add(int64(n)) > limit {
		m.run.stop(m.file.location, message.Error("saved.unpacks-too-large", "limit", limit>>20))
	}
	if refusal := m.file.meter.AddUnpacked(n); refusal != nil {
		m.run.stop(m.file.location, refusal)
	}
	return n, err
}

func (r *reader) gzip(n *node, from io.Reader, f file) {
	unpacked, err := gzip.NewReader(from)
	if err != nil {
		n.refusal = at(f.location, readFault(err)).Err()
		return
	}
	if unpacked.ModTime.Unix() > 0 {
		f.modified = unpacked.ModTime
	}
	r.decompressed(n, unpacked, f)
}

func (r *reader) bzip2(n *node, from io.Reader, f file) { r.decompressed(n, bzip2.NewReader(from), f) }

func (r *reader) decompressed(n *node, from io.Reader, f file) {
	f.size, f.whole = 0, nil
	f.nesting++
	r.content(n, metered{r, from, f}, f)
}

// member describes a file inside an archive, and adds its node. The node is nil for one to pass over.
func (r *reader) member(n *node, archive file, name string) (*node, file) {
	decoded, _ := r.Encoding.Decode([]byte(name))
	name = strings.ReplaceAll(string(decoded), `\`, "/")
	name = strings.TrimPrefix(path.Clean("/"+name), "/")
	f := file{location: archive.location + "/" + name, name: path.Base(name), nesting: archive.nesting + 1, meter: archive.meter}
	if !r.count(f.location) || slices.ContainsFunc(strings.Split(name, "/"), hidden) {
		return nil, f
	}
	outer := deviceInFileName(archive.name)
	if outer == "" {
		outer = archive.folder
	}
	f.folder = deviceFolder(path.Dir(name), outer)
	child := &node{name: name}
	n.children = append(n.children, child)
	return child, f
}

func (r *reader) tar(n *node, from io.Reader, archive file) {
	members := tar.NewReader(from)
	for !r.stopped() {
		header, err := members.Next()
		if err == io.EOF {
			return
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			n.warn(archive.location, readFault(err))
			return
		}
		child, f := r.member(n, archive, header.Name)
		if child == nil || header.Typeflag != tar.TypeReg {
			continue
		}
		f.modified, f.size = header.ModTime, header.Size
		if isSparse(header) {
			child.warn(f.location, message.Error("saved.not-text"))
			continue
		}
		if f.size > 1<<20 {
			r.content(child, members, f)
			continue
		}
		// A small member is taken out whole, so that it can be parsed while the next is unpacked.
		data := make([]byte, f.size)
		if _, err := io.ReadFull(members, data); err != nil {
			n.warn(f.location, readFault(err))
			return
		}
		r.spawn(func() { r.content(child, bytes.NewReader(data), f) })
	}
}

// isSparse knows a member with holes, which can be of any size however small the archive is.
func isSparse(header *tar.Header) bool {
	return header.PAXRecords["GNU.sparse.major"] != "" || header.PAXRecords["GNU.sparse.size"] != ""
}

func (r *reader) zip(n *node, from io.Reader, archive file) {
	if archive.whole != nil {
		archive.meter.AddPacked(archive.size)
	} else {
		data, err := r.readAll(from, archive)
		if err != nil {
			n.refusal = at(archive.location, readFault(err)).Err()
			return
		}
		archive.whole, archive.size = bytes.NewReader(data), int64(len(data))
	}
	members, err := zip.NewReader(archive.whole, archive.size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		n.refusal = at(archive.location, message.Error("saved.archive-cut-short")).Err()
		return
	}
	if slices.ContainsFunc(members.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" }) {
		n.warn(archive.location, message.Error("saved.office"))
		return
	}
	if err := expansion.CheckZip(members, archive.size); err != nil {
		r.stop(archive.location, err)
		return
	}
	// The members are read through the archive's handle, which its opener closes when this returns.
	var reading sync.WaitGroup
	defer reading.Wait()
	for _, member := range members.File {
		child, f := r.member(n, archive, member.Name)
		if child == nil || !member.Mode().IsRegular() {
			continue
		}
		reading.Add(1)
		r.spawn(func() {
			defer reading.Done()
			r.zipMember(child, member, f)
		})
	}
}

func (r *reader) zipMember(n *node, member *zip.File, f file) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		n.warn(f.location, message.Error("saved.encrypted"))
		return
	}
	content, err := member.Open()
	if err != nil {
		n.warn(f.location, err)
		return
	}
	defer func() { _ = content.Close() }()
	f.modified, f.size = member.Modified, int64(min(member.UncompressedSize64, 1<<62))
	r.content(n, metered{r, content, f}, f)
}
