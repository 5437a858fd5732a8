package site

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

type profileFile struct {
	Format     string        `yaml:"format"`
	Acceptance bool          `yaml:"acceptance"`
	Limits     report.Limits `yaml:"limits"`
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
	return report.Profile{Acceptance: profile.Acceptance, Limits: &profile.Limits, Sprayed: s.Traffic.Sprayed}, nil
}

func areUsable(l report.Limits) bool {
	least := slices.Min([]float64{
		l.PreFECBERWarn, l.PreFECBERFail, float64(l.FECHistogramBin), l.LaneSpreadDB,
		l.RxFadeDB, l.TemperatureWarnC, l.FlapsPerDay, l.MaxAgeHours,
	})
	leastOptional := min(l.RxMarginDB, l.ThroughputGbps, l.ThroughputPercent, l.LatencyUS, l.BusGBytesPerS)
	return least > 0 && leastOptional >= 0 && l.PreFECBERFail < 1 && l.ThroughputPercent <= 100
}
