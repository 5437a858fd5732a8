package main

import (
	"errors"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Limits on a settings file. Aliases multiply what is decoded, and nesting costs stack.
const (
	maxSettingsBytes   = 8 << 20
	maxSettingsAliases = 8
	maxSettingsDepth   = 32
)

// readSettings strictly decodes one of our YAML files, whose format is "railcheck-ROLE/1".
func (a *app) readSettings(role, path string, into any) error {
	a.noteInput(role, path)
	data, err := readAtMost(path, maxSettingsBytes)
	if err != nil {
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	if err := decodeSettings(role, textfile.Decode(data), into); err != nil {
		if bad, ok := errors.AsType[yaml.Error](err); ok && bad.GetToken() != nil {
			return message.Error("cli.bad-line", "file", path, "line", bad.GetToken().Position.Line, "cause", bad.GetMessage())
		}
		return message.Error("cli.cannot-read", "file", path, "cause", err)
	}
	return nil
}

func decodeSettings(role string, data []byte, into any) error {
	aliases, depth := 0, 0
	for _, t := range lexer.Tokenize(string(data)) {
		switch t.Type {
		case token.AliasType:
			aliases++
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		}
		if aliases > maxSettingsAliases || depth+t.Position.IndentLevel > maxSettingsDepth {
			return message.Error("cli.too-intricate", "aliases", maxSettingsAliases, "depth", maxSettingsDepth)
		}
	}
	// The version comes first: a newer file's new keys are not the user's mistake.
	var head struct {
		Format string `yaml:"format"`
	}
	if err := yaml.Unmarshal(data, &head); err != nil {
		return err
	}
	if want := "railcheck-" + role + "/1"; head.Format != "" && head.Format != "1" && head.Format != want {
		return message.Error("cli.other-format", "found", head.Format, "want", want)
	}
	return yaml.UnmarshalWithOptions(data, into, yaml.Strict())
}

func readAtMost(path string, limit int64) ([]byte, error) {
	return textfile.ReadAtMost(path, limit, message.Error("cli.too-large", "limit", limit>>20))
}
