package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"
	"time"
)

// rawArchive compresses replies as they come, since a hall's would not fit in memory as they are.
type rawArchive struct {
	data bytes.Buffer
	zip  *zip.Writer
	uses map[string]int
	err  error
}

func newRawArchive() *rawArchive {
	r := &rawArchive{uses: map[string]int{}}
	r.zip = zip.NewWriter(&r.data)
	return r
}

// rawPath is beside the snapshot: monday.json.gz gives monday.raw.zip.
func rawPath(snapshotPath string) string {
	return strings.TrimSuffix(strings.TrimSuffix(snapshotPath, ".gz"), ".json") + ".raw.zip"
}

func (r *rawArchive) add(device, name string, data []byte) {
	place := path.Join(entryName(device), entryName(name))
	// A device may be read twice by one transport, at two addresses.
	if r.uses[place]++; r.uses[place] > 1 {
		place = fmt.Sprintf("%d/%s", r.uses[place], place)
	}
	entry, err := r.zip.CreateHeader(&zip.FileHeader{Name: place, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = entry.Write(data)
	}
	r.err = cmp.Or(r.err, err)
}

func (r *rawArchive) write(w io.Writer) error {
	if err := cmp.Or(r.err, r.zip.Close()); err != nil {
		return err
	}
	_, err := r.data.WriteTo(w)
	return err
}
