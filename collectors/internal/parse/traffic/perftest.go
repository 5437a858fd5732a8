package traffic

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// perftest's MB/sec and MiB/sec both mean 2^20 bytes.
const gbitPerMiB = 0.008388608

var (
	perftestTitle  = regexp.MustCompile(`(RDMA_Write|RDMA_Read|Send|Atomic)[\w ]* (BW|Latency) Test`)
	perftestDevice = regexp.MustCompile(`\bDevice\s*: (\S+)`)
	perftestLID    = regexp.MustCompile(`(local|remote) address:\s+LID (\w+)`)
	perftestMember = regexp.MustCompile(`"?(MsgSize|BW_average|MsgRate|t_typical)"?: *([\d.]+)\s*[,}\n]`)
)

func isPerftest(head string) bool {
	hasTitle := fact.HasAny(head, " BW Test", " Latency Test") && perftestTitle.MatchString(head)
	return hasTitle || strings.Contains(head, "#bytes") && strings.Contains(head, "#iterations") || isPerftestJSON(head)
}

func isPerftestJSON(head string) bool {
	return strings.Contains(head, "test_info") && fact.HasAny(head, "BW_average", "t_typical")
}

// perftestRun is what one side printed of one run.
type perftestRun struct {
	local, remote snapshot.TestEnd
	// last is the end that the next GID belongs to.
	last                       *snapshot.TestEnd
	isServer, isRead, bothWays bool
	failed, isWhole            bool
	// column holds the figure, of columns in all. gbitPerUnit is 0 for a latency.
	column, columns int
	gbitPerUnit     float64
	bytes           float64
	figure          *float64
}

func parsePerftest(text string) []snapshot.Test {
	if isPerftestJSON(text) {
		return []snapshot.Test{parsePerftestJSON(text)}
	}
	var runs []*perftestRun
	run, waited := &perftestRun{}, false
	for line := range strings.Lines(text) {
		isHeader := strings.Contains(line, "#bytes")
		isTitle := strings.Contains(line, " Test") && perftestTitle.MatchString(line)
		if isTitle || isHeader && (len(runs) == 0 || run.columns > 0) {
			run = &perftestRun{
				isServer: waited, isRead: strings.Contains(line, "RDMA_Read"), bothWays: strings.Contains(line, "Bidirectional"),
			}
			runs, waited = append(runs, run), false
		}
		waited = waited || strings.Contains(line, "Waiting for client")
		run.read(line)
	}
	var tests []snapshot.Test
	for i, run := range runs {
		test := run.test()
		if i == 0 || !run.isOtherSideOf(runs[i-1]) {
			tests = append(tests, test)
			continue
		}
		first := &tests[len(tests)-1]
		first.Failed, first.CutShort = first.Failed || test.Failed, first.CutShort && test.CutShort
	}
	return tests
}

func (r *perftestRun) isOtherSideOf(other *perftestRun) bool {
	isAt := func(a, b snapshot.TestEnd) bool { return a.LID == b.LID && a.Address == b.Address }
	isMirrored := isAt(r.local, other.remote) && isAt(r.remote, other.local)
	return isMirrored && r.isServer != other.isServer && fact.Or0(r.figure) == fact.Or0(other.figure)
}

func (r *perftestRun) read(line string) {
	fields := strings.Fields(line)
	switch {
	case len(fields) == 0:
	case fields[0] == "#bytes":
		r.readHeader(line)
	case strings.HasPrefix(fields[0], "-----"):
		r.isWhole = r.isWhole || r.figure != nil
	case r.columns > 0 && len(fields) >= r.columns && fact.Float(fields[0]) != nil:
		r.readRow(fields, strings.HasSuffix(line, "\n"))
	case fact.HasAny(line, "Completion with error", "Failed status", "Failed to complete", "Failed to modify QP", "Unable to Connect"):
		r.failed = true
	case fields[0] == "GID:" && len(fields) > 1 && r.last != nil:
		r.last.Address = addressOfGID(fields[1])
	default:
		r.readSetting(line)
	}
}

