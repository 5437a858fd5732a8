package traffic

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func readOutput(text string) (tests []snapshot.Test) {
	for _, format := range Formats() {
		if in := (fact.Input{Text: text}); format.Recognise(in) {
			readings, _ := format.Parse(in)
			for _, reading := range readings {
				tests = append(tests, reading.Fabric.Tests...)
			}
			break
		}
	}
	return tests
}

// inBrief gives a run's ends, its figures and its marks.
func inBrief(tests []snapshot.Test) string {
	var runs []string
	for _, t := range tests {
		words := []string{t.A.Device + t.A.Address + ">" + t.Z.Device + t.Z.Address}
		figures := []*float64{t.Gbps, t.LatencyUS}
		if c := t.Collective; c != nil {
			words, figures = append(words, c.Hosts...), append(figures, c.AlgorithmGBytesPerS, c.BusGBytesPerS)
		}
		for _, figure := range figures {
			if figure != nil {
				words = append(words, fmt.Sprint(*figure))
			}
		}
		for i, is := range []bool{t.BothWays, t.Failed, t.CutShort} {
			if is {
				words = append(words, []string{"both", "failed", "cut"}[i])
			}
		}
		runs = append(runs, strings.Join(append(words, t.Path...), " "))
	}
	return strings.Join(runs, "; ")
}

const (
	perftestEnds = ` local address: LID 0000 QPN 0x1
 GID: 00:00:00:00:00:00:00:00:00:00:255:255:10:00:01:09
 remote address: LID 0000 QPN 0x2
 GID: 00:00:00:00:00:00:00:00:00:00:255:255:10:00:02:09
`
	perftestTable = ` #bytes #iterations BW peak[MiB/sec] BW average[MiB/sec] MsgRate[Mpps]
 4096 5000 9000.00 8000.00 2.0
 65536 5000 12000.00 10000.00 0.16
----------
`
	iperf3Text = `Connecting to host 10.0.2.9, port 5201
[  5] local 10.0.1.9 port 4000 connected to 10.0.2.9 port 5201
[  5]   0.00-5.00   sec  10.0 GBytes  17.2 Gbits/sec                  receiver
`
	ncclText = `[1,0]<stdout>:# nThread 1 nGpus 1
[1,0]<stdout>:#  Rank  0 Group  0 Pid 7 on gpu01 device  0 [0x1b] H100
[1,0]<stdout>:#  Rank  1 Group  0 Pid 7 on gpu02 device  0 [0x1b] H100
[1,0]<stdout>:  1024  256  float  -1  31.5  0.03  0.03  0  31.5  0.03  0.03  0
[1,0]<stdout>:  1073741824  268435456  float  -1  23860  45.00  44.00  0  1  46.00  46.00  0
`
	hcclText = `the minbytes is 1024, maxbytes is 4096, iters is 20, warmup_iters is 5
data_size(Bytes): | aveg_time(us): | alg_bandwidth(GB/s): | check_result:
1024 | 10.00 | 0.10 | success
2048 | 10.00 | 0.20 | success
`
)

