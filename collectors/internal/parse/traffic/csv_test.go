package traffic

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

const resultsHeader = "round,a_device,a_port,z_device,z_port,gbps,failed,path\n"

func testsInCSV(t *testing.T, text string) []snapshot.Test {
	t.Helper()
	in := fact.Input{Text: text}
	if !CSV.Recognise(in) {
		t.Fatalf("not recognised: %q", text)
	}
	readings, err := CSV.Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	return readings[0].Fabric.Tests
}

func TestResultsAreReadAsPeopleSaveThem(t *testing.T) {
	one, two := snapshot.TestEnd{Device: "gpu1", Port: "rail0"}, snapshot.TestEnd{Device: "gpu2", Port: "rail0"}
	want := []snapshot.Test{
		{Round: "1", A: one, Z: two, Gbps: new(388.5), Path: []string{"leaf1", "spine2"}},
		{Round: "2", A: two, Z: one, Failed: true},
	}
	for name, text := range map[string]string{
		"clean":       resultsHeader + "1,gpu1,rail0,gpu2,rail0,388.5,,leaf1 spine2\n2,gpu2,rail0,gpu1,rail0,,true,\n",
		"no line end": resultsHeader + "1,gpu1,rail0,gpu2,rail0,388.5,false,leaf1>spine2\n2,gpu2,rail0,gpu1,rail0,,true,",
		"from a spreadsheet": "Hall 2, pair tests\n\nRound;A Device;A Port;Z Device;Z Port;Gbit/s;Failed;Path\n" +
			"1;gpu1;rail0;gpu2;rail0;388,5;FALSE;leaf1 -> spine2\n;;;;;;;\n2;gpu2;rail0;gpu1;rail0;N/A;Yes;\n",
		"in another order": "path\tfailed\tgbps\tz_port\tz_device\ta_port\ta_device\tround\tnote\n" +
			"leaf1, spine2\t0\t388.5\trail0\tgpu2\trail0\tgpu1\t1\tok\n\t1\t\trail0\tgpu1\trail0\tgpu2\t2\t\n",
	} {
		if diff := cmp.Diff(want, testsInCSV(t, text), cmpopts.IgnoreFields(snapshot.Test{}, "Run", "Row")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestALastRowThatMayBeCutHasNoFigure(t *testing.T) {
	const whole = "1,gpu1,rail0,gpu2,rail0,388.5,,\n"
	for _, text := range []string{
		resultsHeader + whole + "2,gpu2,rail0,gpu1,rail0,38",
		resultsHeader + whole + "2,gpu2,ra",
		"a_device,a_port,z_device,z_port,gbps\ngpu1,rail0,gpu2,rail0,388.5\ngpu2,rail0,gpu1,rail0,38",
	} {
		if tests := testsInCSV(t, text); tests[0].CutShort || !tests[1].CutShort || tests[1].Gbps != nil {
			t.Errorf("%q gives %+v", text, tests)
		}
	}
}

func TestABadCellIsNamed(t *testing.T) {
	for row, want := range map[string]string{
		"1,gpu1,rail0,gpu2,rail0,fast,,\n":     "gbps",
		"1,gpu1,rail0,gpu2,rail0,NaN,,\n":      "gbps",
		"1,gpu1,rail0,gpu2,rail0,-3,,\n":       "gbps",
		"1,gpu1,rail0,gpu2,rail0,388,maybe,\n": "failed",
		"1,gpu1,rail0,,rail0,388,,\n":          "z_device",
	} {
		_, err := CSV.Parse(fact.Input{Text: resultsHeader + row})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "row 2") {
			t.Errorf("%q gives %v", row, err)
		}
	}
}

func TestOnlyACopyOfAFileIsTheSameRun(t *testing.T) {
	run := func(gbps string) string {
		return testsInCSV(t, resultsHeader+"1,gpu1,rail0,gpu2,rail0,"+gbps+",,\n")[0].Run
	}
	if first := run("388.5"); first != run("388.5") || first == run("388.6") {
		t.Error("runs are not told apart by their rows")
	}
}
