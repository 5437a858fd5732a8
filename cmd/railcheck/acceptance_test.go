package main

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/verify/report"
)

// hallToAccept serves a hall with three networks, and gives its folder and the flags that reach its devices.
func hallToAccept(t *testing.T, via string) (folder string, access []string) {
	folder = t.TempDir()
	for name, text := range map[string]string{
		"spec.yaml": "hosts: 4\nrails: 2\nradix: 4\nstorage: {nics: 1, speed: 400G, radix: 8}\nmanagement: {speed: 1G, radix: 48}\n",
		"railcheck.yaml": "roce: {dscp: 26, priority: 3}\n" +
			"cover: {project: Hall 3, supervisor: Watcher Ltd, time_zone: Asia/Shanghai}\n",
		"profile.yaml": "acceptance: true\nsoak: 2s\nrequire:\n" +
			"  compute: [cabling, speed, fec, errors, optics, ber, hosts, lossless, throughput]\n",
	} {
		putFile(t, filepath.Join(folder, name), text)
	}
	runProgram(t, folder, nil, "railcheck", "plan", "generate", "spec.yaml", "-o", "plan.csv").wantExit(t, 0)
	command := startSimulator(t, folder, "--gpus", "--via", via)
	return folder, append(strings.Fields(command)[3:], "--timeout", "5m")
}

// putFastResults writes a good result for every test that the plan needs.
func putFastResults(t *testing.T, folder string) {
	pairs := runProgram(t, folder, nil, "railcheck", "export", "pairs", "plan.csv", "--format", "csv")
	rows, err := csv.NewReader(strings.NewReader(pairs.stdout)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal(err, pairs.stderr)
	}
	results := strings.Join(rows[0][:5], ",") + ",gbps\n"
	for _, row := range rows[1:] {
		results += strings.Join(row[:5], ",") + ",390\n"
	}
	putFile(t, filepath.Join(folder, "results.csv"), results)
}

func TestASimulatedHallPassesAFullAcceptance(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	folder, access := hallToAccept(t, "gnmi,ssh")
	putFastResults(t, folder)
	run := func(line string, more ...string) string {
		result := runProgram(t, folder, nil, append(strings.Fields(line), more...)...)
		result.wantExit(t, 0)
		return result.stdout
	}
	said := run("railcheck collect --check --plan plan.csv --profile profile.yaml", access...)
	if strings.Count(said, "can be checked") != 15 {
		t.Errorf("not every requirement can be checked:\n%s", said)
	}

	first := run("railcheck verify plan.csv results.csv --profile profile.yaml --soak 2s --out signed --format json", access...)
	var r struct{ Networks []report.NetworkResult }
	if err := json.Unmarshal([]byte(first), &r); err != nil {
		t.Fatal(err)
	}
	passed := map[string]string{}
	for _, n := range r.Networks {
		for _, row := range n.Requirements {
			if n.Verdict == report.Pass && row.Verdict == report.Pass && row.Checked == row.Of {
				passed[n.Name] += row.Name + " "
			}
		}
	}
	want := map[string]string{
		"compute":    "cabling speed fec errors soak optics ber hosts lossless throughput throughput-uplinks fresh ",
		"storage":    "cabling speed fec errors soak optics fresh ",
		"management": "cabling speed fresh ",
	}
	if diff := cmp.Diff(want, passed); diff != "" {
		t.Errorf("requirements that passed (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(first, run("railcheck verify signed/evidence.zip --out again --format json")); diff != "" {
		t.Errorf("the replay differs:\n%s", diff)
	}
	wantSameCertificate(t, filepath.Join(folder, "signed"), filepath.Join(folder, "again"))
	wantGrowthColumns(t, filepath.Join(folder, "signed", "report.xlsx"))
}

func wantSameCertificate(t *testing.T, signed, again string) {
	path := filepath.Join(signed, acceptanceFile)
	if sum := checksum(path); sum == "" || sum != checksum(filepath.Join(again, acceptanceFile)) {
		t.Error("the replay gives another certificate")
	}
	text, err := exec.CommandContext(t.Context(), "pdftotext", "-raw", path, "-").Output()
	if err != nil && os.Getenv("CI") != "true" {
		t.Log("the certificate was not read:", err)
		return
	}
	for _, want := range []string{checksum(filepath.Join(signed, bundleFile)), "UTC+08:00", "WatcherLtd"} {
		if !strings.Contains(strings.Join(strings.Fields(string(text)), ""), want) {
			t.Errorf("the certificate lacks %s:\n%s", want, text)
		}
	}
}

func wantGrowthColumns(t *testing.T, path string) {
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	firstCell := map[string]string{}
	for _, sheet := range book.GetSheetList() {
		columns, _ := book.GetCols(sheet) // the sheet is in the list
		for _, column := range columns {
			if len(column) > 1 {
				firstCell[column[0]] = column[1]
			}
		}
	}
	if firstCell["Soak: new errors"] != "0" || firstCell["Soak: load in (Gbit/s)"] == "" {
		t.Errorf("the first port has no growth: %v", firstCell)
	}
}

func TestCollectCheckNamesWhatSNMPCannotShow(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	folder, access := hallToAccept(t, "snmp")
	for _, line := range []string{"--plan plan.csv", ""} {
		args := strings.Fields("railcheck collect --check --profile profile.yaml " + line)
		checked := runProgram(t, folder, nil, append(args, access...)...)
		checked.wantExit(t, 3)
		said := strings.Join(strings.Fields(checked.stdout), " ")
		for _, want := range []string{
			"speed can be checked", "fec CANNOT", "ber CANNOT", "hosts CANNOT", "lossless CANNOT", "Enable SSH or gNMI",
		} {
			if !strings.Contains(said, want) {
				t.Errorf("no %q in:\n%s", want, checked.stdout)
			}
		}
	}
}