func TestToolOutput(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"perftest in MiB":     {"RDMA_Write BW Test\n" + perftestEnds + perftestTable, "10.0.1.9>10.0.2.9 83.8861"},
		"perftest's server":   {"* Waiting for client to connect... *\nSend BW Test\n" + perftestEnds + perftestTable, "10.0.2.9>10.0.1.9 83.8861"},
		"a read":              {"RDMA_Read BW Test\n" + perftestEnds + perftestTable, "10.0.2.9>10.0.1.9 83.8861"},
		"both ways":           {"RDMA_Write Bidirectional BW Test\n" + perftestTable, "> 41.943 both"},
		"perftest twice":      {perftestTable + perftestTable, "> 83.8861; > 83.8861"},
		"perftest fails":      {"RDMA_Write BW Test\n" + perftestEnds + " Completion with error at client\n", "10.0.1.9>10.0.2.9 failed"},
		"latency for a time":  {" #bytes #iterations t_avg[usec] tps average\n 2 100000 1.75 280000.00\n-------\n", "> 1.75"},
		"perftest's JSON":     {"{\ntest_info: {},\nresults: {\nMsgSize: 65536,\nBW_average: 10000.00,\nMsgRate: 0.16\n}\n}\n", "> 83.8861"},
		"JSON in Gbit/s":      {`{"test_info": {}, "results": {"MsgSize": 65536, "BW_average": 83.89, "MsgRate": 0.16}}`, "> 83.89"},
		"iperf3's sum":        {iperf3Text + "[SUM]   0.00-5.00   sec  20.0 GBytes  34.4 Gbits/sec     receiver\n", "10.0.1.9>10.0.2.9 34.4"},
		"iperf3 in reverse":   {iperf3Text + "Reverse mode, remote host 10.0.2.9 is sending\n", "10.0.2.9>10.0.1.9 17.2"},
		"iperf3 is stopped":   {iperf3Text + "iperf3: interrupt - the client has terminated\n", "10.0.1.9>10.0.2.9 17.2 cut"},
		"iperf3 finds no way": {iperf3Text + "iperf3: error - unable to connect to server: No route to host\n", "10.0.1.9>10.0.2.9 17.2; > failed"},
		"iperf3's JSON fails": {`{"start": {"connected": [], "version": "iperf 3.9"}, "end": {}, "error": "timed out"}`, "> failed"},
		"nccl-tests":          {ncclText + "# Avg bus bandwidth : 22\n", "> gpu01 gpu02 45 44"},
		"nccl-tests is cut":   {ncclText, "> gpu01 gpu02 45 44 cut"},
		"wrong sums":          {ncclText + "# Out of bounds values : 4 FAILED\n# Avg bus bandwidth : 22\n", "> gpu01 gpu02 45 44 failed"},
		"nccl-tests' JSON": {
			`{"config": {"devices": [{"hostname": "gpu01"}]}, "results": [{"size": 8, "out_of_place": {"alg_bw": 2, "bus_bw": 3}}]}`, "> gpu01 2 3",
		},
		"hccl_test":        {hcclText + "4096 | 10.00 | 0.40 | success\n", "> 0.4"},
		"hccl_test is cut": {hcclText, "> 0.2 cut"},
		"hccl_test fails":  {hcclText + "hccl interface return err ./a.cc:1, retcode: 9\n", "> 0.2 failed"},
	} {
		if got := inBrief(readOutput(c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// The file is of version 1, and is never rewritten.
func TestRoundFile(t *testing.T) {
	text, err := os.ReadFile("testdata/round-v1.txt")
	if err != nil {
		t.Fatal(err)
	}
	const want = "gpu01>gpu03 390.5 2.5 10.0.0.1 10.0.0.5; gpu03>gpu01 failed; gpu02>gpu04 cut; gpu04>gpu02 380"
	if got := inBrief(readOutput(string(text))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	noLatency := strings.Replace(string(text), " 2 1000 2.10", "", 1)
	if got := inBrief(readOutput(noLatency)[:2]); got != "gpu01>gpu03 390.5 10.0.0.1 10.0.0.5; gpu01>gpu03 cut" {
		t.Errorf("without its latency, got %q", got)
	}
	for end := range len(text) - 1 {
		if got := readOutput(string(text[:end])); len(got) > 0 && !got[len(got)-1].CutShort {
			t.Fatalf("its first %d bytes read as %q", end, inBrief(got))
		}
	}
}

// Wherever real output is cut, a run that passes for whole has the figure that it has in the whole file.
func TestCutOutputIsNeverFast(t *testing.T) {
	files, _ := filepath.Glob("../../../../../shared/corpus/traffic/*/*")
	if files == nil {
		t.Skip("no corpus")
	}
	for _, file := range files {
		data, _ := os.ReadFile(file)
		whole := readOutput(string(data))
		// A run without an end has a whole result in each row.
		if whole == nil || strings.Contains(file, "infinitely") {
			continue
		}
		for end := 0; end < len(data); end += 1 + len(data)/150 {
			for i, test := range readOutput(string(data[:end])) {
				if !test.CutShort && !test.Failed && inBrief([]snapshot.Test{test}) != inBrief(whole[i:i+1]) {
					t.Errorf("%s cut at %d reads as %q", file, end, inBrief([]snapshot.Test{test}))
				}
			}
		}
	}
}

func FuzzToolOutput(f *testing.F) {
	for _, seed := range []string{perftestEnds + perftestTable, iperf3Text, ncclText, hcclText, roundFormat + "iperf3\n@test\t1\n@exit\t0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, test := range readOutput(text) {
			if fact.Or0(test.Gbps) < 0 {
				t.Errorf("a rate of %v", *test.Gbps)
			}
		}
	})
}
