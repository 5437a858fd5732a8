package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path/filepath"
	_ "time/tzdata" // Windows and small containers have no table of time zones

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/certificate"
	"github.com/railcheck/railcheck/verify"
)

func (v *verification) isAcceptance() bool { return v.Options.Profile.Acceptance }

// writeBundle writes evidence.zip, and keeps its checksum for the certificate.
func (v *verification) writeBundle(w io.Writer) error {
	sum := sha256.New()
	err := v.Write(io.MultiWriter(w, sum))
	v.bundleSum = hex.EncodeToString(sum.Sum(nil))
	return err
}

// checkNetworks refuses a profile that names a network which the plan lacks, before any device is read.
func (v *verification) checkNetworks() error {
	if v.Plan == nil || len(v.Options.Profile.Require) == 0 {
		return nil
	}
	_, err := verify.PlanOnly(v.Plan, v.Options)
	return err
}

// warnOfFont says if the certificate will lack letters, while there is still time to install a font.
func (a *app) warnOfFont(v *verification) {
	if warning := certificate.FontWarning(v.Plan, render.Options{Lang: a.lang, Cover: v.Cover}); !warning.IsZero() {
		a.warn(warning)
	}
}

// prepareCertificate tries the files that only an acceptance writes.
func (a *app) prepareCertificate(f *reportFlags, v *verification) error {
	if !v.isAcceptance() || f.out == "" {
		return nil
	}
	a.warnOfFont(v)
	return cmp.Or(a.canWrite(filepath.Join(f.out, acceptanceFile)), a.canWrite(filepath.Join(f.out, bundleFile)))
}

// prepareSoak says now what would otherwise show only when the soak is over.
func (a *app) prepareSoak(o *verifyOptions, v *verification) error {
	if least := v.Options.Profile.Soak; o.soak > 0 && o.soak < least {
		a.warn(message.New("accept.soak-flag-short", "soak", o.soak, "least", least))
	}
	return v.checkNetworks()
}
