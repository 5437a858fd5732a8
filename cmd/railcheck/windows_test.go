//go:build windows

package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func TestAWorkbookThatIsOpenInExcelIsNamedAndNothingChanges(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	workbook := putFile(t, filepath.Join(out, "report.xlsx"), "earlier")
	before := folderContent(t, out)
	// Excel lets others read, and not write.
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(workbook), windows.GENERIC_READ, windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer os.NewFile(uintptr(handle), workbook).Close()
	_, said := runInProcess(t, exitCannotRun, "verify", samplePlan, sampleToday, "--out", out)
	if !strings.Contains(said, "report.xlsx") || !strings.Contains(said, "has it open") {
		t.Errorf("it must name the file and the cause: %s", said)
	}
	if !maps.Equal(before, folderContent(t, out)) {
		t.Error("the folder changed")
	}
}

func TestAnInputIsKnownInAnyLetterCase(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	plan := filepath.Join(folder, "机房 plan.csv")
	runInProcess(t, exitPass, "plan", "convert", samplePlan, "-o", plan)
	before := folderContent(t, folder)
	runInProcess(t, exitCannotRun, "verify", plan, sampleToday, "-o", filepath.ToSlash(strings.ToUpper(plan)))
	if !maps.Equal(before, folderContent(t, folder)) {
		t.Error("the plan was replaced")
	}
}
