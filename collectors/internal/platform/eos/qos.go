package eos

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/cli"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// readQoSMaps reads the map of DSCPs to classes, whose rows are tens and whose columns are ones, and that of classes to queues.
func readQoSMaps(r *cli.Reader) {
	var qos snapshot.QoS
	title := ""
	for line := range strings.Lines(r.Text) {
		key, rest, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), ":")
		key = strings.TrimSpace(key)
		if strings.HasSuffix(key, " map") {
			title = key
		}
		for column, value := range strings.Fields(rest) {
			switch {
			case !screen.IsNumber(value):
			case title == "dscp-tc map" && screen.IsNumber(key):
				qos.Priorities = qos.Priorities.With(10*fact.Int(key)+column, fact.Int(value))
			case key == "tx-queue" || key == "uc-tx-queue":
				qos.Queues = qos.Queues.With(column, fact.Int(value))
			}
		}
	}
	r.DeviceQoS().QoS = &qos
	r.Empty = qos.Priorities != ""
}

// readTrust reads "show qos interfaces trust", whose first mode is the one in effect.
func readTrust(r *cli.Reader) {
	for words := range r.Rows() {
		if len(words) == 3 && strings.HasPrefix(words[0], "Et") {
			r.QoS(names.Long(words[0])).Trust = fact.Trust(words[1])
		}
	}
}
