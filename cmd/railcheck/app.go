package main

import (
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/draft"
	"github.com/railcheck/railcheck/cmd/railcheck/internal/site"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// app is what every command shares: the streams, the language, the site's settings and the files read so far.
type app struct {
	stdout, stderr io.Writer
	lang           string
	site           site.Site
	inputs         []report.Input
	// encoding is that of --encoding or the site. saidEncoding is set once the run has told that a file needed it.
	encoding     textfile.Encoding
	saidEncoding bool
	// unread says why files of evidence were not read.
	unread []message.Text
	// handlesInterrupt is set once a command talks to devices. From then on, Ctrl-C only cancels the context,
	// so that the command can save what it has read. Before that, Ctrl-C ends the program.
	handlesInterrupt atomic.Bool
	drafts           draft.Drafts
	progress         progress
	// accessFiles are the keys and the like that the run names. No output replaces them.
	accessFiles []string
}

// say words a text in the user's language.
func (a *app) say(text message.Text) string { return text.In(a.lang) }

// tell writes a remark to standard error.
func (a *app) tell(text message.Text) {
	a.progress.println(a.stderr, textfile.Printable(a.say(text)))
}

// warn writes warnings to standard error. A long list is cut, so that it cannot bury the result.
func (a *app) warn(texts ...message.Text) {
	const most = 20
	for _, text := range texts[:min(len(texts), most)] {
		a.tell(message.New("cli.warning", "text", text))
	}
	if len(texts) > most {
		a.tell(message.New("cli.more-warnings", "count", len(texts)-most))
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// useColor follows the NO_COLOR convention.
func (a *app) useColor() bool {
	return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// languageIn finds --lang before the flags are parsed, because help and usage errors are worded too.
func languageIn(args []string) string {
	lang := message.English
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--lang="); ok {
			lang = value
		} else if arg == "--lang" && i+1 < len(args) {
			lang = args[i+1]
		}
	}
	return lang
}
