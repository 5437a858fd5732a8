package health

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// limits are those of one measure, in dBm or in degrees. One that is not known is infinite.
type limits struct {
	lowAlarm, lowWarning, highWarning, highAlarm float64
	// standard names the kind of module, where the low alarm comes from its standard and not from the module.
	standard string
}

var noLimits = limits{lowAlarm: math.Inf(-1), lowWarning: math.Inf(-1), highWarning: math.Inf(1), highAlarm: math.Inf(1)}

// statedLimits converts a module's thresholds. If they are out of order, none of them is believed.
func statedLimits(t snapshot.Thresholds, convert func(stated *float64, otherwise float64) float64) limits {
	l := limits{
		lowAlarm: convert(t.LowAlarm, noLimits.lowAlarm), lowWarning: convert(t.LowWarning, noLimits.lowWarning),
		highWarning: convert(t.HighWarning, noLimits.highWarning), highAlarm: convert(t.HighAlarm, noLimits.highAlarm),
	}
	lowsSwapped := !math.IsInf(l.lowWarning, 0) && l.lowWarning < l.lowAlarm
	highsSwapped := !math.IsInf(l.highWarning, 0) && l.highWarning > l.highAlarm
	if lowsSwapped || highsSwapped || max(l.lowAlarm, l.lowWarning) >= min(l.highWarning, l.highAlarm) {
		return noLimits
	}
	return l
}

// powerLimits does not believe a low alarm of 0 dBm or more, which no standard asks of a lane.
// Modules without thresholds state them as 0 mW or as 0 dBm.
func powerLimits(t snapshot.Thresholds) limits {
	l := statedLimits(t, func(mw *float64, otherwise float64) float64 {
		if !hasLight(mw) {
			return otherwise
		}
		return dBm(*mw)
	})
	if l.lowAlarm >= 0 {
		return noLimits
	}
	return l
}

// temperatureLimits takes a threshold of zero or less as not stated.
func temperatureLimits(t snapshot.Thresholds) limits {
	return statedLimits(t, func(degrees *float64, otherwise float64) float64 {
		if degrees == nil || *degrees <= 0 {
			return otherwise
		}
		return *degrees
	})
}

// alarmBelowFloorDB is where vendors commonly set a low alarm. It leaves room for a sensor that is 3 dB off.
// Light between that and the standard's floor only warns.
const alarmBelowFloorDB = 4

// rxLimits falls back on the standard of the module, which the far module and the plan may also name.
func (l *link) rxLimits(p *fabric.Port, o *snapshot.Optic) limits {
	rx := powerLimits(o.RxLimitsMW)
	if !math.IsInf(rx.lowAlarm, 0) {
		rx.lowWarning = max(rx.lowWarning, rx.lowAlarm+l.limits.RxMarginDB)
		return rx
	}
	names := []string{o.Type, o.Part}
	if l.isJoined() && p.Peer.Optic() != nil {
		names = append(names, p.Peer.Optic().Type, p.Peer.Optic().Part)
	}
	for _, name := range append(names, l.row().Media) {
		if floor := l.floorOf(name); floor != 0 {
			if math.IsInf(rx.lowWarning, 0) {
				rx.lowWarning = floor
			}
			rx.lowAlarm, rx.standard = min(floor-alarmBelowFloorDB, rx.lowWarning), name
			break
		}
	}
	return rx
}

// floorOf remembers each name, of which a hall has few.
func (l *link) floorOf(name string) float64 {
	floor, seen := l.floors[name]
	if !seen {
		floor = standardFloor(name)
		l.floors[name] = floor
	}
	return floor
}

// standardName finds the speed, reach and lanes in "400GBASE-DR4", "100G Base-SR4", "QDD-400-FR4" and "1000BASE-SX".
var standardName = regexp.MustCompile(`(\d+(?:\.\d)?)([GT]?)[-_ ]?(?:BASE)?[-_ ]*(?:[OQ]SFP\w*?(?:-DD)?[-_ ]+)?(?:([1-8])X)?` +
	`(SR|VR|DR|XDR|FR|LR|ER|CWDM|PSM|SX|LX)(\d*)(?:[^A-Z]|$)`)

// floors holds the least average power that a lane must receive, in dBm, by reach and by the lane's rate in Gb/s.
// The figures are those of IEEE 802.3 and of the CWDM4, PSM4 and 100G Lambda agreements. Where standards that
// share a row differ, it has the lowest.
var floors = map[string]map[int]float64{
	"SX": {1: -17}, "LX": {1: -20},
	"SR":   {10: -9.9, 25: -10.3, 50: -8.5, 100: -6.4},
	"VR":   {100: -6.3},
	"DR":   {50: -8.1, 100: -5.9, 200: -6.3},
	"XDR":  {100: -7.1},
	"FR":   {50: -8.2, 100: -7.3},
	"LR":   {10: -14.4, 25: -13.3, 50: -10.8, 100: -9},
	"ER":   {10: -21.2, 25: -21, 50: -18.6},
	"CWDM": {25: -11.5},
	"PSM":  {25: -12.7},
}

// standardFloor is 0 for a name of no standard that floors has.
func standardFloor(name string) float64 {
	match := standardName.FindStringSubmatch(strings.ToUpper(name))
	if match == nil {
		return 0
	}
	gbps, _ := strconv.ParseFloat(match[1], 64)
	switch {
	case match[2] == "T":
		gbps *= 1000
	case match[2] == "" && gbps == 1000:
		gbps = 1
	}
	// "800G-2xFR4" is two links of 400G.
	if links, err := strconv.Atoi(match[3]); err == nil {
		gbps /= float64(links)
	}
	byRate := floors[match[4]]
	if lanes := lanesInName(name); lanes > 0 {
		return byRate[int(gbps)/lanes]
	}
	// The name leaves out its lanes, as "100G-SR" and "400G-FR" do, so the most lenient rate that fits counts.
	lowest := 0.0
	for _, lanes := range [...]int{1, 2, 4, 8} {
		lowest = min(lowest, byRate[int(gbps)/lanes])
	}
	return lowest
}

// lanesInName is the 4 of "400GBASE-DR4", or 0.
func lanesInName(name string) int {
	match := standardName.FindStringSubmatch(strings.ToUpper(name))
	if match == nil {
		return 0
	}
	lanes, _ := strconv.Atoi(match[5])
	return lanes
}
