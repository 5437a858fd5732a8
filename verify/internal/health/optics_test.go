package health_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

const dark = -40

// lanes receive these powers, and all send.
func lanes(rxDBm ...float64) []snapshot.Lane {
	var list []snapshot.Lane
	for _, power := range rxDBm {
		list = append(list, snapshot.Lane{RxMW: testhall.Milliwatts(power), TxMW: testhall.Milliwatts(1)})
	}
	return list
}

func thresholds(lowAlarm, lowWarning, highWarning, highAlarm float64) snapshot.Thresholds {
	return snapshot.Thresholds{
		LowAlarm: testhall.Milliwatts(lowAlarm), LowWarning: testhall.Milliwatts(lowWarning),
		HighWarning: testhall.Milliwatts(highWarning), HighAlarm: testhall.Milliwatts(highAlarm),
	}
}

func isCovered(r *report.Report, check string) bool {
	return slices.ContainsFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == check && c.Checked == c.Of })
}

// worstOf is the severity of a report's first finding, or "pass".
func worstOf(r *report.Report) string {
	if len(r.Findings) == 0 {
		return "pass"
	}
	return string(r.Findings[0].Severity)
}

func TestLightIsHeldAgainstALimitThatCanFail(t *testing.T) {
	var none snapshot.Thresholds
	for _, test := range []struct {
		kind   string
		stated snapshot.Thresholds
		rx     float64
		want   string
	}{
		{"400GBASE-DR4", none, -5, "pass"},
		{"400GBASE-DR4", none, -7, "warning"},
		{"400GBASE_DR4", none, -11, "error"},
		{"100G Base-SR4", none, -9, "pass"},
		{"QSFP-100G-SR4-S", none, -15, "error"},
		{"100GBASE-SR4 or 25GBASE-SR", none, -15, "error"},
		{"OSFP-800-DR8", none, -11, "error"},
		{"800G-2xFR4", none, -13, "error"},
		{"2x400G-FR4", none, -13, "error"},
		{"1.6T-DR8", none, -13, "error"},
		{"400G-QSFP112-VR4", none, -13, "error"},
		{"100G CWDM4", none, -16, "error"},
		{"10GBASE-LR", none, -14, "pass"},
		{"SFP-10GSR-85", none, -13, "warning"},
		{"1000BASE-SX", none, -16, "pass"},
		{"100GBASE-ER4", none, -19, "pass"},
		{"MMS4X00-NM", none, -20, "not checked"},
		{"", thresholds(0, 0, 0, 0), -1, "not checked"},
		{"", thresholds(5, 3, -8, -10), -1, "not checked"},
		{"400G-FR4", thresholds(4, -8, 3, 5), -1, "pass"},
		{"400G-FR4", thresholds(-10, -8, 3, -9), -1, "pass"},
		{"400G-FR4", thresholds(4, -8, 3, 5), -14, "error"},
		{"400G-FR4", snapshot.Thresholds{LowAlarm: testhall.Milliwatts(5)}, -1, "pass"},
		{"400G-FR4", thresholds(-16, -14, 3, 5), -13, "pass"},
		{"400G-FR4", thresholds(-10, -8, 3, 5), 4, "warning"},
	} {
		l := testhall.ReadLab(0)
		o := l.Port("h1 eth0").Optic
		o.Type, o.RxLimitsMW, o.Lanes = test.kind, test.stated, lanes(test.rx)
		r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{})
		got := worstOf(r)
		isListed := func(gap report.NotChecked) bool { return strings.Contains(gap.Message.String(), "h1 eth0") }
		if !isCovered(r, "optics") && slices.ContainsFunc(r.NotChecked, isListed) {
			got = strings.Replace(got, "pass", "not checked", 1)
		}
		if got != test.want {
			t.Errorf("%q at %v dBm: %s, want %s", test.kind, test.rx, got, test.want)
		}
	}
}

func TestThePlanOrTheFarModuleNamesTheStandard(t *testing.T) {
	for _, byPlan := range []bool{true, false} {
		p, l := testhall.LabPlan(), testhall.ReadLab(0)
		l.Port("h1 eth0").Optic.RxLimitsMW, l.Port("h1 eth0").Optic.Lanes = snapshot.Thresholds{}, lanes(-12)
		if byPlan {
			p.Links[0].Media = "400G DR4, MPO-12"
		} else {
			l.Port("leaf0 swp1").Optic.Type = "400G-DR4"
		}
		testhall.WantLabReport(t, testhall.MustRun(t, p, l.Snapshot, verify.Options{}),
			"error optics h1 eth0", "crew: h1 eth0: clean the connectors at both ends.")
	}
}

