package gpu

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestAnNPUsLosslessSettings(t *testing.T) {
	const replies = `hccn_tool -i 2 -pfc -g
PFC configuration:
priority    0   1   2   3   4   5   6   7
enabled     0   0   0   0   1   0   0   0
hccn_tool -i 2 -prio_tc -g
priority tc
3 1
4 2
hccn_tool -i 2 -dscp_to_tc -g dscp 1
dscp tc
1 2
`
	_, readings, err := facttest.Parse(Formats(), fact.Input{Text: replies})
	if err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, readings[0], "npu2> detail.pfc.priorities=[4]; detail.qos.queues=---12; detail.qos.dscp_queues=-2")
}
