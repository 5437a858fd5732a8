package roce

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/linux"
)

func TestSamples(t *testing.T) { facttest.Samples(t, Formats, "samples.txtar") }

func TestCorpus(t *testing.T) {
	facttest.Samples(t, slices.Concat(Formats, linux.Formats), "corpus.txtar")
}

func FuzzFormats(f *testing.F) { facttest.FuzzFormats(f, Formats, "samples.txtar") }

func TestNiccliNumbersBecomeInterfaces(t *testing.T) {
	var b fact.Builder
	for _, in := range []fact.Input{
		{Command: "niccli --dev 2 qos --ets --show", Text: "IEEE 8021QAZ PFC TLV:\n  PFC enabled: 5\n"},
		{Text: "1) NIC (Adp#1 Port#1)\n  Device Interface : rail0\n2) NIC (Adp#2 Port#1)\n  Device Interface : rail1\n"},
	} {
		_, readings, err := facttest.Parse(Formats, in)
		if err != nil {
			t.Fatal(err)
		}
		b.AddLater(readings[0])
	}
	fact.Finish(&b.Reading, nil)
	facttest.Check(t, &b.Reading, "ports.#=2\nrail0> detail.pfc=\nrail1> detail.pfc.priorities=[5]")
}

func TestEachNICIsAskedByTheToolThatKnowsIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no /bin/sh")
	}
	folder := t.TempDir()
	for name, script := range map[string]string{
		"dcb": `case "$*" in "pfc show dev a0") echo "prio-pfc 0:off 1:off 2:off 3:on 4:off 5:off 6:off 7:off";;
			*a0) ;; *) exit 1;; esac`,
		"mlnx_qos": `[ "$*" = "-i b0" ] && echo "Priority trust state: dscp"`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	command := Commands("for p in a0 b0 c0; do ")[0]
	shell := exec.CommandContext(t.Context(), "/bin/sh", "-c", command.Run)
	shell.Env = []string{"PATH=" + folder}
	output, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	readings, err := command.Parse(fact.Input{Text: string(output), Command: command.Run})
	if err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, readings[0], strings.Join([]string{
		"ports.#=2", "a0> detail.pfc.priorities=[3]; detail.qos.trust=pcp", "b0> detail.qos.trust=dscp",
	}, "\n"))
}
