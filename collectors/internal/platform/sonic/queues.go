package sonic

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const stormTitles = "|queue|status|storm detected/restored|"

// queue reads "show queue counters" and "show queue wredcounters". RoCE is unicast.
func (r *tableReader) queue(row screen.Row) {
	number, unicast := strings.CutPrefix(row.Get("txq"), "UC")
	queue, err := strconv.Atoi(number)
	if !unicast || err != nil {
		return
	}
	counts := r.Queues(row.Get("port"))
	counts.TxDrops.Set(queue, fact.Count(row.Get("drop/pkts")))
	counts.EarlyDrops.Set(queue, fact.Count(row.Get("wreddrp/pkts")))
	counts.Marks.Set(queue, fact.Count(row.Get("ecnmarked/pkts")))
}

func (r *tableReader) watchdog(row screen.Row) { r.QoS(row.Get("port")).Watchdog = true }

func isStorms(in fact.Input) bool { return strings.HasPrefix(screen.Titles(in.Text), stormTitles) }

// parseStorms reads "show pfcwd stats", which has a row such as "Ethernet0:3" for each queue that has had a storm.
func parseStorms(in fact.Input) ([]*snapshot.Reading, error) {
	if !isStorms(in) {
		return nil, notUnderstood()
	}
	var b fact.Builder
	for row := range screen.Rows(in.Text) {
		port, queue, ok := strings.Cut(row.Get("queue"), ":")
		detected, _, _ := strings.Cut(row.Get("storm detected/restored"), "/")
		if ok && screen.IsNumber(queue) {
			b.AddStorms(port, fact.Int(queue), fact.Count(detected), row.Get("status") == "stormed")
		}
	}
	b.DeviceQoS().ListsStorms = !in.Unfinished && !strings.Contains(in.Command, "|")
	b.Mark(fact.Counters, snapshot.Partial)
	return done(&b), nil
}

func isECNProfiles(in fact.Input) bool {
	return strings.HasPrefix(strings.TrimSpace(head(in.Text)), "Profile: ") && strings.Contains(head(in.Text), "_threshold ")
}

// parseECNProfiles reads "show ecn". It names no queue, so it tells of the ports only when no profile marks.
func parseECNProfiles(in fact.Input) ([]*snapshot.Reading, error) {
	var profiles []snapshot.ECNProfile
	text, _ := fact.WholeLines(in.Text)
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		if len(words) == 2 && words[0] == "Profile:" {
			profiles = append(profiles, snapshot.ECNProfile{Name: strings.Clone(words[1])})
		}
		if len(words) != 2 || profiles == nil {
			continue
		}
		switch profile := &profiles[len(profiles)-1]; words[0] {
		case "ecn":
			profile.Marks = marks(words[1])
		case "green_min_threshold":
			profile.MinBytes = fact.Int(words[1])
		case "green_max_threshold":
			profile.MaxBytes = fact.Int(words[1])
		}
	}
	var b fact.Builder
	b.DeviceQoS().ECNProfiles = profiles
	isWhole := strings.HasSuffix(strings.TrimSpace(text), "-") && strings.Count(text, "\n--") == 2*len(profiles)
	if isWhole && !slices.ContainsFunc(profiles, func(p snapshot.ECNProfile) bool { return p.Marks }) {
		b.DeviceQoS().ECN = &snapshot.Feature{}
	}
	return done(&b), nil
}
