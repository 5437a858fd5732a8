package platformtest

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// checkCuts stops the output at every few bytes, both as a file of its own and as the last command of a log.
func checkCuts(t *testing.T, text, command string, step int) {
	t.Helper()
	if testing.Short() {
		step *= 17
	}
	layout, whole := mustRead(t, fact.Input{Text: strings.TrimRight(text, "\n") + "\n", Command: "show"})
	known := portFacts(whole)
	for end := 0; end < len(text); end += step {
		inputs := []fact.Input{{Text: text[:end]}}
		if command != "" {
			inputs = append(inputs, fact.Input{Text: text[:end], Command: command, Unfinished: true})
		}
		for _, in := range inputs {
			cutLayout, cut, _ := read(in)
			if cut == nil {
				continue
			}
			fault := cutFault(cut, whole)
			if fault == "" && cutLayout == layout {
				fault = wrongFact(portFacts(cut), known)
			}
			if fault != "" {
				t.Fatalf(
					"cut after %q (byte %d, %s, command %q): %s", text[max(0, end-60):end], end, cutLayout, in.Command, fault,
				)
			}
		}
	}
}

func cutFault(cut, whole *snapshot.Reading) string {
	if cut.Tables.Neighbors.State == snapshot.Complete && len(cut.Neighbors) != len(whole.Neighbors) {
		return "the neighbours are said to be complete"
	}
	for _, table := range (fact.Ports | fact.Counters | fact.Optics).Of(&cut.Tables) {
		if table.State == snapshot.Complete && len(cut.Ports) != len(whole.Ports) {
			return "the ports are said to be complete"
		}
	}
	for _, n := range cut.Neighbors {
		same := func(m snapshot.Neighbor) bool {
			return namesOf(m) == namesOf(n)
		}
		if !n.CutOff && !slices.ContainsFunc(whole.Neighbors, same) {
			wrong, _ := json.Marshal(n)
			return "wrong neighbour " + string(wrong)
		}
	}
	return ""
}

func namesOf(n snapshot.Neighbor) [5]string {
	return [5]string{n.LocalPort, n.SystemName, n.ChassisID, n.PortID, n.PortDescription}
}

// portFacts flattens all that is known of the ports into paths and values.
func portFacts(reading *snapshot.Reading) map[string]string {
	facts := map[string]string{}
	var add func(path string, value gjson.Result)
	add = func(path string, value gjson.Result) {
		if value.Type != gjson.JSON {
			facts[path] = value.Raw
			return
		}
		value.ForEach(func(key, member gjson.Result) bool {
			add(path+"."+key.String(), member)
			return true
		})
	}
	for _, port := range reading.Ports {
		data, _ := json.Marshal(port)
		add(port.Name, gjson.ParseBytes(data))
	}
	return facts
}

func wrongFact(cut, whole map[string]string) string {
	for path, value := range cut {
		if value != whole[path] {
			return path + " is " + value + ", and in the whole output " + whole[path]
		}
	}
	return ""
}
