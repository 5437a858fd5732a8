package ssh

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/scrapli/scrapligo/channel"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

type screenPatterns struct {
	prompt, pager *regexp.Regexp
	// passwordOffer is Huawei's and H3C's offer to change an initial password.
	passwordOffer *regexp.Regexp
	// legalNotice is the end of Comware's "header legal", which waits for a key.
	legalNotice *regexp.Regexp
	// login is the question of a switch that asks for the user and the password again, inside its CLI.
	login *regexp.Regexp
	// clock is the time that EOS can be set to show in its prompt.
	clock *regexp.Regexp
	// abovePrompt is the line that Junos and SR Linux put above each prompt.
	abovePrompt *regexp.Regexp
}

// The patterns match only at the very end of what has arrived. scrapligo's own match any line of the output.
var patterns = sync.OnceValue(func() screenPatterns {
	shapes := `(?:HRP_[MS])?<[^\n<>]+>|\w[\w.@:/()~-]*[#>$%]`
	for _, p := range platform.All() {
		if p.Prompt != "" {
			shapes += "|" + p.Prompt
		}
	}
	return screenPatterns{
		// The last group is SR Linux's prompt, which has a status bar below it.
		prompt:        regexp.MustCompile(`(?:\A|\n)\x00*(?:(` + shapes + `) ?\z|([A-D]:\S+#) *\n)`),
		pager:         regexp.MustCompile(`(?i)-- ?\(?more[^\n-]{0,8}--+ *\z`),
		passwordOffer: regexp.MustCompile(`(?i)\[y/n\]:? *\z`),
		legalNotice:   regexp.MustCompile(`(?i)press y or enter to continue[^\n]*\s*\z`),
		login:         regexp.MustCompile(`(?i)(?:\A|\n)(username|password): *\z`),
		clock:         regexp.MustCompile(`[.@-]?\d\d:\d\d(?::\d\d)?`),
		abovePrompt:   regexp.MustCompile(`\A(?:\{\w+(?::\w+)?\}|--\{ .*)\s*\z`),
	}
})

// learnPrompt finds the prompt at the end of a text. It returns that without its clock, and a pattern that matches
// no other device's prompt, as a neighbour's description may hold one. The pattern is nil if there is no prompt.
func learnPrompt(text []byte) (prompt string, pattern *regexp.Regexp) {
	found := patterns().prompt.FindSubmatch(text)
	if found == nil {
		return "", nil
	}
	aboveStatusBar := found[len(found)-1]
	prompt = cmp.Or(string(found[1]), string(aboveStatusBar))
	ending := ` ?\z`
	if hasStatusBar := aboveStatusBar != nil || fact.StartsWithAny(prompt, "A:", "B:"); hasStatusBar {
		ending = ` *(?:\n|\z)`
	}
	parts := patterns().clock.Split(strings.ToValidUTF8(prompt, "\uFFFD"), -1)
	prompt = strings.Join(parts, "")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return prompt, regexp.MustCompile(`(?:\A|\n)\x00*` + strings.Join(parts, patterns().clock.String()) + ending)
}

// hostInPrompt reads "leaf01#", "<leaf01>", "admin@leaf01>", "A:admin@leaf01#" and the prompts that platforms declare.
func hostInPrompt(prompt string) string {
	for _, shape := range platform.Prompts() {
		if found := shape.FindStringSubmatch(prompt); found != nil {
			return found[1]
		}
	}
	name := strings.TrimRight(prompt, "#>$%")
	name = name[strings.LastIndexAny(name, "<@:")+1:]
	name, _, _ = strings.Cut(name, "(")
	return name
}

// lastScreen is the end of an output, where a prompt or a pager's question may be.
func lastScreen(output string) string {
	return output[max(0, len(output)-channel.DefaultPromptSearchDepth):]
}

// cleanOutput removes the closing prompt, the line above it, and what a pager left.
func cleanOutput(output string, prompt *regexp.Regexp) string {
	end := lastScreen(output)
	if at := prompt.FindStringIndex(end); at != nil {
		output = output[:len(output)-len(end)+at[0]]
	}
	output = strings.TrimRight(screen.Read(output).Text, "\n")
	lastLine := strings.LastIndexByte(output, '\n') + 1
	if patterns().abovePrompt.MatchString(output[lastLine:]) {
		return output[:lastLine]
	}
	return output + "\n"
}
