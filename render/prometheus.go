package render

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// Prometheus writes the report in the text exposition format, with no sample timestamps, as the textfile
// collector requires. Its help texts are always in English.
func Prometheus(w io.Writer, r *report.Report, opts Options) error {
	m := &metrics{out: bufio.NewWriter(w)}
	m.family("verdict", "gauge", "1 for the verdict of the run.")
	for _, verdict := range []report.Verdict{report.Pass, report.Fail, report.Incomplete} {
		m.sample(oneIf(r.Verdict == verdict), "verdict", string(verdict))
	}
	if !r.Time.IsZero() {
		m.family("last_run_timestamp_seconds", "gauge", "When the run was judged.")
		m.sample(float64(r.Time.Unix()))
	}
	if oldest := oldestEvidence(r); !oldest.IsZero() {
		m.family("evidence_timestamp_seconds", "gauge", "When the oldest evidence that the run used was read.")
		m.sample(float64(oldest.Unix()))
	}
	m.family("planned_cables", "gauge", "Cables of the plan that are in scope.")
	m.sample(float64(r.Summary.Planned))
	m.family("cables", "gauge", "Cables by status.")
	m.counts("status", cablesByStatus(r))
	m.family("devices", "gauge", "Devices by whether they were read.")
	states := map[string]int{string(report.Read): 0, string(report.Unreachable): 0, string(report.NotAsked): 0}
	for i := range r.Devices {
		states[string(r.Devices[i].State)]++
	}
	m.counts("state", states)
	m.family("jobs", "gauge", "Jobs on the fix list, by owner.")
	owners := map[string]int{string(report.Crew): 0, string(report.Network): 0}
	for i := range r.Fixes {
		owners[string(r.Fixes[i].Owner)]++
	}
	m.counts("owner", owners)
	m.findingCounts(r)
	m.openFaults(r)
	m.family("check_coverage_ratio", "gauge", "The share of its subjects on which a check had the facts to run.")
	for _, coverage := range r.Coverage {
		if coverage.Of > 0 {
			m.sample(float64(coverage.Checked)/float64(coverage.Of), "check", coverage.Check)
		}
	}
	if opts.PortCounters {
		m.ports(r.Devices)
	}
	return m.out.Flush()
}

type metrics struct {
	out *bufio.Writer
	// header is written with a family's first sample, so that an empty family leaves no trace.
	name, header string
}

func (m *metrics) family(name, kind, help string) {
	m.name = "railcheck_" + name
	m.header = "# HELP " + m.name + " " + help + "\n# TYPE " + m.name + " " + kind + "\n"
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// sample writes a value of the current family. Its labels are pairs of a name and a value.
func (m *metrics) sample(value float64, labels ...string) {
	m.out.WriteString(m.header + m.name)
	m.header = ""
	for i := 0; i < len(labels); i += 2 {
		opening := ","
		if i == 0 {
			opening = "{"
		}
		escaped := labelEscapes.Replace(textfile.Printable(labels[i+1]))
		m.out.WriteString(opening + labels[i] + `="` + escaped + `"`)
	}
	if len(labels) > 0 {
		m.out.WriteByte('}')
	}
	fmt.Fprintln(m.out, "", strconv.FormatFloat(value, 'f', -1, 64))
}

func (m *metrics) counts(label string, counts map[string]int) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		m.sample(float64(counts[key]), label, key)
	}
}

// oldestEvidence is the time of the oldest reading that gave facts. It is zero where none has a time.
func oldestEvidence(r *report.Report) (oldest time.Time) {
	for i := range r.Devices {
		for _, reading := range r.Devices[i].Readings {
			if !reading.Time.IsZero() && (oldest.IsZero() || reading.Time.Before(oldest)) {
				oldest = reading.Time
			}
		}
	}
	return oldest
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
