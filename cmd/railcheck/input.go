package main

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

// noteInput records a file that the run reads, so that reports list it and no output replaces it.
func (a *app) noteInput(role, path string) {
	if input := (report.Input{Role: role, File: path}); !slices.Contains(a.inputs, input) {
		a.inputs = append(a.inputs, input)
	}
}

// noteRecoded takes files that were not UTF-8. A run tells of the first only, since the remedy is the same for all.
func (a *app) noteRecoded(files ...string) {
	if len(files) > 0 && !a.saidEncoding {
		a.saidEncoding = true
		a.tell(a.encoding.Notice(files[0]))
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// checksummedInputs lists the inputs for a report. Credentials are left out: a checksum would help to guess them.
func (a *app) checksummedInputs() []report.Input {
	var listed []report.Input
	for _, input := range a.inputs {
		if input.Role == "credentials" {
			continue
		}
		mayHoldPasswords := input.Role == "inventory" && extension(input.File) != "csv" // as one of Ansible's may
		if input.SHA256 == "" && !mayHoldPasswords {
			input.SHA256 = checksum(input.File)
		}
		listed = append(listed, input)
	}
	return listed
}

// checksum is empty for what cannot be read twice, such as a pipe.
func checksum(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func readAtMost(path string, limit int64) ([]byte, error) {
	return textfile.ReadAtMost(path, limit, message.Error("cli.too-large", "limit", limit>>20))
}
