package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestSettingsPastALimitAreRefused(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ text, want string }{
		"aliases": {"plan: &a [x]\ncolumns: [" + strings.Repeat("*a,", 20) + "]\n", "aliases"},
		"nesting": {"plan: " + strings.Repeat("[", 100_000), "aliases"},
		"size":    {strings.Repeat("#\n", maxSettingsBytes), "8 MiB"},
	} {
		file := putFile(t, filepath.Join(t.TempDir(), "site.yaml"), test.text)
		if err := new(app).loadSite(file); err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), file) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("format: railcheck-site/1\nplan: plan.csv\nlimits: {new_errors: 3}\naliases:\n  - {port: rail0, interface: eth1}\n")
	f.Add("cover: &a {project: x}\nlimits:\n  <<: *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		var s site
		if err := decodeSettings("site", []byte(text), &s); err == nil && !strings.HasSuffix(s.Format, "1") && s.Format != "" {
			t.Errorf("format %q was accepted", s.Format)
		}
	})
}
