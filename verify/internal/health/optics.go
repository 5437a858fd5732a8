package health

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

func dBm(mw float64) float64 { return 10 * math.Log10(mw) }

func oneDecimal(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

// hasLight is false for the lanes that a link which is up does not use. Modules list those as dark.
func hasLight(mw *float64) bool { return mw != nil && *mw > fabric.DarkMW }

func isDark(mw *float64) bool { return mw != nil && !hasLight(mw) }

// powerRange is a port's weakest and strongest lane in dBm. Lanes count from 1, and are 0 where none has light.
type powerRange struct {
	low, high         float64
	lowLane, highLane int
}

func rangeOf(own portLanes, of func(snapshot.Lane) *float64) powerRange {
	var r powerRange
	for i, lane := range own.lanes {
		if !hasLight(of(lane)) {
			continue
		}
		power := dBm(*of(lane))
		if r.lowLane == 0 || power < r.low {
			r.low, r.lowLane = power, own.number(i)
		}
		if r.highLane == 0 || power > r.high {
			r.high, r.highLane = power, own.number(i)
		}
	}
	return r
}

func rxOf(lane snapshot.Lane) *float64 { return lane.RxMW }

func txOf(lane snapshot.Lane) *float64 { return lane.TxMW }

// judgeOptics counts a link as judged only if all the light that was read had a limit that could fail it.
func (l *link) judgeOptics() applicability {
	if media := l.media(); media == snapshot.DAC || media == snapshot.Twisted {
		return notApplicable
	}
	known := false
	for _, p := range l.ends {
		own := l.cages.lanesOf(p)
		if own.module == nil {
			continue
		}
		limits := l.rxLimits(p, own.module)
		l.judgeTemperature(p, own.module)
		l.judgeTx(p, own, limits)
		l.judgeDarkLanes(p, own)
		rx := rangeOf(own, rxOf)
		if rx.lowLane == 0 {
			continue
		}
		l.judgeRx(p, rx, limits)
		known = true
		if math.IsInf(limits.lowAlarm, 0) {
			l.withoutLightLimit = append(l.withoutLightLimit, p)
		}
	}
	return judgedIf(known && len(l.withoutLightLimit) == 0)
}

func (l *link) lightRemedy(p *fabric.Port) remedy {
	if l.media() == snapshot.AOC {
		return remedy{action: replaceCable, at: p}
	}
	return remedy{action: clean, at: p}
}

func powerText(key string, p *fabric.Port, lane int, power, limit float64) plan.Text {
	return message.New("link.power-"+key, "port", p.Text(), "lane", lane, "power", oneDecimal(power), "limit", oneDecimal(limit))
}

func (l *link) judgeRx(p *fabric.Port, rx powerRange, limits limits) {
	switch {
	case rx.low < limits.lowAlarm && limits.standard != "":
		text := message.New("link.rx-standard", "port", p.Text(), "lane", rx.lowLane,
			"power", oneDecimal(rx.low), "limit", oneDecimal(limits.lowAlarm), "standard", limits.standard)
		l.note(report.KindOptics, report.Error, p, text, l.lightRemedy(p))
	case rx.low < limits.lowAlarm:
		l.note(report.KindOptics, report.Error, p, powerText("rx-low", p, rx.lowLane, rx.low, limits.lowAlarm), l.lightRemedy(p))
	case rx.high > limits.highAlarm:
		text := powerText("rx-high", p, rx.highLane, rx.high, limits.highAlarm)
		l.note(report.KindOptics, report.Error, p, text, remedy{action: replaceModule, at: cmp.Or(p.Peer, p)})
	case rx.low < limits.lowWarning:
		text := powerText("rx-weak", p, rx.lowLane, rx.low, limits.lowWarning)
		l.note(report.KindOptics, report.Warning, p, text, l.lightRemedy(p))
	case rx.high > limits.highWarning:
		l.note(report.KindOptics, report.Warning, p, powerText("rx-strong", p, rx.highLane, rx.high, limits.highWarning), remedy{})
	case rx.high-rx.low > l.limits.LaneSpreadDB:
		text := message.New("link.rx-spread", "port", p.Text(),
			"lane", rx.lowLane, "gap", oneDecimal(rx.high-rx.low), "other", rx.highLane, "limit", compact(l.limits.LaneSpreadDB))
		l.note(report.KindOptics, report.Warning, p, text, l.lightRemedy(p))
	}
}

func (l *link) judgeTx(p *fabric.Port, own portLanes, rx limits) {
	tx, limits := rangeOf(own, txOf), powerLimits(own.module.TxLimitsMW)
	cure := remedy{action: replaceModule, at: p}
	switch {
	case tx.lowLane == 0:
	case tx.low < limits.lowAlarm:
		l.note(report.KindOptics, report.Error, p, powerText("tx", p, tx.lowLane, tx.low, limits.lowAlarm), cure)
	case tx.high > limits.highAlarm:
		l.note(report.KindOptics, report.Error, p, powerText("tx", p, tx.highLane, tx.high, limits.highAlarm), cure)
	// With no alarm of its own, a laser must still send what a receiver of its kind needs.
	case math.IsInf(limits.lowAlarm, 0) && tx.low < rx.lowAlarm:
		l.note(report.KindOptics, report.Error, p, powerText("tx-weak", p, tx.lowLane, tx.low, rx.lowAlarm), cure)
	case tx.low < limits.lowWarning:
		l.note(report.KindOptics, report.Warning, p, powerText("tx-warning", p, tx.lowLane, tx.low, limits.lowWarning), remedy{})
	case tx.high > limits.highWarning:
		text := powerText("tx-warning", p, tx.highLane, tx.high, limits.highWarning)
		l.note(report.KindOptics, report.Warning, p, text, remedy{})
	}
}

// judgeDarkLanes finds a lane that is in use and has light in one direction only. A lane that is dark both ways is unused.
func (l *link) judgeDarkLanes(p *fabric.Port, own portLanes) {
	var receiving, sending, noRx, noTx uint32
	for i, lane := range own.lanes {
		if hasLight(lane.RxMW) {
			receiving |= 1 << i
		}
		if hasLight(lane.TxMW) {
			sending |= 1 << i
		}
		if isDark(lane.RxMW) && !isDark(lane.TxMW) {
			noRx |= 1 << i
		}
		if isDark(lane.TxMW) && hasLight(lane.RxMW) {
			noTx |= 1 << i
		}
	}
	first := func(lanes uint32) int { return own.number(bits.TrailingZeros32(lanes)) }
	// The link is up, so a module that shows every lane as dark cannot measure that direction.
	if noRx != 0 && receiving != 0 && !canCarry(p, own.module, receiving) {
		text := message.New("link.rx-dark", "port", p.Text(), "lane", first(noRx))
		l.note(report.KindOptics, l.failsAcceptance(), p, text, l.lightRemedy(p))
	}
	if noTx != 0 && sending != 0 && !canCarry(p, own.module, sending) {
		text := message.New("link.tx-dark", "port", p.Text(), "lane", first(noTx))
		l.note(report.KindOptics, l.failsAcceptance(), p, text, remedy{action: replaceModule, at: p})
	}
}

// canCarry reports whether the lit lanes may be all that the link needs, as on a leg whose other legs have no cable.
// A link takes 1, 2, 4 or 8 lanes side by side, and starts at a multiple of that number.
func canCarry(p *fabric.Port, module *snapshot.Optic, lit uint32) bool {
	count, first := bits.OnesCount32(lit), bits.TrailingZeros32(lit)
	sideBySide := bits.Len32(lit)-first == count
	if bits.OnesCount(uint(count)) != 1 || !sideBySide || first%count != 0 {
		return false
	}
	speed := p.Facts.SpeedMbps
	if rated := ratedMbps(module); rated > 0 && speed >= rated && count < lanesInName(module.Type) {
		return false
	}
	// Only links of 800G and more have lanes of 200G.
	const fastLink, fastLane, lane = 800_000, 200_000, 100_000
	return speed <= count*lane || speed >= fastLink && speed <= count*fastLane
}

// hottestC is the alarm for a module that states none. Even those for industrial use are rated only up to it.
const hottestC = 85

func (l *link) judgeTemperature(p *fabric.Port, o *snapshot.Optic) {
	if o.TemperatureC == nil {
		return
	}
	limits := temperatureLimits(o.TemperatureLimitsC)
	if math.IsInf(limits.highWarning, 0) {
		limits.highWarning = l.limits.TemperatureWarnC
	}
	if math.IsInf(limits.highAlarm, 0) {
		limits.highAlarm = max(hottestC, limits.highWarning)
	}
	severity, limit := report.Error, limits.highAlarm
	if *o.TemperatureC < limit {
		severity, limit = report.Warning, limits.highWarning
	}
	if *o.TemperatureC >= limit {
		text := message.New("link.hot", "port", p.Text(), "degrees", oneDecimal(*o.TemperatureC), "limit", oneDecimal(limit))
		l.note(report.KindOptics, severity, p, text, remedy{action: cool, at: p})
	}
}
