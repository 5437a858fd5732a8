package site

import (
	"errors"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

const maxFileBytes = 8 << 20

// read decodes a YAML file of the format "railcheck-KIND/1", in the site's encoding. An unknown key is an error.
func (s *Site) read(kind, path string, into any) error {
	data, err := readFile(path)
	if err != nil {
		return err
	}
	return s.decode(kind, path, data, into)
}

func readFile(path string) ([]byte, error) {
	data, err := textfile.ReadAtMost(path, maxFileBytes, message.Error("cli.too-large", "limit", maxFileBytes>>20))
	if err != nil {
		return nil, message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	return data, nil
}

func (s *Site) decode(kind, path string, data []byte, into any) error {
	encoding, err := textfile.ParseEncoding(s.Encoding)
	if err != nil {
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	text, recoded := encoding.Decode(data)
	if recoded {
		s.recoded = append(s.recoded, path)
	}
	err = decodeYAML("railcheck-"+kind+"/1", text, into)
	if bad, ok := errors.AsType[*document.Error](err); ok {
		return message.Error("cli.bad-line", "file", path, "line", bad.Line, "cause", bad.Cause)
	}
	if err != nil {
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	return nil
}

func decodeYAML(format string, text []byte, into any) error {
	top, err := document.ReadYAML(text)
	if err != nil {
		return err
	}
	// The version comes first: a newer file's new keys are not the user's mistake.
	if found := top.Get("format").String(); found != "" && found != "1" && found != format {
		return message.Error("cli.other-format", "found", found, "want", format)
	}
	listRoCE(top)
	return top.Decode(into)
}

// Recoded lists the files read so far that were not UTF-8, and were read in the site's Encoding.
func (s *Site) Recoded() []string { return s.recoded }
