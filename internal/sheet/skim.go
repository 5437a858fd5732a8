package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/railcheck/railcheck/internal/message"
)

// tag is the start or the end of an element. Its bytes are valid until the next tag is read.
type tag struct {
	// name has no namespace, and rest is what follows it up to the next tag.
	name, rest []byte
	closes     bool
}

// opens is false for an end tag, and for an element that has no content.
func (t tag) opens() bool { return !t.closes && !bytes.Contains(t.rest, []byte("/>")) }

// attribute finds the value after a key such as "r=".
func (t tag) attribute(key string) string {
	_, quoted, found := bytes.Cut(t.rest, []byte(" "+key))
	if !found || len(quoted) == 0 {
		return ""
	}
	value, _, _ := bytes.Cut(quoted[1:], quoted[:1])
	return string(value)
}

// parseTag reads what follows a "<".
func parseTag(text []byte) tag {
	text, closes := bytes.CutPrefix(text, []byte("/"))
	start := 0
	for i, c := range text {
		if c == ':' {
			start = i + 1
		} else if c <= ' ' || c == '>' || c == '/' {
			return tag{text[start:i], text[i:], closes}
		}
	}
	return tag{text[start:], nil, closes}
}

// skim calls each for every tag of a part of a workbook.
//
// It does not use encoding/xml, whose RawToken takes six times as long (BenchmarkSkim). Every sheet is skimmed before
// excelize decodes it, so that would add a quarter to the time in which a workbook loads, and a refusal would not be quick.
func skim(part io.Reader, partName string, each func(tag) error) error {
	in := bufio.NewReaderSize(part, maxRunBytes)
	depth := 0
	_, err := in.ReadSlice('<') // what stands before the first tag
	for err == nil {
		var text []byte
		text, err = in.ReadSlice('<')
		if len(text) == 0 || text[0] == '?' || text[0] == '!' {
			continue
		}
		t := parseTag(text)
		if t.closes {
			depth--
		} else if t.opens() {
			depth++
		}
		if depth > maxDepth {
			return message.Error("spreadsheet.deep-xml", "part", partName, "limit", maxDepth)
		}
		if err := each(t); err != nil {
			return err
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, bufio.ErrBufferFull):
		return message.Error("spreadsheet.long-xml-text", "part", partName, "limit", maxRunBytes>>20)
	}
	return damaged(err)
}

func skimFile(file *zip.File, each func(tag) error) error {
	part, err := file.Open()
	if err != nil {
		return damaged(err)
	}
	defer part.Close() //nolint:errcheck // it was only read
	return skim(part, file.Name, each)
}
