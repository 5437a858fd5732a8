package main

import (
	"bytes"
	"io"
	"regexp"
	"sync"

	"github.com/railcheck/railcheck/internal/textfile"
)

// secretLine matches, in lower case, a key, a credentials file, and what a switch's configuration or
// a shell's history holds. A login prompt, which has nothing after its colon, is no secret.
var secretLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`private key-----|railcheck-credentials` +
		`|(password|passphrase|community)"?[ \t]*[:=][ \t]*[^\s]` +
		`|\b(snmp-server|snmp-agent|snmp|r[ow])[ -]?community[ \t]+\S` +
		`|\b(password|secret)[ \t]+(\d|sha512|cipher|irreversible-cipher|simple|hash|"?\$)`)
})

// holdsSecrets reads a file to its end, since a terminal log may show the configuration anywhere.
func holdsSecrets(file io.Reader) bool {
	const overlap = 256
	chunk := make([]byte, 1<<16)
	for kept := 0; ; kept = copy(chunk, chunk[len(chunk)-overlap:]) {
		n, err := io.ReadFull(file, chunk[kept:])
		text := bytes.ToLower(textfile.Decode(chunk[:kept+n]))
		for _, word := range []string{"private", "credentials", "pass", "community", "secret"} {
			if bytes.Contains(text, []byte(word)) && secretLine().Match(text) {
				return true
			}
		}
		if err != nil {
			return false
		}
	}
}
