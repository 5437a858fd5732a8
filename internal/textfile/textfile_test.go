package textfile

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string][2]string{
		"byte order mark":    {"\xef\xbb\xbfa\r\nb\r\n", "a\nb\n"},
		"old Mac":            {"a\rb\r", "a\nb\n"},
		"terminal":           {"a\r\r\n--More--\r  \rb\n", "a\n--More--\r  \rb\n"},
		"UTF-16":             {"\xff\xfea\x00\r\x00\n\x00\x3a\x67", "a\n机"},
		"UTF-16, big":        {"\xfe\xff\x00a\x67\x3a", "a机"},
		"GBK":                {"\xbb\xfa\xb9\xf1 B12", "机柜 B12"},
		"cut in a character": {"机柜机柜机柜\xe6\x9c", "机柜机柜机柜\xe6\x9c"},
		"a console's zero":   {"leaf01# show version\x00\n", "leaf01# show version\x00\n"},
		"empty":              {"", ""},
	} {
		if got := string(Decode([]byte(c[0]))); got != c[1] {
			t.Errorf("%s: got %q, want %q", name, got, c[1])
		}
	}
}

func TestOnlyUnmarkedTextThatIsNotUTF8UsesTheEncoding(t *testing.T) {
	for _, c := range []struct {
		encoding, data, want string
		used                 bool
	}{
		{"", "\x99\x43\xb7\xbfA", "機房A", true},
		{"Windows-1252", "Gr\xf6\xdfe caf\xe9", "Größe café", true},
		{"windows-1252", "caf\xe9", "café", true},
		{"big5", "\xbe\xf7\xa9\xd0", "機房", true},
		{"windows-1252", "Größe", "Größe", false},
		{"windows-1252", "\xff\xfe\x3a\x67", "机", false},
	} {
		encoding, err := ParseEncoding(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		if got, used := encoding.Decode([]byte(c.data)); string(got) != c.want || used != c.used {
			t.Errorf("%q in %q: got %q, %v; want %q, %v", c.data, c.encoding, got, used, c.want, c.used)
		}
	}
	if _, err := ParseEncoding("klingon"); err == nil || !strings.Contains(err.Error(), "klingon") {
		t.Errorf("an unknown encoding gave %v", err)
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"leaf01 机柜": "leaf01 机柜", "a\x1b[2J\n": `a\x1b[2J\x0a`, "a\u202eb\u009b": `a\u202eb\u009b`, "\xff": `\xff`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestGuardCell(t *testing.T) {
	for text, want := range map[string]string{"=A1": "'=A1", "@x": "'@x", "'=A1": "''=A1", "-3.5": "-3.5", "-": "-", "swp1": "swp1"} {
		if got := GuardCell(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoSeparatorStartsAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"x;=1+1": "x;'=1+1", `x;"@a";+1`: `x;'"@a";'+1`, "x\t=1": "x\t'=1", "x\n -2": "x\n' -2", "=a;'=b": "'=a;''=b", ";=": ";'=",
		"-1.5 ? -1.2": "-1.5 ? -1.2", "-1.5 -1.2": "'-1.5 -1.2", "-1 ?+A1": "'-1 ?+A1",
		"＝1": "'＝1", "row 4; tray 2": "row 4; tray 2", "a;'b": "a;'b", "-3.5": "-3.5",
	} {
		if got := GuardCell(text); got != want || UnguardCell(got) != text {
			t.Errorf("%q is guarded as %q, want %q, and comes back as %q", text, got, want, UnguardCell(got))
		}
	}
}

func TestPrintableLinesKeepsOnlyLineEnds(t *testing.T) {
	if got := PrintableLines("a\x1b[2J\r\n\u009bb\n"); got != `a\x1b[2J\x0d`+"\n"+`\u009bb`+"\n" {
		t.Errorf("got %q", got)
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"\xff\xfea\x00", "\xbb\xfa\xb9\xf1", "'=A1\x1b\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Printable(string(Decode([]byte(text)))); !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Errorf("%q is not safe to print", got)
		}
		if got := UnguardCell(GuardCell(text)); got != text {
			t.Errorf("%q comes back as %q", text, got)
		}
	})
}
