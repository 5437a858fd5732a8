package ssh

import (
	"sync"

	"github.com/scrapli/scrapligo/driver/options"
	scrapli "github.com/scrapli/scrapligo/platform"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/platform"
)

// dialect is what scrapligo knows of a platform's CLI.
type dialect struct {
	// setup lists the commands that turn the pager off. They last only for the session.
	setup []string
	// failureWords are found in the reply to a command that the CLI refused.
	failureWords []string
}

// dialects holds each platform's dialect by the name of its driver, because scrapligo parses its definition on every call.
var dialects = sync.OnceValue(func() map[string]func() dialect {
	byDriver := map[string]func() dialect{}
	for _, p := range platform.All() {
		byDriver[p.Driver] = sync.OnceValue(func() dialect { return loadDialect(p.Driver) })
	}
	return byDriver
})

func dialectOf(p *fact.Platform) dialect {
	found := dialects()[p.Driver]()
	if len(p.Setup) > 0 {
		found.setup = p.Setup
	}
	return found
}

// loadDialect leaves out the step that would send "enable": railcheck only reads.
func loadDialect(driver string) dialect {
	if driver == "" {
		return dialect{}
	}
	definition, err := scrapli.NewPlatform(driver, "", options.WithCustomTransport(new(tty)))
	if err != nil {
		return dialect{} // a test holds every platform to a driver that loads
	}
	found := dialect{failureWords: definition.FailedWhenContains}
	for _, step := range definition.NetworkOnOpen {
		if command, ok := step["command"].(string); ok {
			found.setup = append(found.setup, command)
		}
	}
	return found
}
