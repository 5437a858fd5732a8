package bundle

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"sync"
)

// secretLine matches, in lower case, a key, a credentials file, and what a switch's configuration or
// a shell's history holds. A login prompt, which has nothing after its colon, is no secret.
var secretLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`private key-----|railcheck-credentials` +
		`|(password|passphrase|community)"?[ \t]*[:=][ \t]*[^\s]` +
		`|\b(snmp-server|snmp-agent|snmp|r[ow])[ -]?community[ \t]+\S` +
		`|\b(password|secret)[ \t]+(\d|sha512|cipher|irreversible-cipher|simple|hash|"?\$)`)
})

// secretWords has a word of each pattern in secretLine. Looking for these first is much faster.
var secretWords = []string{"private", "credentials", "pass", "community", "secret"}

// holdsSecrets reads a file to its end, since a terminal log may show the configuration anywhere.
func holdsSecrets(file io.Reader) bool {
	// Each chunk starts with the end of the one before, so that no line is missed at the boundary.
	const overlap = 256
	chunk, kept := make([]byte, 1<<16), 0
	for {
		n, err := io.ReadFull(file, chunk[kept:])
		if hasSecretLine(chunk[:kept+n]) {
			return true
		}
		if err != nil {
			return false
		}
		kept = copy(chunk, chunk[len(chunk)-overlap:])
	}
}

// hasSecretLine needs no decoder, because the patterns are ASCII. Without its zero bytes, UTF-16 spells that
// as every other encoding does.
func hasSecretLine(data []byte) bool {
	text := bytes.ToLower(bytes.ReplaceAll(data, []byte{0}, nil))
	hasWord := slices.ContainsFunc(secretWords, func(word string) bool { return bytes.Contains(text, []byte(word)) })
	return hasWord && secretLine().Match(text)
}
