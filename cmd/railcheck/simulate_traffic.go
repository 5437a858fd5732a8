package main

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// simulateTraffic plays the tests that "export pairs" would ask for, and writes their results to a file.
func (a *app) simulateTraffic(traffic *sim.Traffic, p *plan.Plan, seen *snapshot.Snapshot, file string) error {
	s, err := verify.Pairs(p, seen, verify.Options{}, verify.PairOptions{Cover: report.CoverAll})
	if err != nil {
		return err
	}
	rows := [][]string{{"round", "a_device", "a_port", "z_device", "z_port", "gbps", "failed", "path"}}
	for i, round := range s.Rounds {
		rows = append(rows, playRound(traffic, i+1, round)...)
	}
	return a.writeFile(file, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

func playRound(traffic *sim.Traffic, number int, round []report.Pair) (rows [][]string) {
	flows := make([]sim.Flow, len(round))
	for i, pair := range round {
		flows[i].From = sim.Port{Device: pair.A.Device, Name: pair.A.Port}
		flows[i].To = sim.Port{Device: pair.Z.Device, Name: pair.Z.Port}
	}
	traffic.Play(flows)
	for _, flow := range flows {
		row := []string{
			strconv.Itoa(number), flow.From.Device, flow.From.Name, flow.To.Device, flow.To.Name,
			strconv.FormatFloat(flow.Gbps, 'f', 2, 64), strconv.FormatBool(flow.Gbps == 0), strings.Join(flow.Path, " "),
		}
		for i := range row {
			row[i] = textfile.GuardCell(row[i])
		}
		rows = append(rows, row)
	}
	return rows
}
