// Package textfile reads files up to a limit, turns text as people save it into plain UTF-8,
// and makes foreign text safe to print.
package textfile

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	utf "golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with no byte order mark and with "\n" ending each line. It recognises
// UTF-8, UTF-16, GBK and Windows-1252. Data that needs no change is returned without a copy.
func Decode(data []byte) []byte {
	data = bytes.TrimPrefix(toUTF8(data), []byte("\ufeff"))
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

func toUTF8(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		return convert(utf.UTF16(order, utf.UseBOM), data)
	}
	if utf8.Valid(data) || mostlyUTF8(data) {
		return data
	}
	if text := convert(simplifiedchinese.GB18030, data); readsAsChinese(data, text) {
		return text
	}
	return convert(charmap.Windows1252, data)
}

func convert(from encoding.Encoding, data []byte) []byte {
	text, err := from.NewDecoder().Bytes(data)
	if err != nil {
		return data
	}
	return text
}

// utf16Order goes by the byte order mark, else by the zero bytes that ASCII leaves in every other place.
func utf16Order(data []byte) (utf.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return utf.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return utf.BigEndian, true
	}
	head := data[:min(len(data), 256)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[1] > len(head)/4 && zeros[0] <= zeros[1]/8 {
		return utf.LittleEndian, true
	}
	return utf.BigEndian, zeros[0] > len(head)/4 && zeros[1] <= zeros[0]/8
}

// mostlyUTF8 keeps a UTF-8 file with a stray byte, or one cut inside a character, from being read as GBK.
func mostlyUTF8(data []byte) bool {
	good, bad := 0, 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case r == utf8.RuneError && size == 1:
			bad++
		case size > 1:
			good++
		}
		data = data[size:]
	}
	return good > 2*bad
}

// readsAsChinese tells GBK from Western text. An accent followed by a letter is also valid GBK, but
// the common Chinese characters have the high bit set in both of their bytes.
func readsAsChinese(data, text []byte) bool {
	paired, lone := 0, 0
	for i := 0; i < len(data); i++ {
		switch {
		case data[i] < 0x80:
		case i+1 < len(data) && data[i+1] >= 0x80:
			paired++
			i++
		default:
			lone++
		}
	}
	return paired > 2*lone && bytes.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}
