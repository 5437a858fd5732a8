package traffic

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/logs"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// tool reads one traffic tool's own output, and gives a test for each run in it.
type tool struct {
	name      string
	recognise func(head string) bool
	parse     func(text string) []snapshot.Test
}

var tools = []tool{
	{"perftest", isPerftest, parsePerftest},
	{"iperf3", isIperf3, parseIperf3},
	{"nccl-tests", isNCCLTests, parseNCCLTests},
	{"hccl-test", isHCCLTest, parseHCCLTest},
}

// headBytes leaves room for a launcher's warnings before a tool's first line.
const headBytes = 16 << 10

// Formats lists the script's files and the tools' own output. The script's come first, since they hold the others.
func Formats() []fact.Format {
	formats := []fact.Format{{Name: "traffic-script", Subject: fact.Fabric, Recognise: isRound, Parse: parseRound}}
	for _, t := range tools {
		formats = append(formats, fact.Format{
			Name: t.name, Subject: fact.Fabric,
			Recognise: func(in fact.Input) bool { return t.recognise(in.Text[:min(len(in.Text), headBytes)]) },
			Parse: func(in fact.Input) ([]*snapshot.Reading, error) {
				tests := t.parse(in.Text)
				for i := range tests {
					tests[i].Tool = t.name
				}
				readings, err := readingsOf(tests)
				if err == nil && t.name == "nccl-tests" {
					readings[0].Fabric.NCCL = logs.NCCL(in.Text) // with NCCL_DEBUG=INFO, the output is a job's log too
				}
				return readings, err
			},
		})
	}
	return formats
}

func readingsOf(tests []snapshot.Test) ([]*snapshot.Reading, error) {
	if len(tests) == 0 {
		return nil, message.Error("saved.cut-short")
	}
	var readings []*snapshot.Reading
	for part := range slices.Chunk(tests, testsPerReading) {
		readings = append(readings, &snapshot.Reading{Fabric: &snapshot.Fabric{Tests: part}})
	}
	return readings, nil
}

// number is 0 for a text that is no finite number.
func number(s string) float64 { return fact.Or0(fact.Float(s)) }
