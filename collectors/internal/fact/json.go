package fact

import (
	"encoding/json"
	"io"
	"strings"
)

// JSONDocuments splits a text into the valid JSON values that it starts with. A shell loop prints several
// in a row. It reports whether anything else follows them, such as a value that is cut short.
func JSONDocuments(text string) (documents []string, rest bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		start := decoder.InputOffset()
		if err := decoder.Decode(&skipped{}); err != nil {
			return documents, err != io.EOF
		}
		documents = append(documents, strings.TrimSpace(text[start:decoder.InputOffset()]))
	}
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
