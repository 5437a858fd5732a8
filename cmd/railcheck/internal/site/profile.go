package site

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

type profileFile struct {
	Format     string              `yaml:"format"`
	Acceptance bool                `yaml:"acceptance"`
	Soak       time.Duration       `yaml:"soak"`
	Require    map[string][]string `yaml:"require"`
	Limits     report.Limits       `yaml:"limits"`
}

// IsProfileFile tells the path of a profile from the names of the built-in ones.
func IsProfileFile(name string) bool {
	return name != "" && name != "default" && name != "acceptance"
}

// LoadProfile takes "default", "acceptance" or a file. A file's limits override the site's, and those the defaults.
func (s *Site) LoadProfile(name string) (report.Profile, error) {
	profile := profileFile{Acceptance: name == "acceptance", Limits: s.Limits}
	source := s.file
	if IsProfileFile(name) {
		source = name
		if err := s.read("profile", name, &profile); err != nil {
			return report.Profile{}, err
		}
	}
	if !areUsable(profile.Limits) {
		return report.Profile{}, message.Error("run.bad-limits", "file", source)
	}
	if err := profile.checkRequirements(); err != nil {
		return report.Profile{}, message.Error("cli.cannot-read", "file", source, "cause", err)
	}
	return report.Profile{
		Acceptance: profile.Acceptance, Require: profile.Require, Soak: profile.Soak, Limits: &profile.Limits,
		Sprayed: s.Traffic.Sprayed, RoCE: s.roce(),
	}, nil
}

// checkRequirements also puts them in lower case. The names of the networks can be checked only against a plan.
func (p *profileFile) checkRequirements() error {
	switch {
	case p.Soak < 0:
		return message.Error("accept.bad-soak")
	case !p.Acceptance && (p.Soak > 0 || len(p.Require) > 0):
		return message.Error("accept.needs-acceptance")
	}
	for _, network := range slices.Sorted(maps.Keys(p.Require)) {
		list := p.Require[network]
		for i := range list {
			list[i] = strings.ToLower(list[i])
		}
		if err := report.CheckRequirements(network, list); err != nil {
			return err
		}
	}
	return nil
}

func areUsable(l report.Limits) bool {
	least := slices.Min([]float64{
		l.PreFECBERWarn, l.PreFECBERFail, float64(l.FECHistogramBin), l.LaneSpreadDB,
		l.RxFadeDB, l.TemperatureWarnC, l.FlapsPerDay, l.MaxAgeHours,
	})
	leastOptional := min(l.RxMarginDB, l.ThroughputGbps, l.ThroughputPercent, l.LatencyUS, l.BusGBytesPerS)
	return least > 0 && leastOptional >= 0 && l.PreFECBERFail < 1 && l.ThroughputPercent <= 100
}
