package hall

import (
	"fmt"
	"testing"
	"unicode/utf8"

	"github.com/railcheck/railcheck/verify/report"
)

func TestShortNamesKeepThePartThatDiffers(t *testing.T) {
	for pattern, want := range map[string]string{
		"gpu%03d":                         "gpu018",
		"sjc1-dh2-gpu%03d-h100-prod-a":    "…gpu018…",
		"n%03d.compute.hall2.example.com": "n018…",
		"datacentre1hall2node%03d":        "…node018",
		"北京亦庄数据中心一号楼-服务器%03d":             "…服务器018",
	} {
		r := &report.Report{}
		for i := range 40 {
			r.Devices = append(r.Devices, report.Device{Name: fmt.Sprintf(pattern, i)})
		}
		got := New(r).ShortName(fmt.Sprintf(pattern, 18), func(s string) bool { return utf8.RuneCountInString(s) <= 15 })
		if got != want {
			t.Errorf("%s becomes %q, want %q", pattern, got, want)
		}
	}
}
