package traffic

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// A launcher may put its own prefix before any of these lines.
var (
	ncclName    = regexp.MustCompile(`Collective test starting: (\w+?)(?:_perf\w*)?\s`)
	ncclRank    = regexp.MustCompile(`# +Rank +\d+ .*Pid +\d+ on +(\S+) device`)
	ncclFailure = regexp.MustCompile(`Test (NCCL |CUDA )?failure|Test timeout|Out of bounds values : \d+ FAILED`)
	// The size, count and type; the operation and the root, where printed; then the time and the two bandwidths out of place.
	ncclRow = regexp.MustCompile(`(?:^|[\s:])(\d+) +\d+ +[a-z]\w* +(?:[a-z]\w* +)?(?:-?\d+ +)?[\d.e+]+ +(\d+\.\d+) +(\d+\.\d+)\s`)

	hcclStart = regexp.MustCompile(`the minbytes is \d+, maxbytes is (\d+)`)
	hcclRow   = regexp.MustCompile(`(\d+) *\| *([\d.]+) *\| *([\d.]+) *\| *(success|failed|NULL)`)
)

func isNCCLTests(head string) bool {
	return fact.HasAny(head, "# nThread ", "# Collective test starting", ": Test NCCL failure ") || isNCCLJSON(head)
}

func isNCCLJSON(head string) bool {
	return strings.Contains(head, `"nccl_version"`) || strings.Contains(head, `"out_of_place"`) && strings.Contains(head, `"bus_bw"`)
}

// collectives gathers the runs of one text. A run is cut short until its end is seen.
type collectives []snapshot.Test

func (c *collectives) begin() {
	*c = append(*c, snapshot.Test{CutShort: true, Collective: &snapshot.Collective{}})
}

func (c *collectives) current() *snapshot.Test {
	if len(*c) == 0 {
		c.begin()
	}
	return &(*c)[len(*c)-1]
}

func (c *collectives) fail() { c.current().Failed, c.current().CutShort = true, false }

// addRow keeps the last row of the largest size. The average over all sizes says little.
func (c *collectives) addRow(bytes int64, algorithm, bus *float64) {
	if run := c.current().Collective; bytes >= run.Bytes {
		run.Bytes, run.AlgorithmGBytesPerS, run.BusGBytesPerS = bytes, algorithm, bus
	}
}

func (c *collectives) addRank(host string) {
	run := c.current().Collective
	run.Ranks++
	if !slices.Contains(run.Hosts, host) {
		run.Hosts = append(run.Hosts, strings.Clone(host))
	}
}

func parseNCCLTests(text string) []snapshot.Test {
	if isNCCLJSON(text) {
		return parseNCCLJSON(text)
	}
	var runs collectives
	isNamed := false
	for line := range strings.Lines(text) {
		switch {
		case strings.Contains(line, "Collective test starting"):
			runs.begin()
			isNamed = true
			if name := ncclName.FindStringSubmatch(line); name != nil {
				runs.current().Collective.Name = strings.Clone(name[1])
			}
		case strings.Contains(line, "# nThread "):
			if !isNamed {
				runs.begin()
			}
			isNamed = false
		case strings.Contains(line, "Avg bus bandwidth"):
			runs.current().CutShort = false
		case fact.HasAny(line, "Test ", "FAILED") && ncclFailure.MatchString(line):
			runs.fail()
		case strings.Contains(line, " Pid "):
			if rank := ncclRank.FindStringSubmatch(line); rank != nil {
				runs.addRank(rank[1])
			}
		default:
			if row := ncclRow.FindStringSubmatch(line); row != nil {
				runs.addRow(int64(number(row[1])), fact.Float(row[2]), fact.Float(row[3]))
			}
		}
	}
	return runs
}

// parseNCCLJSON reads the file that -J writes.
func parseNCCLJSON(text string) []snapshot.Test {
	type devices []struct{ Hostname string }
	var printed struct {
		Devices devices
		Config  struct{ Devices devices }
		Results []struct {
			Size       int64
			OutOfPlace struct {
				Algorithm *float64 `json:"alg_bw"`
				Bus       *float64 `json:"bus_bw"`
				Wrong     float64  `json:"nwrong"`
			} `json:"out_of_place"`
		}
	}
	var runs collectives
	runs.current().CutShort = json.Unmarshal([]byte(text), &printed) != nil
	for _, device := range slices.Concat(printed.Devices, printed.Config.Devices) {
		runs.addRank(device.Hostname)
	}
	for _, row := range printed.Results {
		runs.addRow(row.Size, row.OutOfPlace.Algorithm, row.OutOfPlace.Bus)
		if row.OutOfPlace.Wrong > 0 {
			runs.fail()
		}
	}
	return runs
}

func isHCCLTest(head string) bool {
	return strings.Contains(head, "the minbytes is ") || strings.Contains(head, "data_size(Bytes)") && strings.Contains(head, "alg_bandwidth")
}

// parseHCCLTest takes a run for whole once its sizes come near the largest that it announced, since it prints no last line.
func parseHCCLTest(text string) []snapshot.Test {
	var runs collectives
	var largest, previous, beforePrevious float64
	for line := range strings.Lines(text) {
		if start := hcclStart.FindStringSubmatch(line); start != nil {
			runs.begin()
			largest, previous, beforePrevious = number(start[1]), 0, 0
		}
		row := hcclRow.FindStringSubmatch(line)
		if strings.Contains(line, "retcode:") || row != nil && row[4] == "failed" {
			runs.fail()
		}
		if row == nil {
			continue
		}
		size := number(row[1])
		runs.addRow(int64(size), fact.Float(row[3]), nil)
		// Sizes grow by a fixed step or by a factor, and the last may be rounded down to suit the number of ranks.
		next := size + max(size-previous, 0)
		if previous == 0 {
			next = 1.01 * size
		} else if size-previous != previous-beforePrevious || beforePrevious == 0 {
			next = size * size / previous
		}
		if next > largest {
			runs.current().CutShort = false
		}
		previous, beforePrevious = size, previous
	}
	return runs
}
