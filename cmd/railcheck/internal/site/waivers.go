package site

import (
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

type waiversFile struct {
	Format  string        `yaml:"format"`
	Waivers []waiverEntry `yaml:"waivers"`
}

type waiverEntry struct {
	ID      string `yaml:"id"`
	Device  string `yaml:"device"`
	Reason  string `yaml:"reason"`
	Expires string `yaml:"expires"`
}

// LoadWaivers reads a file of waivers. Each lasts until the end of the day that it names, in UTC.
func (s *Site) LoadWaivers(path string) ([]report.Waiver, error) {
	var file waiversFile
	if err := s.read("waivers", path, &file); err != nil {
		return nil, err
	}
	var waivers []report.Waiver
	for i, entry := range file.Waivers {
		lastDay, err := time.Parse(time.DateOnly, entry.Expires)
		if err != nil || (entry.ID == "") == (entry.Device == "") || entry.Reason == "" {
			return nil, message.Error("run.bad-waiver", "file", path, "number", i+1)
		}
		lastSecond := lastDay.Add(24*time.Hour - time.Second)
		waivers = append(waivers, report.Waiver{ID: entry.ID, Device: entry.Device, Reason: entry.Reason, Expires: lastSecond})
	}
	return waivers, nil
}
