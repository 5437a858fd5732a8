package main

import (
	"os"
	"path/filepath"

	"github.com/railcheck/railcheck/verify/report"
)

// defaultSiteFile is read from the current folder when --site is not given.
const defaultSiteFile = "railcheck.yaml"

// site holds a hall's settings for every command. Flags override it. Its paths are relative to its own folder.
type site struct {
	Format      string         `yaml:"format"`
	Plan        string         `yaml:"plan"`
	Columns     string         `yaml:"columns"`
	Inventory   string         `yaml:"inventory"`
	Credentials string         `yaml:"credentials"`
	Waivers     string         `yaml:"waivers"`
	Profile     string         `yaml:"profile"`
	Language    string         `yaml:"language"`
	Cover       siteCover      `yaml:"cover"`
	Limits      report.Limits  `yaml:"limits"`
	Aliases     []report.Alias `yaml:"aliases"`

	file string
}

type siteCover struct {
	Project    string `yaml:"project"`
	Site       string `yaml:"site"`
	Customer   string `yaml:"customer"`
	Contractor string `yaml:"contractor"`
	Notes      string `yaml:"notes"`
}

func (a *app) loadSite(path string) error {
	a.site.Limits = report.DefaultLimits()
	if path == "" {
		if _, err := os.Stat(defaultSiteFile); err != nil {
			return nil //nolint:nilerr // a site file is optional
		}
		path = defaultSiteFile
	}
	a.site.file = path
	if err := a.readSettings("site", path, &a.site); err != nil {
		return err
	}
	for _, file := range []*string{&a.site.Plan, &a.site.Inventory, &a.site.Credentials, &a.site.Waivers} {
		*file = beside(path, *file)
	}
	if !isBuiltInProfile(a.site.Profile) {
		a.site.Profile = beside(path, a.site.Profile)
	}
	return nil
}

func beside(anchor, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(anchor), path)
}
