// Package script writes a schedule of traffic tests as a POSIX shell script, which the user runs.
package script

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

//go:embed sh
var sources embed.FS

// Options say how the script tests.
type Options struct {
	Lang string
	// Tool is one of Tools.
	Tool    string
	Seconds int
	// Latency and GPUMemory are for perftest.
	Latency, GPUMemory bool
}

// Script is a schedule that a tool can run.
type Script struct {
	// Schedule has more rounds than the one that was given, if the tool cannot send and receive on a NIC at once.
	Schedule *report.Schedule
	opts     Options
	tool     tool
}

// New fits a schedule to a tool. Its error says what the tool needs to know of a NIC, and was not given.
func New(s *report.Schedule, opts Options) (*Script, error) {
	t, known := tools[opts.Tool]
	if !known {
		return nil, message.Error("script.bad-tool", "tool", opts.Tool, "known", Tools())
	}
	for _, round := range s.Rounds {
		for _, pair := range round {
			if err := cmp.Or(t.check(pair.A), t.check(pair.Z)); err != nil {
				return nil, err
			}
		}
	}
	fitted := *s
	if t.usesMPI {
		fitted.Rounds = withEachNICOnce(s.Rounds)
	}
	return &Script{Schedule: &fitted, opts: opts, tool: t}, nil
}

// withEachNICOnce splits rounds, since two ranks on one GPU would take turns and both seem slow.
func withEachNICOnce(rounds [][]report.Pair) [][]report.Pair {
	var split [][]report.Pair
	for _, waiting := range rounds {
		for len(waiting) > 0 {
			var now, later []report.Pair
			busy := map[report.Endpoint]bool{}
			for _, pair := range waiting {
				if busy[pair.A.Endpoint] || busy[pair.Z.Endpoint] {
					later = append(later, pair)
					continue
				}
				busy[pair.A.Endpoint], busy[pair.Z.Endpoint] = true, true
				now = append(now, pair)
			}
			split, waiting = append(split, now), later
		}
	}
	return split
}

// Write writes the script. Its last line starts the run, so a copy that is cut short does nothing.
func (s *Script) Write(w io.Writer) error {
	var tests, out bytes.Buffer
	hosts := s.writeSchedule(&tests)
	settings := fmt.Sprintf("tool=%s seconds=%d limit=%d latency=%s gpu_memory=%s rounds=%d host_count=%d",
		s.opts.Tool, s.opts.Seconds, s.tool.limit(s.opts.Seconds), yesOrNo(s.opts.Latency), yesOrNo(s.opts.GPUMemory),
		len(s.Schedule.Rounds), len(hosts))
	sum := sha256.New()
	sum.Write([]byte(settings))
	sum.Write(tests.Bytes())

	out.WriteString("#!/bin/sh\n")
	for line := range strings.Lines(message.New("script.header").In(s.opts.Lang)) {
		out.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	fmt.Fprintf(&out, "\n%s\nchecksum=%x\n", settings, sum.Sum(nil)[:8])
	s.writeTexts(&out)
	fmt.Fprintf(&out, "\n%s\nhost_program() {\ncat <<'END_OF_PROGRAM'\n%s", source("station"), source("host"))
	if s.tool.usesMPI {
		out.Write(source("mpi"))
	}
	fmt.Fprintf(&out, "%sEND_OF_PROGRAM\n}\n\nhosts() {\ncat <<'END'\n", source(s.opts.Tool))
	for i, host := range hosts {
		fmt.Fprintln(&out, i, host)
	}
	out.WriteString("END\n}\n\n# A test's number, A, Z, the numbers of their hosts, and the arguments of \"each\".\nschedule() {\n:\n")
	_, err := io.Copy(w, io.MultiReader(&out, &tests, strings.NewReader("}\n\nmain \"$@\"\n")))
	return err
}

func source(name string) []byte {
	data, _ := sources.ReadFile("sh/" + name + ".sh") // the files are embedded, and a test runs each
	return data
}

// writeTexts writes what the script says, as formats for printf. Every language takes the arguments in the same order.
func (s *Script) writeTexts(out *bytes.Buffer) {
	const field = "%s"
	texts := map[string]message.Text{
		"usage":        message.New("script.usage", "script", field),
		"not_number":   message.New("script.not-number"),
		"busy":         message.New("script.busy", "folder", field, "pid", field),
		"other_script": message.New("script.other-script", "folder", field),
		"silent":       message.New("script.silent", "host", field, "cause", field),
		"port_taken":   message.New("script.port-taken"),
		"other_nic":    message.New("script.other-nic"),
		"progress":     message.New("script.progress", "round", field, "rounds", field, "ran", field, "failed", field, "left", field),
		"started":      message.New("script.started", "tool", field, "hosts", field, "rounds", field),
		"stopping":     message.New("script.stopping"),
		"done":         message.New("script.done", "ran", field, "failed", field, "left", field, "folder", field),
		"run_again":    message.New("script.run-again"),
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		fmt.Fprintf(out, "text_%s=%s\n", name, quote(texts[name].In(s.opts.Lang)))
	}
}

// Each test of a round has two server ports, of which this many pairs are used in turn.
const portPairs = 1000

// writeSchedule writes a line for each test, and lists the hosts by their numbers.
// A line starts with a digit and holds no line break, so no name can end the here-document.
func (s *Script) writeSchedule(out *bytes.Buffer) (hosts []string) {
	numbers := map[string]int{}
	numberOf := func(nic *report.NIC) int {
		if _, known := numbers[nic.Device]; !known {
			numbers[nic.Device], hosts = len(hosts), append(hosts, textfile.Printable(nic.Device))
		}
		return numbers[nic.Device]
	}
	test := 0
	for r, round := range s.Schedule.Rounds {
		fmt.Fprintf(out, "round %0*d <<'END'\n", len(strconv.Itoa(len(s.Schedule.Rounds))), r+1)
		ports, sent := map[int][]int{}, map[int]int{}
		for i, pair := range round {
			test++
			a, z, port := numberOf(pair.A), numberOf(pair.Z), 2*(i%portPairs)
			for slices.Contains(ports[z], port) {
				port += 2
			}
			ports[z] = append(ports[z], port)
			// The flow's number gives its source port. A host must not use one again soon, because TCP holds it for a minute.
			const hostStep, roundStep = 7919, 67
			flow := a*hostStep + r*roundStep + sent[a]
			sent[a]++
			crossesSpines := pair.Path == report.AcrossSpines || pair.Path == report.AcrossCores
			fmt.Fprintf(out, "%d\t%s\t%s\t%d\t%d\t%d %d %d %s %s %s\n", test, names(pair.A), names(pair.Z), a, z,
				test, port, flow, yesOrNo(crossesSpines), s.tool.arguments(pair.A), s.tool.arguments(pair.Z))
		}
		out.WriteString("END\n")
	}
	return hosts
}

func names(nic *report.NIC) string {
	return textfile.Printable(nic.Device) + "\t" + textfile.Printable(nic.Port)
}

func quote(s string) string {
	return "'" + strings.ReplaceAll(textfile.Printable(s), "'", `'\''`) + "'"
}

func yesOrNo(is bool) string {
	if is {
		return "yes"
	}
	return "no"
}
