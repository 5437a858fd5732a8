// Package textfile reads files up to a limit, turns text as people save it into plain UTF-8,
// and makes foreign text safe to print.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/railcheck/railcheck/internal/message"
)

// Encoding is how to read text that has no byte order mark and is not UTF-8. The zero Encoding is GB18030, which includes GBK.
type Encoding struct {
	name  string
	table encoding.Encoding
}

// ParseEncoding looks up a name such as "windows-1252", "big5" or "shift_jis". The empty name is GB18030.
func ParseEncoding(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	table, err := htmlindex.Get(name)
	if err != nil || table == encoding.Replacement {
		return Encoding{}, message.Error("encoding.unknown", "name", Printable(name))
	}
	return Encoding{name, table}, nil
}

func (e Encoding) orDefault() Encoding {
	if e.table == nil {
		return Encoding{"GB18030", simplifiedchinese.GB18030}
	}
	return e
}

// Decode returns data as UTF-8, with no byte order mark and with "\n" ending each line. It reports whether it
// had to use the encoding, which a run then says once: see Notice. Data that needs no change is not copied.
func (e Encoding) Decode(data []byte) (text []byte, used bool) {
	if !isUTF8(data) {
		used = !hasByteOrderMark(data)
		// The decoders put U+FFFD for what they cannot read, and do not fail.
		data, _, _ = transform.Bytes(unicode.BOMOverride(e.orDefault().table.NewDecoder()), data)
	}
	return plainLineEnds(bytes.TrimPrefix(data, []byte("\ufeff"))), used
}

// Notice tells people that a file was read in this encoding, and how to choose another.
func (e Encoding) Notice(file string) message.Text {
	return message.New("encoding.used", "file", file, "name", e.orDefault().name)
}

// Decode is for text that is not a user's file, such as a device's reply. It reads what is not UTF-8 as GB18030.
func Decode(data []byte) []byte {
	text, _ := Encoding{}.Decode(data)
	return text
}

func hasByteOrderMark(data []byte) bool {
	startsWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	return startsWith("\xff\xfe") || startsWith("\xfe\xff") || startsWith("\ufeff")
}

// isUTF8 also accepts a log that was cut inside its last character, if it has whole characters beyond ASCII before that.
func isUTF8(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	for cut := len(data) - 1; cut >= max(0, len(data)-utf8.UTFMax+1); cut-- {
		if !utf8.FullRune(data[cut:]) {
			return utf8.Valid(data[:cut]) && utf8.RuneCount(data[:cut]) < cut
		}
	}
	return false
}

func plainLineEnds(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	if bytes.IndexByte(data, '\n') < 0 {
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	// A terminal log can end a line with "\r\r\n". A lone "\r" stays: it is how a pager rubs out its prompt.
	data = bytes.ReplaceAll(data, []byte("\r\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}
