package saved

import (
	"cmp"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// unknown says what is wrong with a text that no format knows.
func unknown(text string) error {
	if strings.TrimSpace(text) == "" {
		return message.Error("saved.empty")
	}
	if refusal, quote := fact.Refused(text); refusal != 0 {
		return message.Error("saved.error-text", "text", quoteLine(quote))
	}
	return message.Error("saved.unknown")
}

// failedReading records a piece that was meant to give a table and did not. It is nil for any other piece.
func failedReading(in fact.Input, found *layout, err error) *snapshot.Reading {
	asked := cmp.Or(in.Command, in.File)
	if found != nil && found.Subject == fact.Fabric {
		return nil
	}
	if found != nil {
		asked = found.Name + " " + asked
	}
	tables := tablesOf(asked)
	if tables == 0 {
		return nil
	}
	refusal, _ := fact.Refused(in.Text)
	reading := new(snapshot.Reading)
	for _, table := range tables.Of(&reading.Tables) {
		*table = snapshot.Table{
			State:   snapshot.Failed,
			Failure: &snapshot.Failure{Cause: refusal.Cause(), Message: message.Of(err)},
		}
	}
	return reading
}

// tablesOf guesses from a command, or a file's name, which table it was to give.
func tablesOf(asked string) fact.TableSet {
	asked = strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(strings.ToLower(asked)) + " "
	has := func(parts ...string) bool { return fact.HasAny(asked, parts...) }
	turnsLLDPOn := fact.StartsWithAny(asked, "lldp enable", "lldp run") || has("feature ")
	switch {
	case has("chassis", "local", "config", "systemctl", "install", "statistics", "traffic"):
		return 0
	case has("lldpctl", "lldp ") && !turnsLLDPOn:
		return fact.Neighbors
	case has("transceiver", "optics", "mlxlink", "ethtool m "):
		return fact.Optics
	case has("counters"):
		return fact.Counters
	case has("show int", "display int", "ip json", "ethtool"), strings.HasPrefix(asked, "ip ") && has(" link "):
		return fact.Ports
	}
	return 0
}
