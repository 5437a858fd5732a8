package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/railcheck/railcheck/internal/message"
)

// tag is the start or the end of an element, with the text after it. Its bytes are valid until the next tag is read.
// A comment or a CDATA section is a tag with no name, since it only continues a text.
type tag struct {
	// name has no namespace. text is as the file writes it, up to the next tag.
	name, attributes, text []byte
	// An element with no content neither opens nor closes.
	opens, closes bool
}

// attribute gives the value of an attribute as the file writes it, or nil.
func (t *tag) attribute(name string) []byte {
	for rest := t.attributes; ; {
		open := 0
		for open < len(rest) && !isQuote(rest[open]) {
			open++
		}
		if open == len(rest) {
			return nil
		}
		key := bytes.TrimSpace(bytes.TrimSuffix(bytes.TrimSpace(rest[:open]), []byte("=")))
		length := bytes.IndexByte(rest[open+1:], rest[open])
		if length < 0 {
			return nil
		}
		if string(key) == name {
			return rest[open+1:][:length]
		}
		rest = rest[open+length+2:]
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// parse reads what stands between one "<" and the next.
func (t *tag) parse(b []byte) {
	start, at := 0, 0
	t.closes = b[0] == '/'
	if t.closes {
		start, at = 1, 1
	}
	for ; at < len(b) && b[at] > ' ' && b[at] != '>' && b[at] != '/'; at++ {
		if b[at] == ':' {
			start = at + 1
		}
	}
	end, quote := at, byte(0)
	for ; end < len(b) && (b[end] != '>' || quote != 0); end++ {
		if b[end] == quote {
			quote = 0
		} else if quote == 0 && isQuote(b[end]) {
			quote = b[end]
		}
	}
	t.name, t.attributes, t.text = b[start:at], b[at:end], b[min(end+1, len(b)):]
	t.opens = !t.closes && (end == at || b[end-1] != '/')
}

// appendText appends the text after the tag, with its entities resolved. It reports false if that is not sound XML.
func (t *tag) appendText(b []byte) ([]byte, bool) {
	isPlain := true
	for _, c := range t.text {
		isPlain = isPlain && c >= ' ' && c != '&' && c != '<'
	}
	if isPlain {
		return append(b, t.text...), utf8.Valid(t.text)
	}
	for tokens := xml.NewDecoder(bytes.NewReader(t.text)); ; {
		token, err := tokens.RawToken()
		if err != nil {
			return b, errors.Is(err, io.EOF)
		}
		if text, ok := token.(xml.CharData); ok {
			b = append(b, text...)
		}
	}
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]* encoding=["']([\w-]+)`)

// inUTF8 follows the encoding that a part declares. Some programs write GBK or Latin-1.
func inUTF8(part io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(part, maxRunBytes)
	start, err := in.Peek(100)
	declared := declaredEncoding.FindSubmatch(start)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case declared == nil || bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")):
		return in, nil
	}
	decoded, err := charset.NewReaderLabel(string(declared[1]), in)
	return bufio.NewReaderSize(decoded, maxRunBytes), err
}

// skim calls each for every tag of a part of a workbook. It does not check that the tags are in pairs.
//
// It does not use encoding/xml, whose RawToken takes seven times as long (BenchmarkWorkbook).
func skim(part io.Reader, partName string, each func(*tag) error) error {
	in, err := inUTF8(part)
	if err != nil {
		return damaged(err)
	}
	var t tag
	depth := 0
	_, err = in.ReadSlice('<') // what stands before the first tag
	for err == nil {
		var text []byte
		text, err = in.ReadSlice('<')
		if err == nil {
			text = text[:len(text)-1]
		}
		switch {
		case len(text) == 0 || text[0] == '?':
			continue
		case text[0] == '!':
			t = tag{}
			t.text, err = readSection(in, text, err)
		default:
			t.parse(text)
		}
		if t.closes {
			depth--
		} else if t.opens {
			depth++
		}
		if depth > maxDepth {
			return message.Error("spreadsheet.deep-xml", "part", partName, "limit", maxDepth)
		}
		if err := each(&t); err != nil {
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

// readSection gives the whole of a comment or a CDATA section, which may hold a "<", with the text after it.
// The start has been read, and err is the error of that read.
func readSection(in *bufio.Reader, start []byte, err error) ([]byte, error) {
	end := []byte(">")
	if bytes.HasPrefix(start, []byte("!--")) {
		end = []byte("-->")
	} else if bytes.HasPrefix(start, []byte("![")) {
		end = []byte("]]>")
	}
	section := append([]byte("<"), start...)
	for piece := start; err == nil && !bytes.Contains(piece, end); {
		piece, err = in.ReadSlice('<')
		section = append(append(section, '<'), bytes.TrimSuffix(piece, []byte("<"))...)
		if len(section) > maxRunBytes {
			err = bufio.ErrBufferFull
		}
	}
	return section, err
}

func skimFile(file *zip.File, each func(*tag) error) error {
	part, err := file.Open()
	if err != nil {
		return damaged(err)
	}
	defer part.Close() //nolint:errcheck // it was only read
	return skim(part, file.Name, each)
}
