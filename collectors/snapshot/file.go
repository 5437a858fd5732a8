package snapshot

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	json2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	formatPrefix = "railcheck-snapshot/"
	version      = 1

	// A fabric of 100,000 GPUs with every counter and optic is about 1 GiB of JSON in 40,000 readings.
	// These admit one that is ten times as large, read twice for a soak.
	maxUnpacked    = 64 << 30
	maxReadingSize = 64 << 20
	maxReadings    = 2_000_000

	// A real reading has its source and its time. One that says nothing still takes half a kilobyte of memory.
	freeReadings     = 1000
	leastReadingSize = 64
)

// Write writes the snapshot as plain JSON, a reading to a line. Compressing it is the caller's choice.
func (s *Snapshot) Write(w io.Writer) error {
	// A bufio.Writer keeps its first error, and Flush returns it.
	out := bufio.NewWriterSize(w, 1<<16)
	_, _ = out.WriteString(`{"format":"` + formatPrefix + strconv.Itoa(version) + `","readings":[`)
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	separator := "\n"
	for _, reading := range s.Readings {
		line.Reset()
		line.WriteString(separator)
		if err := encoder.Encode(reading); err != nil {
			return err
		}
		if _, err := out.Write(line.Bytes()[:line.Len()-1]); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

// Read reads a snapshot, plain or compressed with gzip, a reading at a time. It refuses one that is cut
// short, or whose format is newer than this release knows. Keys that it does not know are passed over.
func Read(r io.Reader) (*Snapshot, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		var meter expansion.Meter
		unpacked, err := gzip.NewReader(meter.Packed(buffered))
		if err != nil {
			return nil, message.Error("snapshot.damaged", "cause", err)
		}
		buffered = bufio.NewReaderSize(meter.Unpacked(unpacked), 1<<16)
	}
	if mark, _ := buffered.Peek(3); string(mark) == "\ufeff" {
		_, _ = buffered.Discard(3)
	}
	source := &limitedReader{from: expansion.JSON(buffered)}
	// Unlike encoding/json, this decoder stops at the first value of a wrong type, and does not first build the rest of its list.
	d := decoder{source: source, json: jsontext.NewDecoder(source,
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true), json2.MatchCaseInsensitiveNames(true))}
	err := d.document()
	// The decoder wraps our own refusals in its words.
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		if message.Of(inner).Key() != "" {
			err = inner
			break
		}
	}
	switch {
	case err == nil:
		return &d.snapshot, nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, message.Error("snapshot.cut-short", "count", len(d.snapshot.Readings))
	case d.inList:
		return nil, message.Error("snapshot.bad-reading", "number", len(d.snapshot.Readings)+1, "cause", err)
	case message.Of(err).Key() == "":
		return nil, message.Error("snapshot.damaged", "cause", err)
	}
	return nil, err
}

// limitedReader stops a file that is endless, or that would make the decoder hold one huge value.
type limitedReader struct {
	from io.Reader
	// total counts the bytes of the file, and single those of the current reading.
	total, single int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	if l.total > maxUnpacked || l.single > maxReadingSize {
		return 0, tooLarge()
	}
	n, err := l.from.Read(p)
	l.total += int64(n)
	l.single += int64(n)
	return n, err
}

func tooLarge() error {
	return message.Error("snapshot.too-large", "total", maxUnpacked>>30, "single", maxReadingSize>>20, "readings", maxReadings)
}

type decoder struct {
	json     *jsontext.Decoder
	source   *limitedReader
	snapshot Snapshot
	inList   bool
}

func (d *decoder) document() error {
	if err := d.expect('{'); err != nil {
		return err
	}
	listed := false
	for d.json.PeekKind() != '}' {
		key, err := d.json.ReadToken()
		if err != nil {
			return err
		}
		switch key.String() {
		case "format":
			err = d.format()
		case "readings":
			listed = true
			err = d.readings()
		default:
			err = d.json.SkipValue()
		}
		if err != nil {
			return err
		}
	}
	if err := d.expect('}'); err != nil {
		return err
	}
	// Reading on to the end is what makes gzip check its checksum.
	_, err := d.json.ReadToken()
	switch {
	case !listed, err == nil:
		return message.Error("snapshot.not-one")
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

func (d *decoder) expect(delimiter jsontext.Kind) error {
	token, err := d.json.ReadToken()
	if err == nil && token.Kind() != delimiter {
		return message.Error("snapshot.not-one")
	}
	return err
}

func (d *decoder) format() error {
	var name string
	if err := json2.UnmarshalDecode(d.json, &name); err != nil {
		return err
	}
	number, ours := strings.CutPrefix(name, formatPrefix)
	found, err := strconv.Atoi(number)
	switch {
	case !ours || err != nil || found < 1:
		return message.Error("snapshot.other-format", "format", name)
	case found > version:
		return message.Error("snapshot.newer", "found", found, "known", version)
	}
	return nil
}

func (d *decoder) readings() error {
	if err := d.expect('['); err != nil {
		return err
	}
	d.inList = true
	for d.json.PeekKind() != ']' {
		if len(d.snapshot.Readings) == maxReadings {
			return tooLarge()
		}
		d.source.single = 0
		if int64(len(d.snapshot.Readings)) > freeReadings+d.source.total/leastReadingSize {
			return message.Error("snapshot.empty-readings", "bytes", leastReadingSize)
		}
		reading := new(Reading)
		if err := json2.UnmarshalDecode(d.json, reading); err != nil {
			return err
		}
		// The decoder grows a list by doubling, which would leave a third of a large snapshot's memory unused.
		reading.Ports, reading.Neighbors = trimmed(reading.Ports), trimmed(reading.Neighbors)
		d.snapshot.Readings = append(d.snapshot.Readings, reading)
	}
	d.inList = false
	return d.expect(']')
}

func trimmed[T any](list []T) []T {
	if cap(list)-len(list) <= len(list)/8 {
		return list
	}
	return append(make([]T, 0, len(list)), list...)
}
