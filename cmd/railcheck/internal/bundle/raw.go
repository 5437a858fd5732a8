package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"time"
)

// RawArchive is a zip file of devices' replies, which collectors.ReadFiles can read again.
// It compresses them as they come, since a hall's replies would not fit in memory as they are.
type RawArchive struct {
	data bytes.Buffer
	zip  *zip.Writer
	uses map[string]int
	err  error
}

// NewRawArchive returns an empty archive.
func NewRawArchive() *RawArchive {
	r := &RawArchive{uses: map[string]int{}}
	r.zip = zip.NewWriter(&r.data)
	return r
}

// Add stores a reply as device/name. If that fails, Write returns the error.
func (r *RawArchive) Add(device, name string, data []byte) {
	place := path.Join(entryName(device), entryName(name))
	// A device may be read twice by one transport, at two addresses.
	r.uses[place]++
	if r.uses[place] > 1 {
		place = fmt.Sprintf("%d/%s", r.uses[place], place)
	}
	entry, err := r.zip.CreateHeader(&zip.FileHeader{Name: place, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = entry.Write(data)
	}
	r.err = cmp.Or(r.err, err)
}

// Write finishes the archive and writes it.
func (r *RawArchive) Write(w io.Writer) error {
	if err := cmp.Or(r.err, r.zip.Close()); err != nil {
		return err
	}
	_, err := r.data.WriteTo(w)
	return err
}
