// Package message holds everything that railcheck says to people, in English and Chinese.
//
// A Text is a catalogue key with named arguments, and is worded only on output. The key "plan.empty"
// is the entry "empty" of catalogue/plan.yaml. A template may hold:
//
//	{name}                 the argument
//	{name:n}               a number with thousands separators
//	{name|cable|cables}    the first form if the argument is 1, else the second
package message

import (
	"encoding/json"
	"errors"
	"slices"
)

// The languages of the catalogue. Any other language is worded in English.
const (
	English = "en"
	Chinese = "zh"
)

// Text is something to say to a person. The zero Text says nothing.
type Text struct{ body *body }

type body struct {
	key    string
	args   []any
	worded *wording // set in place of key for a Text that was read from a file
}

// New names a catalogue entry, followed by pairs of argument name and value. A value may be a string,
// a number, a time.Duration, a time.Time, an error, a Text, or a []string, []int or []Text to be listed.
// The key is a literal, or a literal prefix plus a variable, so that the catalogue's test can check it.
func New(key string, pairs ...any) Text { return Text{&body{key: key, args: pairs}} }

// Verbatim is text that has no translation, such as a name or a device's own words.
func Verbatim(s string) Text { return Text{&body{worded: &wording{English: s, Chinese: s}}} }

// Rewrite is the text with each string argument of a name changed, also in the texts and errors within it.
func (t Text) Rewrite(name string, change func(string) string) Text {
	if t.Key() == "" {
		return t
	}
	args := slices.Clone(t.body.args)
	for i := 1; i < len(args); i += 2 {
		switch value := args[i].(type) {
		case string:
			if args[i-1] == name {
				args[i] = change(value)
			}
		case Text:
			args[i] = value.Rewrite(name, change)
		case error:
			args[i] = Of(value).Rewrite(name, change)
		}
	}
	return Text{&body{key: t.body.key, args: args}}
}

// IsZero reports whether there is nothing to say.
func (t Text) IsZero() bool { return t.body == nil }

// Key is the catalogue key. It is empty for verbatim text and for text read from a file.
func (t Text) Key() string {
	if t.body == nil {
		return ""
	}
	return t.body.key
}

// In words the text in a language. Arguments are inserted as they are: escaping is the output's job.
func (t Text) In(lang string) string {
	switch {
	case t.body == nil:
		return ""
	case t.body.worded != nil:
		return t.body.worded.in(lang)
	}
	entry, ok := lookUp(t.body.key)
	if !ok {
		return t.body.key
	}
	return fill(entry.in(lang), t.body.args, lang)
}

// String words the text in English.
func (t Text) String() string { return t.In(English) }

// Equal reports whether two texts say the same.
func (t Text) Equal(other Text) bool { return t.String() == other.String() }

// MarshalJSON stores the wording in every language, so that a stored file does not depend on the
// catalogue keys of the release that wrote it.
func (t Text) MarshalJSON() ([]byte, error) {
	return json.Marshal(wording{English: t.In(English), Chinese: t.In(Chinese)})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Text) UnmarshalJSON(data []byte) error {
	var stored wording
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	t.body = &body{worded: &stored}
	return nil
}

type wordedError struct{ text Text }

// Error is like New for an error. It wraps the arguments that are errors.
func Error(key string, pairs ...any) error { return New(key, pairs...).Err() }

// Err is the text as an error.
func (t Text) Err() error { return &wordedError{t} }

func (e *wordedError) Error() string { return e.text.String() }

func (e *wordedError) Unwrap() []error {
	var wrapped []error
	if e.text.body != nil {
		for _, arg := range e.text.body.args {
			if err, ok := arg.(error); ok {
				wrapped = append(wrapped, err)
			}
		}
	}
	return wrapped
}

// Of is the text of an error: its catalogue entry if it has one, else its own words.
func Of(err error) Text {
	if err == nil {
		return Text{}
	}
	// A wrapper that adds words of its own would lose them if only the inner text were kept.
	if worded, ok := errors.AsType[*wordedError](err); ok && worded.Error() == err.Error() {
		return worded.text
	}
	if text, ok := systemText(err); ok {
		return text
	}
	return Verbatim(err.Error())
}
