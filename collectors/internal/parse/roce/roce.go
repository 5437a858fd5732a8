// Package roce reads a NIC's lossless settings, as mlnx_qos, dcb, niccli and sysfs give them.
package roce

import (
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Formats lists the layouts.
var Formats = []fact.Format{
	{Name: "nic-qos", Recognise: isNICQoS, Parse: parseNICQoS},
	{Name: "niccli-devices", Recognise: isNiccliDevices, Parse: parseNiccliDevices},
	{Name: "niccli-qos", Recognise: isNiccliQoS, Parse: parseNiccliQoS},
	{Name: "nic-ecn-files", Recognise: isECNFiles, Parse: parseECNFiles},
}

const eachBroadcomNIC = linux.WithSbin + `i=0; for d in /sys/bus/pci/drivers/bnxt_en/*:*; do [ -e "$d" ] || continue; i=$((i+1)); `

// Commands asks about each NIC that a loop's opening sets $p to. Each prints nothing where its tool is missing.
func Commands(eachNIC string) []fact.Command {
	return []fact.Command{
		{
			// dcb is the quicker of the two. It prints nothing for an empty table, so the table's title is printed for it.
			Run: eachNIC + `if o=$(dcb pfc show dev "$p") && a=$(dcb -N app show dev "$p"); ` +
				`then printf 'port %s\n%s\n%s\ndscp-prio\n' "$p" "$o" "$a"; ` +
				`elif o=$(mlnx_qos -i "$p"); then printf 'port %s\n%s\n' "$p" "$o"; fi; done 2>/dev/null; true`,
			Parse: parseNICQoS, Gives: fact.Counters, Optional: true,
		},
		{
			Run:   "grep -sH . /sys/class/net/*/ecn/roce_?p/enable/? /sys/class/net/*/qos/trust || true",
			Parse: parseECNFiles, Gives: fact.Counters, Optional: true,
		},
		{
			Run:   eachBroadcomNIC + `niccli --list_devices; break; done 2>/dev/null; true`,
			Parse: parseNiccliDevices, Gives: fact.Counters, Optional: true, Root: true, Privileged: "niccli --list",
		},
		// The query's spelling changes with niccli's release.
		niccliQuery(`-dev "$i" get_qos`), niccliQuery(`-dev "$i" getqos`), niccliQuery(`--dev "$i" qos --ets --show`),
	}
}

func niccliQuery(arguments string) fact.Command {
	return fact.Command{
		Run: eachBroadcomNIC + `o=$(niccli ` + arguments + `) || break; ` +
			`case $o in *8021QAZ*) printf 'niccli -dev %s\n%s\n' "$i" "$o";; esac; done 2>/dev/null; true`,
		Parse: parseNiccliQoS, Gives: fact.Counters, Optional: true, Root: true, Privileged: "niccli " + arguments,
	}
}

// head is as much of a text as recognising it may look at.
func head(in fact.Input) string { return in.Text[:min(len(in.Text), 1000)] }

// isWhole reports whether an output is known to hold all that its command printed.
func isWhole(in fact.Input) bool {
	return in.Command != "" && !in.Unfinished && !strings.Contains(in.Command, "|")
}

func done(b *fact.Builder, tool string) ([]*snapshot.Reading, error) {
	if len(b.Ports) == 0 {
		return nil, message.Error("linux.no-facts", "tool", tool)
	}
	return b.Done(), nil
}

// number is -1 for a word that is none, which a Mapping ignores.
func number(word string) int {
	n, err := strconv.Atoi(strings.TrimSpace(word))
	if err != nil {
		return -1
	}
	return n
}

// setAppTable takes a NIC's whole table of DSCPs. A NIC trusts DSCP while the table has an entry,
// and gives a DSCP that is not in it the default priority.
func setAppTable(qos *snapshot.QoS, listed snapshot.Mapping, defaultPriority int) {
	if listed == "" {
		qos.Trust = snapshot.TrustPCP
		return
	}
	if digit := snapshot.Mapping("").With(0, defaultPriority); digit != "" {
		padded := string(listed) + strings.Repeat("-", snapshot.DSCPs-len(listed))
		listed = snapshot.Mapping(strings.ReplaceAll(padded, "-", string(digit)))
	}
	qos.Trust, qos.Priorities = snapshot.TrustDSCP, listed
}
