// Package logs reads the two logs that tell why a job is slow: NCCL's, and the kernel's.
// Either may hold anything else too, so only names, addresses and counts are taken from them.
package logs

import (
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Formats lists the logs. They search a whole text for their lines, so they are tried after every other format.
func Formats() []fact.Format {
	return []fact.Format{
		{
			Name: "nccl-log", Subject: fact.Fabric, Recognise: isNCCL,
			Parse: func(in fact.Input) ([]*snapshot.Reading, error) {
				return []*snapshot.Reading{{Fabric: &snapshot.Fabric{NCCL: NCCL(in.Text)}}}, nil
			},
			Used: func(in fact.Input) string { return keptOf(in.Text, newNCCLReader().read) },
		},
		{
			Name: "kernel-log", Subject: fact.DeviceLog, Recognise: isKernel, Parse: parseKernel, Used: usedOfKernel,
		},
	}
}

// keptOf passes each line to a reader, and joins the parts that it says it used.
func keptOf(text string, read func(line string) (used string)) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if used := read(line); used != "" {
			kept.WriteString(used + "\n")
		}
	}
	return kept.String()
}
