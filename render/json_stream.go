package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// jsonStream writes a document piece by piece, and keeps the first error for close. It exists for the format's layout
// of one list item to a line, which jsontext.Encoder cannot make: that writes either one line or a line for every field.
type jsonStream struct {
	w       *bufio.Writer
	scratch bytes.Buffer
	encoder *json.Encoder
	err     error
}

func newJSONStream(w io.Writer) *jsonStream {
	s := &jsonStream{w: bufio.NewWriterSize(w, 256<<10)}
	s.encoder = json.NewEncoder(&s.scratch)
	s.encoder.SetEscapeHTML(false)
	return s
}

// A bufio.Writer remembers its first error, and Flush returns it.
func (s *jsonStream) raw(text string) { _, _ = s.w.WriteString(text) }

func (s *jsonStream) write(b []byte) { _, _ = s.w.Write(b) }

func (s *jsonStream) value(v any) {
	s.scratch.Reset()
	if err := s.encoder.Encode(v); err != nil && s.err == nil {
		s.err = err
	}
	s.write(bytes.TrimSuffix(s.scratch.Bytes(), []byte("\n")))
}

func (s *jsonStream) field(key string, v any) {
	s.raw(",\n\"" + key + `":`)
	s.value(v)
}

func (s *jsonStream) array(count int, item func(i int)) {
	if count == 0 {
		s.raw("[]")
		return
	}
	separator := "[\n "
	for i := range count {
		s.raw(separator)
		item(i)
		separator = ",\n "
	}
	s.raw("\n]")
}

func (s *jsonStream) close() error {
	if s.err != nil {
		return s.err
	}
	return s.w.Flush()
}

func jsonList[T any](s *jsonStream, key string, items []T, shape func(*T) any) {
	s.raw(",\n\"" + key + `":`)
	s.array(len(items), func(i int) { s.value(shape(&items[i])) })
}
