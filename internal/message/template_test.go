package message

import (
	"encoding/json"
	"errors"
	"io"
	"testing"
	"time"
)

func TestTemplates(t *testing.T) {
	for _, test := range []struct {
		template, lang string
		value          any
		want           string
	}{
		{"{x:n} {x|cable|cables}", English, 1, "1 cable"},
		{"{x:n} {x|cable|cables}", English, 307200, "307,200 cables"},
		{"{x:n}", English, -123456.75, "-123,456.75"},
		{"{x}", English, 90 * time.Minute, "90 min"},
		{"{x}", English, []string{"a", "b", "c"}, "a, b and c"},
		{"{x} and {y}", English, "{y}", "{y} and {y}"},
		{"{x}", Chinese, []string{"速率", "MTU"}, "速率和 MTU"},
		{"{x}", Chinese, []string{"MTU", "速率"}, "MTU 和速率"},
		{"在 {x} 上", Chinese, "主机", "在主机上"},
		{"{x} 位于", Chinese, "GPU 0（槽位 1）", "GPU 0（槽位 1）位于"},
	} {
		if got := fill(test.template, []any{"x", test.value}, test.lang); got != test.want {
			t.Errorf("%q with %v is %q, want %q", test.template, test.value, got, test.want)
		}
	}
}

func TestStoredTextKeepsBothLanguages(t *testing.T) {
	text := New("unit.days", "count", 3)
	data, err := json.Marshal(text)
	var read Text
	if err == nil {
		err = json.Unmarshal(data, &read)
	}
	if err != nil || read.In(English) != text.In(English) || read.In(Chinese) != text.In(Chinese) {
		t.Errorf("%s read back as %q and %q: %v", data, read.In(English), read.In(Chinese), err)
	}
}

func TestErrorWrapsItsArguments(t *testing.T) {
	if err := Error("cli.cannot-read", "file", "a", "cause", io.ErrClosedPipe); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("%v does not wrap its cause", err)
	}
}
