package saved

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
)

// opening is how a line starts that only one tool prints, and that comes before that tool's facts.
type opening struct {
	tool, start string
	// rest is a further test of the line.
	rest func(line string) bool
	// once marks a line that a run prints once, so that a second one opens a second run.
	once bool
}

// insideHost stands for all the tools that describe a host's cards. Their parser takes them in one text.
const insideHost = "inside-host"

var openings = []opening{
	{tool: "ibnetdiscover", start: "# Topology file: generated on ", once: true},
	{tool: "ibnetdiscover-ports", start: "SW ", rest: listedPort}, {tool: "ibnetdiscover-ports", start: "CA ", rest: listedPort},
	{tool: "iblinkinfo", start: "Switch: 0x"}, {tool: "iblinkinfo", start: "Switch 0x"}, {tool: "iblinkinfo", start: "CA: "},
	{tool: "iblinkinfo", start: "0x", rest: holds("] ==(")},
	{tool: "ibqueryerrors", start: "Errors for "}, {tool: "ibqueryerrors", start: "## Summary: "},
	{tool: "perfquery", start: "# Port counters: Lid "}, {tool: "perfquery", start: "# Port extended counters: Lid "},
	{tool: "lldpctl", start: "LLDP neighbors:"},
	{tool: "lldpctl-keyvalue", start: "lldp.", rest: holds("=")},
	{tool: "ethtool", start: "Settings for "}, {tool: "ethtool", start: "FEC parameters for "},
	{tool: "ethtool", start: "NIC statistics:"}, {tool: "ethtool", start: "\tIdentifier ", rest: holds(": 0x")},
	{tool: "nic-qos", start: "DCBX mode: "}, {tool: "nic-qos", start: "pfc-cap "},
	{tool: "mlxlink", start: "Operational Info"},
	{tool: "ip", start: "1: lo: <"}, {tool: "ip", start: "2: ", rest: regexp.MustCompile(`^2: \S+: <`).MatchString},
	{tool: "ip-json", start: `[{"ifindex"`},
	{tool: insideHost, start: "CA '"}, {tool: insideHost, start: "Infiniband device '"},
	{tool: insideHost, start: "link ", rest: holds(" physical_state ")},
	{tool: insideHost, start: "mlx", rest: regexp.MustCompile(` port \d+ ==> `).MatchString},
	{tool: insideHost, start: "\tGPU0"}, {tool: insideHost, start: "        GPU0"},
	{tool: insideHost, start: "==============NVSMI LOG"},
	{tool: insideHost, start: "00", rest: regexp.MustCompile(`^(0000:)?00:00\.0 `).MatchString},
}

var listedPort = regexp.MustCompile(`^\w\w +\d+ +\d+ 0x`).MatchString

func holds(words string) func(string) bool {
	return func(line string) bool { return strings.Contains(line, words) }
}

// openingsByLetter spares a line a look at each opening.
var openingsByLetter = func() (byLetter [256][]*opening) {
	for i, o := range openings {
		byLetter[o.start[0]] = append(byLetter[o.start[0]], &openings[i])
	}
	return byLetter
}()

// openingOf finds the opening of another output than the one that is being read, or nil.
func openingOf(line, reading string) *opening {
	for _, o := range openingsByLetter[line[0]] {
		if (o.tool != reading || o.once) && strings.HasPrefix(line, o.start) && (o.rest == nil || o.rest(line)) {
			return o
		}
	}
	return nil
}

// leadsIn knows the lines that belong to the output after them: rules, a sweep's progress, and a loop's "port eth0".
func leadsIn(line string) bool {
	return fact.StartsWithAny(line, "\n", "#\n", "---", "== ", "port ", "DR path ", "ibwarn: ", "src/query_smp")
}

// leadInStart finds where the last of some whole lines begin to lead in to the next output. If none does, that is their end.
func leadInStart(lines string) int {
	for lines != "" {
		last := strings.LastIndexByte(lines[:len(lines)-1], '\n') + 1
		if !leadsIn(lines[last:]) {
			break
		}
		lines = lines[:last]
	}
	return len(lines)
}

// dumps parts a text that holds the outputs of several commands with no prompt between them, as "(ibstat; iblinkinfo) > file"
// writes. Each parser reads one layout, and would pass over the others in silence.
func (r *reader) dumps(text string, hint *fact.Platform) []string {
	var (
		dumps     []string
		tool      string
		start, at int
	)
	for line := range strings.Lines(text) {
		if o := openingOf(line, tool); o != nil {
			to := leadInStart(text[:at])
			// What stands before the first opening is mostly a title, but may be an output that has none.
			if tool != "" || to > 0 && r.recognise(fact.Input{Text: text[:to]}, hint) != nil && !r.startsOutput(text, to, hint) {
				dumps, start = append(dumps, text[start:to]), to
			}
			tool = o.tool
		}
		at += len(line)
	}
	return append(dumps, text[start:])
}

// startsOutput reports whether the text before an offset is the start of the output that goes on after it.
func (r *reader) startsOutput(text string, offset int, hint *fact.Platform) bool {
	return r.recognise(fact.Input{Text: text[:offset]}, hint) == r.recognise(fact.Input{Text: text[offset:]}, hint)
}

// withDumpsApart gives each output of a command such as "ibstat; iblinkinfo" a piece of its own.
func (r *reader) withDumpsApart(pieces []screen.Piece, hint *fact.Platform) []screen.Piece {
	apart := make([]screen.Piece, 0, len(pieces))
	for _, piece := range pieces {
		dumps := r.dumps(piece.Output, hint)
		for i, dump := range dumps {
			part := piece
			isLast := i == len(dumps)-1
			part.Output, part.Unfinished, part.Cut = dump, piece.Unfinished && isLast, piece.Cut && isLast
			apart = append(apart, part)
		}
	}
	return apart
}

// switchDumps parts the outputs of a switch's commands, which have no line that opens them. A part starts where the words
// of another of the platform's layouts start. The text stays whole unless every part can be read.
func (r *reader) switchDumps(in fact.Input, platform *fact.Platform) []string {
	whole := []string{in.Text}
	type span struct{ start, end int }
	var spans []span
	for _, f := range platform.Formats {
		if start, end := firstSpan(in.Text, f); end > 0 {
			spans = append(spans, span{start, end})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.end - b.end })
	var dumps []string
	start, end := 0, 0
	for _, s := range spans {
		if end > 0 && s.start >= end {
			dumps, start = append(dumps, in.Text[start:s.start]), s.start
		}
		if s.start >= end {
			end = s.end
		}
	}
	if dumps == nil {
		return whole
	}
	dumps = append(dumps, in.Text[start:])
	var previous *layout
	for _, dump := range dumps {
		_, found, err := r.parse(fact.Input{Text: dump, File: in.File}, platform)
		if err != nil || found == previous {
			return whole
		}
		previous = found
	}
	return dumps
}

// firstSpan finds the first and shortest run of lines in which a format is recognised. Its end is 0 if there is none.
func firstSpan(text string, f fact.Format) (start, end int) {
	// A format looks only at the start of a text.
	const step = 4 << 10
	lineStart := func(at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
	for from := 0; from < len(text); from += step {
		window := text[from:min(from+2*step, len(text))]
		if !f.Recognise(fact.Input{Text: window}) {
			continue
		}
		size := sort.Search(len(window), func(n int) bool { return f.Recognise(fact.Input{Text: window[:n]}) })
		tooFar := sort.Search(size, func(n int) bool { return !f.Recognise(fact.Input{Text: window[n:size]}) })
		return lineStart(from + max(tooFar-1, 0)), from + size
	}
	return 0, 0
}
