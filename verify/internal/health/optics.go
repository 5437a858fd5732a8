package health

import (
	"cmp"
	"math"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

func dBm(mw float64) float64 { return 10 * math.Log10(mw) }

func oneDecimal(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

// hasLight is false for the lanes that a link which is up does not use. Modules list those as dark.
func hasLight(mw *float64) bool { return mw != nil && *mw > fabric.DarkMW }

// powerRange is a port's weakest and strongest lane in dBm. Lanes count from 1, and are 0 where none has light.
type powerRange struct {
	low, high         float64
	lowLane, highLane int
}

func rangeOf(o *snapshot.Optic, of func(snapshot.Lane) *float64) powerRange {
	var r powerRange
	for i, lane := range o.Lanes {
		if !hasLight(of(lane)) {
			continue
		}
		power := dBm(*of(lane))
		if r.lowLane == 0 || power < r.low {
			r.low, r.lowLane = power, i+1
		}
		if r.highLane == 0 || power > r.high {
			r.high, r.highLane = power, i+1
		}
	}
	return r
}

func rxOf(lane snapshot.Lane) *float64 { return lane.RxMW }

func txOf(lane snapshot.Lane) *float64 { return lane.TxMW }

// powerLimit is a threshold in dBm. Modules without thresholds state them as zero.
func powerLimit(mw *float64, otherwise float64) float64 {
	if !hasLight(mw) {
		return otherwise
	}
	return dBm(*mw)
}

func (l *link) judgeOptics() applicability {
	if media := l.media(); media == snapshot.DAC || media == snapshot.Twisted {
		return notApplicable
	}
	known := false
	for _, p := range l.ends {
		if o := p.Optic(); o != nil {
			l.judgeTemperature(p, o)
			l.judgeTx(p, o)
			known = l.judgeRx(p, o) || known
		}
	}
	return judgedIf(known)
}

func (l *link) judgeRx(p *fabric.Port, o *snapshot.Optic) (known bool) {
	rx := rangeOf(o, rxOf)
	if rx.lowLane == 0 {
		return false
	}
	lowAlarm := powerLimit(o.RxLimitsMW.LowAlarm, math.Inf(-1))
	highAlarm := powerLimit(o.RxLimitsMW.HighAlarm, math.Inf(1))
	lowWarning := max(lowAlarm+l.limits.RxMarginDB, powerLimit(o.RxLimitsMW.LowWarning, math.Inf(-1)))
	cure := remedy{action: clean, at: p}
	if l.media() == snapshot.AOC {
		cure.action = replaceCable
	}
	port := p.Text()
	switch {
	case rx.low < lowAlarm:
		text := message.New("link.rx-low", "port", port, "lane", rx.lowLane,
			"power", oneDecimal(rx.low), "limit", oneDecimal(lowAlarm))
		l.note(report.KindOptics, report.Error, p, text, cure)
	case rx.high > highAlarm:
		text := message.New("link.rx-high", "port", port, "lane", rx.highLane,
			"power", oneDecimal(rx.high), "limit", oneDecimal(highAlarm))
		l.note(report.KindOptics, report.Error, p, text, remedy{action: replaceModule, at: cmp.Or(p.Peer, p)})
	case rx.low < lowWarning:
		text := message.New("link.rx-weak", "port", port, "lane", rx.lowLane,
			"power", oneDecimal(rx.low), "limit", oneDecimal(lowWarning))
		l.note(report.KindOptics, report.Warning, p, text, cure)
	case rx.high-rx.low > l.limits.LaneSpreadDB:
		text := message.New("link.rx-spread", "port", port,
			"lane", rx.lowLane, "gap", oneDecimal(rx.high-rx.low), "other", rx.highLane)
		l.note(report.KindOptics, report.Warning, p, text, cure)
	}
	return true
}

func (l *link) judgeTx(p *fabric.Port, o *snapshot.Optic) {
	tx := rangeOf(o, txOf)
	lowAlarm := powerLimit(o.TxLimitsMW.LowAlarm, math.Inf(-1))
	highAlarm := powerLimit(o.TxLimitsMW.HighAlarm, math.Inf(1))
	lane, power, limit := tx.lowLane, tx.low, lowAlarm
	if tx.high > highAlarm {
		lane, power, limit = tx.highLane, tx.high, highAlarm
	}
	if lane > 0 && (power < lowAlarm || power > highAlarm) {
		text := message.New("link.tx", "port", p.Text(), "lane", lane, "power", oneDecimal(power), "limit", oneDecimal(limit))
		l.note(report.KindOptics, report.Error, p, text, remedy{action: replaceModule, at: p})
	}
}

func (l *link) judgeTemperature(p *fabric.Port, o *snapshot.Optic) {
	if o.TemperatureC == nil {
		return
	}
	stated := func(limit *float64, otherwise float64) float64 {
		if limit == nil || *limit <= 0 {
			return otherwise
		}
		return *limit
	}
	severity := report.Error
	limit := stated(o.TemperatureLimitsC.HighAlarm, math.Inf(1))
	if *o.TemperatureC < limit {
		severity = report.Warning
		limit = stated(o.TemperatureLimitsC.HighWarning, l.limits.TemperatureWarnC)
	}
	if *o.TemperatureC >= limit {
		text := message.New("link.hot", "port", p.Text(), "degrees", oneDecimal(*o.TemperatureC), "limit", oneDecimal(limit))
		l.note(report.KindOptics, severity, p, text, remedy{action: cool, at: p})
	}
}
