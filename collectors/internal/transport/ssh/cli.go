package ssh

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/scrapli/scrapligo/driver/generic"
	"github.com/scrapli/scrapligo/driver/opoptions"
	"github.com/scrapli/scrapligo/driver/options"
	"github.com/scrapli/scrapligo/util"

	"github.com/railcheck/railcheck/collectors/internal/commands"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// scrapligo polls, and sleeps after every read. At its default of 250 µs a few hundred waiting switches fill a core.
const (
	pollInterval = 4 * time.Millisecond
	readSize     = 256 << 10
)

// cli is a switch's command line. It uses scrapligo's generic driver, because the network drivers send "enable".
type cli struct {
	driver  *generic.Driver
	replies commands.Replies
	login   *loginAttempt
}

func runCLI(ctx context.Context, conn *connection, visit *commands.Visit) error {
	tty, err := openTerminal(conn)
	if err != nil {
		return errNoSession
	}
	// The driver takes no context, so its own timeout is set out of reach. When ctx ends, closing the connection ends every wait.
	driver, err := generic.NewDriver("", options.WithCustomTransport(tty), options.WithAuthBypass(),
		options.WithTimeoutOps(util.MaxTimeout*time.Second),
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
	visit.Replies = commands.Replies{}
	err = cli{driver, visit.Replies, conn.inner}.run(ctx, visit)
	switch {
	case err != nil && conn.overflowed.Load():
		return tooLarge()
	case errors.Is(err, util.ErrConnectionError):
		return io.ErrUnexpectedEOF
	}
	return err
}

func (c cli) run(ctx context.Context, visit *commands.Visit) error {
	prompt, err := c.awaitPrompt(ctx)
	if c.login.report != nil {
		err = c.login.conclude(err)
	}
	if err != nil {
		return err
	}
	visit.PromptName = hostInPrompt(prompt)
	if visit.Platform == nil {
		visit.Platform, err = c.detect(ctx, prompt)
		if err != nil {
			return err
		}
	}
	dialect := dialectOf(visit.Platform)
	c.driver.FailedWhenContains = dialect.failureWords
	for _, line := range slices.Concat(dialect.setup, visit.Lines()) {
		if err := c.send(ctx, line); err != nil {
			return err
		}
	}
	return nil
}

// awaitPrompt answers the questions of the login, and gives the driver the first prompt as the only one to know.
func (c cli) awaitPrompt(ctx context.Context) (string, error) {
	terminal, known := c.driver.Channel, patterns()
	awaited := []*regexp.Regexp{known.prompt, known.passwordOffer, known.legalNotice, known.login}
	for {
		text, err := terminal.ReadUntilAnyPrompt(ctx, awaited)
		if err != nil {
			return "", err
		}
		if prompt, pattern := learnPrompt(text); pattern != nil {
			terminal.PromptPattern = pattern
			return prompt, nil
		}
		answer := ""
		if known.passwordOffer.Match(text) {
			answer = "n"
		}
		if asked := known.login.FindSubmatch(text); asked != nil {
			answer, err = c.answerLogin(string(asked[1]))
			if err != nil {
				return "", err
			}
		}
		if err := terminal.WriteAndReturn([]byte(answer), true); err != nil {
			return "", err
		}
	}
}

// answerLogin gives the password once. To be asked again means that it was refused.
func (c cli) answerLogin(question string) (string, error) {
	switch {
	case c.login.report != nil:
		return "", errPasswordSpent
	case c.login.request.Login.Password.IsZero():
		return "", fact.Fail(snapshot.CauseLogin, message.New("ssh.question", "text", question+":"))
	case strings.EqualFold(question, "username"):
		return c.login.to.user, nil
	}
	return c.login.password()
}

func (c cli) detect(ctx context.Context, prompt string) (*fact.Platform, error) {
	for _, p := range platform.All() {
		// Only the CLIs that say "display" have a prompt in angle brackets.
		promptFits := strings.Contains(prompt, "<") == strings.HasPrefix(p.Probe, "display ")
		if !p.HasCLI() || p.Detect == nil || !promptFits {
			continue
		}
		if err := c.send(ctx, p.Probe); err != nil {
			return nil, err
		}
		if p.Detect(c.replies[p.Probe].Output) {
			return p, nil
		}
	}
	unknown := message.New("ssh.unknown-platform", "prompt", fact.Quote(prompt), "known", platform.Names())
	return nil, fact.Fail(snapshot.CauseNotUnderstood, unknown)
}

// send runs a command, unless it has been run, and records its reply.
func (c cli) send(ctx context.Context, line string) error {
	if _, done := c.replies[line]; done {
		return nil
	}
	// Left to strip the prompt, scrapligo would search the whole output for it.
	response, err := c.driver.SendCommand(line,
		opoptions.WithNoStripPrompt(), opoptions.WithInterimPromptPattern([]*regexp.Regexp{patterns().pager}))
	if err != nil {
		return err
	}
	output, err := c.readPages(ctx, response.Result)
	if err != nil {
		return err
	}
	reply := commands.Reply{Output: cleanOutput(output, c.driver.Channel.PromptPattern)}
	// A refusal is a few lines. In a longer reply the same words are part of a description or a counter's name.
	const longestRefusal = 5
	if response.Failed != nil && strings.Count(reply.Output, "\n") <= longestRefusal {
		reply.Errors, reply.Status = reply.Output, 1
	}
	c.replies[line] = reply
	return nil
}

// readPages reads the rest of an output if its first page ends in a pager's question. Not every account may turn the pager off.
func (c cli) readPages(ctx context.Context, page string) (string, error) {
	terminal := c.driver.Channel
	pages := []string{page}
	for patterns().pager.MatchString(lastScreen(page)) {
		if err := terminal.Write([]byte(" "), false); err != nil {
			return "", err
		}
		next, err := terminal.ReadUntilAnyPrompt(ctx, []*regexp.Regexp{terminal.PromptPattern, patterns().pager})
		if err != nil {
			return "", err
		}
		page = string(next)
		pages = append(pages, page)
	}
	return strings.Join(pages, ""), nil
}
