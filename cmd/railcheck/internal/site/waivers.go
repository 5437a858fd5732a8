package site

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/verify/report"
)

type waiversFile struct {
	Format  string        `yaml:"format"`
	Waivers []waiverEntry `yaml:"waivers"`
}

type waiverEntry struct {
	ID       string `yaml:"id"`
	Device   string `yaml:"device"`
	Reason   string `yaml:"reason"`
	Expires  string `yaml:"expires"`
	Accepted string `yaml:"accepted"`
}

// LoadWaivers reads a file of waivers. Each lasts until the end of the day that it names, in UTC.
func (s *Site) LoadWaivers(path string) ([]report.Waiver, error) {
	var file waiversFile
	if err := s.read("waivers", path, &file); err != nil {
		return nil, err
	}
	var waivers []report.Waiver
	for i, entry := range file.Waivers {
		if (entry.ID == "") == (entry.Device == "") || entry.Reason == "" || entry.Expires == "" {
			return nil, message.Error("run.bad-waiver", "file", path, "number", i+1)
		}
		expires, expiresErr := endOfDay(entry.Expires)
		accepted, acceptedErr := endOfDay(entry.Accepted)
		if err := cmp.Or(expiresErr, acceptedErr); err != nil {
			return nil, message.Error("waiver.in", "file", path, "number", i+1, "cause", err)
		}
		waivers = append(waivers, report.Waiver{ID: entry.ID, Device: entry.Device, Reason: entry.Reason, Expires: expires, Accepted: accepted})
	}
	return waivers, nil
}

var (
	// dateLayouts have a space between their parts, as a date has once dateMarks are replaced.
	dateLayouts = []string{"2006 1 2", "20060102", "2 1 2006", "1 2 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
	dateMarks   = regexp.MustCompile(`(?:(\d)(?:st|nd|rd|th))?[-/.,年月日号 ]+`)
	timeOfDay   = regexp.MustCompile(`[T ]\d\d?:\d\d.*`)
)

// endOfDay reads a date as people write it, and gives its last second in UTC. The empty text gives the zero time.
func endOfDay(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	parts := timeOfDay.ReplaceAllString(sheet.Narrow(text), "")
	parts = strings.TrimSpace(dateMarks.ReplaceAllString(parts, "${1} "))
	var days []time.Time
	for _, layout := range dateLayouts {
		if day, err := time.Parse(layout, parts); err == nil && !slices.Contains(days, day) {
			days = append(days, day)
		}
	}
	switch len(days) {
	case 0:
		return time.Time{}, message.Error("waiver.no-date", "value", text)
	case 1:
		return days[0].Add(24*time.Hour - time.Second), nil
	}
	return time.Time{}, message.Error("waiver.two-dates",
		"value", text, "first", days[0].Format(time.DateOnly), "second", days[1].Format(time.DateOnly))
}
