package ssh

import (
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/scrapli/scrapligo/channel"
	"github.com/scrapli/scrapligo/driver/generic"
	"github.com/scrapli/scrapligo/driver/options"
	"github.com/scrapli/scrapligo/util"

	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// scrapligo polls, and sleeps after every read. At its default of 250 µs a few hundred waiting switches fill a core.
const (
	pollInterval = 4 * time.Millisecond
	readSize     = 256 << 10
)

type patterns struct{ prompt, pager, question, above, clock *regexp.Regexp }

// Each pattern holds only at the very end of what has arrived, where scrapligo's own hold on any line.
var endings = sync.OnceValue(func() patterns {
	return patterns{
		// SR Linux draws a status bar below its prompt.
		prompt:   regexp.MustCompile(`(?:\A|\n)\x00*(?:((?:HRP_[MS])?<[^\n<>]+>|\w[\w.@:/()~-]*[#>$%]) ?\z|([A-D]:\S+#) *\n)`),
		pager:    regexp.MustCompile(`(?i)-- ?\(?more[^\n-]{0,8}--+ *\z`),
		question: regexp.MustCompile(`(?i)\[y/n\]:? *\z`),
		// EOS can be set to show the time in its prompt.
		clock: regexp.MustCompile(`[.@-]?\d\d:\d\d(?::\d\d)?`),
		above: regexp.MustCompile(`\A(?:\{\w+(?::\w+)?\}|--\{ .*)\s*\z`),
	}
})

// cli is a switch's command line. It uses scrapligo's channel but not its network drivers, which would send
// "enable", and which delete every line of output that looks like a prompt.
type cli struct {
	ctx     context.Context
	conn    *connection
	channel *channel.Channel
	prompt  *regexp.Regexp
}

func runCLI(ctx context.Context, conn *connection, visit *commands.Visit) error {
	tty, err := openTerminal(conn)
	if err != nil {
		return errNoSession
	}
	driver, err := generic.NewDriver("", options.WithCustomTransport(tty), options.WithAuthBypass(),
		options.WithReadDelay(pollInterval), options.WithTransportReadSize(readSize))
	if err == nil {
		err = driver.Open()
	}
	if err != nil {
		return err
	}
	defer func() {
		conn.close()       // first, or the driver waits for the device to hang up
		_ = driver.Close() // nothing is left to read
	}()
	c := &cli{ctx: ctx, conn: conn, channel: driver.Channel}
	prompt, err := c.greet()
	if err != nil {
		return err
	}
	visit.PromptName, visit.Replies = hostInPrompt(prompt), commands.Replies{}
	if visit.Platform == nil {
		if err := c.detect(visit, prompt); err != nil {
			return err
		}
	}
	for _, line := range append(Setup(visit.Platform), visit.Lines()...) {
		if err := c.ask(line, visit.Replies); err != nil {
			return err
		}
	}
	return nil
}

// greet waits for the first prompt, and from then on knows no other.
func (c *cli) greet() (string, error) {
	for {
		text, err := c.readUntil(endings().prompt, endings().question)
		if err != nil {
			return "", err
		}
		if found := endings().prompt.FindSubmatch(text); found != nil {
			prompt := cmp.Or(string(found[1]), string(found[2]))
			ending := ` ?\z`
			if found[1] == nil || strings.HasPrefix(prompt, "A:") || strings.HasPrefix(prompt, "B:") {
				ending = ` *(?:\n|\z)`
			}
			parts := endings().clock.Split(strings.ToValidUTF8(prompt, "\uFFFD"), -1)
			prompt = strings.Join(parts, "")
			for i, part := range parts {
				parts[i] = regexp.QuoteMeta(part)
			}
			c.prompt = regexp.MustCompile(`(?:\A|\n)\x00*` + strings.Join(parts, endings().clock.String()) + ending)
			return prompt, nil
		}
		// Huawei and H3C offer to change an initial password.
		if err := c.channel.WriteAndReturn([]byte("n"), false); err != nil {
			return "", err
		}
	}
}

func (c *cli) detect(visit *commands.Visit, prompt string) error {
	for _, p := range platform.All() {
		// Only the CLIs that say "display" have a prompt in angle brackets.
		if !p.HasCLI() || p.Detect == nil || strings.Contains(prompt, "<") != strings.HasPrefix(p.Probe, "display ") {
			continue
		}
		if err := c.ask(p.Probe, visit.Replies); err != nil {
			return err
		}
		if p.Detect(visit.Replies[p.Probe].Output) {
			visit.Platform = p
			return nil
		}
	}
	return fact.Fail(snapshot.CauseNotUnderstood, message.New("ssh.unknown-platform", "prompt", fact.Quote(prompt), "known", platform.Names()))
}

// ask sends a command with its return, which saves the round trip of waiting for its echo.
func (c *cli) ask(line string, replies commands.Replies) error {
	if _, done := replies[line]; done {
		return nil
	}
	if err := c.channel.Write([]byte(line+"\n"), false); err != nil {
		return err
	}
	var text []byte
	echoed := -1
	for {
		more, err := c.readUntil(c.prompt, endings().pager)
		if err != nil {
			return err
		}
		text = append(text, more...)
		if echoed < 0 {
			echoed = afterEcho(text, line)
		}
		if endings().pager.Match(more[max(0, len(more)-64):]) {
			if err := c.channel.Write([]byte(" "), false); err != nil {
				return err
			}
			continue
		}
		// A prompt that comes before the echo is an earlier one, drawn again.
		from := max(echoed, len(text)-channel.DefaultPromptSearchDepth)
		if at := c.prompt.FindIndex(text[from:]); echoed >= 0 && at != nil {
			replies[line] = commands.Reply{Output: tidy(string(text[echoed : from+at[0]]))}
			return nil
		}
	}
}

func (c *cli) readUntil(ends ...*regexp.Regexp) ([]byte, error) {
	text, err := c.channel.ReadUntilAnyPrompt(c.ctx, ends)
	switch {
	case c.conn.overflowed.Load():
		return nil, tooLarge()
	case errors.Is(err, util.ErrConnectionError):
		return nil, io.ErrUnexpectedEOF
	}
	return text, err
}

// afterEcho finds the end of the line that echoes a command, or -1. An editor may pad or redraw what it echoes.
func afterEcho(text []byte, command string) int {
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && text[end] != '\n' {
			end++
		}
		if end < len(text) && util.BytesRoughlyContains([]byte(command), text[start:end]) {
			return end
		}
		start = end + 1
	}
	return -1
}

// tidy removes what a pager left, and the line that Junos and SR Linux put above each prompt.
func tidy(output string) string {
	output = strings.TrimRight(screen.Read(strings.TrimPrefix(output, "\n")).Text, "\n")
	if last := strings.LastIndexByte(output, '\n') + 1; endings().above.MatchString(output[last:]) {
		return output[:last]
	}
	return output + "\n"
}

// hostInPrompt reads "leaf01#", "<leaf01>", "admin@leaf01>" and "A:admin@leaf01#".
func hostInPrompt(prompt string) string {
	name := strings.TrimRight(prompt, "#>$%")
	name = name[strings.LastIndexAny(name, "<@:")+1:]
	name, _, _ = strings.Cut(name, "(")
	return name
}
