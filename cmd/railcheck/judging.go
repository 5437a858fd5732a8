package main

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

// judging holds the flags that say what is judged, and how strictly.
type judging struct {
	only    []string
	profile string
	waivers string
}

func (a *app) judgingFlags(cmd *cobra.Command, j *judging) {
	flags := cmd.Flags()
	flags.StringArrayVar(&j.only, "only", nil, a.say(message.New("run.flag-only")))
	flags.StringVar(&j.profile, "profile", "", a.say(message.New("run.flag-profile")))
	flags.StringVar(&j.waivers, "waivers", "", a.say(message.New("run.flag-waivers")))
}

// newTrial starts a trial with the flags' and the site's settings, and no evidence yet.
func (a *app) newTrial(j *judging) (*trial, error) {
	t := &trial{Time: time.Now(), Only: j.only, Aliases: a.site.Aliases, Cover: render.Cover(a.site.Cover)}
	var err error
	if t.Profile, err = a.loadProfile(cmp.Or(j.profile, a.site.Profile)); err != nil {
		return nil, err
	}
	t.Waivers, err = a.loadWaivers(cmp.Or(j.waivers, a.site.Waivers))
	return t, err
}

// loadProfile takes "default", "acceptance" or a file. A file's limits lie over the site's, and those over the defaults.
func (a *app) loadProfile(name string) (report.Profile, error) {
	file := struct {
		Format     string        `yaml:"format"`
		Acceptance bool          `yaml:"acceptance"`
		Limits     report.Limits `yaml:"limits"`
	}{Acceptance: name == "acceptance", Limits: a.site.Limits}
	where := a.site.file
	if !isBuiltInProfile(name) {
		where = name
		if err := a.readSettings("profile", name, &file); err != nil {
			return report.Profile{}, err
		}
	}
	l := file.Limits
	positive := l.PreFECBERWarn > 0 && l.PreFECBERFail > 0 && l.FECHistogramBin > 0 && l.LaneSpreadDB > 0 &&
		l.RxFadeDB > 0 && l.TemperatureWarnC > 0 && l.FlapsPerDay > 0 && l.MaxAgeHours > 0
	if !positive || l.RxMarginDB < 0 || l.PreFECBERFail >= 1 {
		return report.Profile{}, message.Error("run.bad-limits", "file", where)
	}
	return report.Profile{Acceptance: file.Acceptance, Limits: &l}, nil
}

func isBuiltInProfile(name string) bool {
	return name == "" || name == "default" || name == "acceptance"
}

func (a *app) loadWaivers(path string) ([]report.Waiver, error) {
	if path == "" {
		return nil, nil
	}
	var file struct {
		Format  string `yaml:"format"`
		Waivers []struct {
			ID      string `yaml:"id"`
			Reason  string `yaml:"reason"`
			Expires string `yaml:"expires"`
		} `yaml:"waivers"`
	}
	if err := a.readSettings("waivers", path, &file); err != nil {
		return nil, err
	}
	var waivers []report.Waiver
	for i, entry := range file.Waivers {
		lastDay, err := time.Parse(time.DateOnly, entry.Expires)
		if err != nil || entry.ID == "" || entry.Reason == "" {
			return nil, message.Error("run.bad-waiver", "file", path, "number", i+1)
		}
		waivers = append(waivers, report.Waiver{ID: entry.ID, Reason: entry.Reason, Expires: lastDay.Add(24*time.Hour - time.Second)})
	}
	return waivers, nil
}
