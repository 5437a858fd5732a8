package gpu

import (
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

type congestionEvent uint8

const (
	retransmits congestionEvent = iota
	ecnMarked
	cnpSent
	cnpReceived
)

// congestionCounters holds the drivers' names for their hardware counters. Those of one event are added up.
var congestionCounters = map[string]struct {
	event congestionEvent
	bits  uint8
}{
	// mlx5 sends again after a timeout, after an adaptive timeout, or when told of a gap.
	"local_ack_timeout_err": {retransmits, 32}, "roce_adp_retrans": {retransmits, 32}, "packet_seq_err": {retransmits, 32},
	"np_ecn_marked_roce_packets": {ecnMarked, 64}, "np_cnp_sent": {cnpSent, 64}, "rp_cnp_handled": {cnpReceived, 64},
	// bnxt_re
	"to_retransmits": {retransmits, 64}, "seq_err_naks_rcvd": {retransmits, 64},
	"rx_ecn_marked_pkts": {ecnMarked, 64}, "tx_cnp_pkts": {cnpSent, 64}, "rx_cnp_pkts": {cnpReceived, 64},
	// irdma
	"RxECNMrkd": {ecnMarked, 64}, "cnpSent": {cnpSent, 64}, "cnpHandled": {cnpReceived, 64},
	// efa
	"retrans_pkts": {retransmits, 64},
}

func congestionFiles() []string {
	var patterns []string
	for _, name := range slices.Sorted(maps.Keys(congestionCounters)) {
		patterns = append(patterns, "infiniband/*/ports/*/hw_counters/"+name)
	}
	return patterns
}

func (p *rdmaPort) count(name, value string) {
	counter, wanted := congestionCounters[name]
	read := fact.Count(value)
	if !wanted || !read.Known() {
		return
	}
	c := &p.congestion
	sum := [...]*snapshot.Counter{&c.Retransmits, &c.ECNMarked, &c.CNPSent, &c.CNPReceived}[counter.event]
	// The sum is cut to the width of its counters. It then wraps as they do, and its growth stays right.
	sum.Value, sum.Bits = (sum.Value+read.Value)&(1<<counter.bits-1), counter.bits
}

func isRDMAStatistic(head string) bool {
	return anyLine(head, "link ", func(line string) bool {
		fields := strings.Fields(line)
		if len(fields) < 4 || fields[0] != "link" {
			return false
		}
		return strings.Contains(fields[1], "/") &&
			slices.ContainsFunc(fields, func(name string) bool { return congestionCounters[name].bits != 0 })
	})
}

// readRDMAStatistic reads "link mlx5_0/1 np_cnp_sent 12 …", which `rdma statistic show` prints for each port.
func readRDMAStatistic(d *dump, in fact.Input) error {
	read := false
	for line, ended := range lines(in.Text) {
		fields := strings.Fields(line)
		if !ended || len(fields) < 4 || fields[0] != "link" {
			continue
		}
		var port rdmaPort
		port.device, port.number, _ = strings.Cut(fields[1], "/")
		for i := 2; i+1 < len(fields); i += 2 {
			port.count(fields[i], fields[i+1])
		}
		if port.device != "" && port.number != "" && port.congestion != (snapshot.RDMA{}) {
			port.add(d)
			read = true
		}
	}
	if !read {
		return message.Error("hostdump.no-rdma-port")
	}
	return nil
}