func TestAModulesOtherMeasures(t *testing.T) {
	for _, test := range []struct {
		name, want string
		plant      func(o *snapshot.Optic)
	}{
		{"one dark lane", "warning", func(o *snapshot.Optic) { o.Lanes = lanes(0, 0, dark, 0) }},
		{"too few lanes left for 400G", "warning", func(o *snapshot.Optic) { o.Lanes = lanes(0, 0, dark, dark) }},
		{"a twin with no cable", "pass", func(o *snapshot.Optic) { o.Lanes = lanes(dark, dark, dark, dark, 0, 0, 0, 0) }},
		{"no sensor", "pass", func(o *snapshot.Optic) { o.Lanes = lanes(dark, dark, dark, dark) }},
		{"one dead laser", "warning", func(o *snapshot.Optic) { o.Lanes[1].TxMW = new(0.0) }},
		{"a laser past its warning", "warning", func(o *snapshot.Optic) { o.TxLimitsMW = thresholds(-6, -4, 0.5, 5) }},
		{"a weak laser with no alarm", "error", func(o *snapshot.Optic) {
			o.TxLimitsMW, o.Lanes[0].TxMW = snapshot.Thresholds{}, testhall.Milliwatts(-15)
		}},
		{"very hot with no alarm", "error", func(o *snapshot.Optic) { o.TemperatureC = new(92.0) }},
		{"temperature limits out of order", "pass", func(o *snapshot.Optic) {
			o.TemperatureLimitsC = snapshot.Thresholds{HighWarning: new(70.0), HighAlarm: new(20.0)}
		}},
	} {
		l := testhall.ReadLab(0)
		test.plant(l.Port("h1 eth0").Optic)
		if got := worstOf(testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{})); got != test.want {
			t.Errorf("%s: %s, want %s", test.name, got, test.want)
		}
	}
}

func TestALegAnswersForItsOwnLanes(t *testing.T) {
	cage := lanes(0, 0, 0, 0, -12, 0, 0, 0)
	type listing = map[string][]snapshot.Lane
	for _, test := range []struct {
		name, platform string
		legs           []string
		listed         listing
		want           string
	}{
		{"by serial", "sonic", []string{"Ethernet8", "Ethernet12"}, listing{"Ethernet8": cage, "Ethernet12": cage}, "Ethernet12"},
		{
			"four legs", "cumulus", []string{"swp7s0", "swp7s1", "swp7s2", "swp7s3"},
			listing{"swp7s0": cage, "swp7s1": cage, "swp7s2": cage, "swp7s3": cage}, "swp7s2",
		},
		{"under the first leg", "junos", []string{"et-0/0/3:0", "et-0/0/3:1"}, listing{"et-0/0/3:0": cage}, "et-0/0/3:1"},
		{"under the cage", "cumulus", []string{"swp7s0", "swp7s1"}, listing{"swp7": cage}, "swp7s1"},
		{"legs left unread", "cumulus", []string{"swp7s2", "swp7s3"}, listing{"swp7s2": cage}, "swp7s2"},
		{"already parted", "cumulus", []string{"swp7s0", "swp7s1"}, listing{"swp7s0": cage[:4], "swp7s1": cage[4:]}, "swp7s1"},
		{
			"a lane under each name", "eos", []string{"Ethernet3/1"},
			listing{"Ethernet3/1": lanes(0), "Ethernet3/2": lanes(0), "Ethernet3/3": lanes(-12), "Ethernet3/4": lanes(0)},
			"Ethernet3/1",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			l := testhall.ReadLab(0)
			l.Device("leaf0").System.Platform = test.platform
			for _, leg := range test.legs {
				p := l.Port("leaf0 " + leg)
				p.Oper, p.Optic.Lanes = snapshot.Up, nil
			}
			for name, list := range test.listed {
				o := l.Port("leaf0 " + name).Optic
				o.Serial, o.Lanes = "TWIN1", list
			}
			testhall.WantLabReport(t, testhall.MustRun(t, nil, l.Snapshot, verify.Options{}),
				"error optics leaf0 "+test.want, "crew: leaf0 "+test.want+": clean the connectors at both ends.")
		})
	}
}