func (r *perftestRun) readSetting(line string) {
	if match := perftestDevice.FindStringSubmatch(line); match != nil {
		r.local.Port = strings.Clone(match[1])
	}
	if match := perftestLID.FindStringSubmatch(line); match != nil {
		r.last = &r.local
		if match[1] == "remote" {
			r.last = &r.remote
		}
		lid, _ := strconv.ParseUint(strings.TrimPrefix(match[2], "0x"), 16, 16) // 0 is unknown
		r.last.LID = int(lid)
	}
}

func (r *perftestRun) readHeader(line string) {
	titles := strings.Fields(strings.ReplaceAll(line, "BW ", ""))
	// A latency test that ran for a time, and not for a count, has only the average.
	for _, wanted := range []string{"average[", "t_typical", "t_avg"} {
		column := slices.IndexFunc(titles, func(title string) bool { return strings.HasPrefix(title, wanted) })
		if column < 0 {
			continue
		}
		r.column, r.columns = column, column+2
		if wanted == "average[" {
			r.gbitPerUnit = gbitPerMiB
		}
		if strings.Contains(titles[column], "Gb/") {
			r.gbitPerUnit = 1
		}
		return
	}
}

// readRow keeps the last row of the largest size.
func (r *perftestRun) readRow(fields []string, hasLineEnd bool) {
	bytes, figure := number(fields[0]), fact.Float(fields[r.column])
	if figure == nil || *figure < 0 || bytes < r.bytes || !hasLineEnd {
		return
	}
	// With --run_infinitely one size repeats until the user stops it, and no rule closes the table.
	r.isWhole = r.figure != nil && bytes == r.bytes
	r.bytes, r.figure = bytes, figure
}

func (r *perftestRun) test() snapshot.Test {
	test := snapshot.Test{A: r.local, Z: r.remote, BothWays: r.bothWays, Failed: r.failed, CutShort: !r.isWhole && !r.failed}
	// The client sends, unless it reads.
	if r.isServer != r.isRead {
		test.A, test.Z = test.Z, test.A
	}
	switch {
	case r.figure == nil:
	case r.gbitPerUnit == 0:
		test.LatencyUS = r.figure
	case r.bothWays:
		test.Gbps = fact.Rounded(*r.figure * r.gbitPerUnit / 2)
	default:
		test.Gbps = fact.Rounded(*r.figure * r.gbitPerUnit)
	}
	return test
}

// addressOfGID reads a GID whose bytes are decimal. A link-local one names no address of the plan.
func addressOfGID(gid string) string {
	var bytes []byte
	for part := range strings.SplitSeq(gid, ":") {
		value, err := strconv.ParseUint(part, 10, 8)
		if err != nil {
			return ""
		}
		bytes = append(bytes, byte(value))
	}
	address, _ := netip.AddrFromSlice(bytes)
	if len(bytes) != 16 || !address.IsGlobalUnicast() {
		return ""
	}
	return address.Unmap().String()
}

// parsePerftestJSON reads --out_json by its members, since older releases do not write standard JSON.
func parsePerftestJSON(text string) snapshot.Test {
	members := map[string]*float64{}
	for _, match := range perftestMember.FindAllStringSubmatch(text, -1) {
		members[match[1]] = fact.Float(match[2])
	}
	run := perftestRun{
		figure: cmp.Or(members["BW_average"], members["t_typical"]), bothWays: strings.Contains(text, "Bidirectional"),
		isWhole: strings.HasSuffix(strings.TrimSpace(text), "}"),
	}
	if rate := members["BW_average"]; rate != nil {
		// The file gives no unit. The rate of messages, in millions a second, tells which it is.
		gbps := fact.Or0(members["MsgSize"]) * fact.Or0(members["MsgRate"]) * 8 / 1000
		run.gbitPerUnit, run.isWhole = 1, run.isWhole && members["MsgRate"] != nil
		if *rate > 10*gbps {
			run.gbitPerUnit = gbitPerMiB
		}
	}
	return run.test()
}
