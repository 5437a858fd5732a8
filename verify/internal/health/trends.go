package health

import (
	"math"
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// berRiseDB is a tenfold rise.
	berRiseDB = 10
	// harmlessBERShare is the share of the warning limit below which a BER swings widely on a sound link.
	harmlessBERShare = 1e-3
	// A decline that has been reported is reported again when it has gone this much further.
	lightStepDB, berStepDB = 0.2, 1
)

// Trends follows each port's light and BER through any number of snapshots, in a fixed amount of memory for each port.
type Trends struct {
	ports map[report.Endpoint]*portTrend
	// Findings and Forecasts are those of the last snapshot.
	Findings  []report.Finding
	Forecasts []report.Forecast
	// Badness measures each of Findings, on the scale of Sampler.Badness.
	Badness []float64
}

// portTrend starts again when the port gets another module or cable.
type portTrend struct {
	serial    string
	peer      report.Endpoint
	firstLane int
	// brightest is each lane's best light in dBm, and lowestBER the best BER in dB. They are infinite until they are read.
	brightest        []float64
	lowestBER        float64
	light, ber       decline
	lightFit, berFit lineFit
}

// isOfOtherLink lets a trend go on after the link was down, if it has come back as it was.
func (t *portTrend) isOfOtherLink(p *fabric.Port) bool {
	if fabric.Conflict(t.serial, serialOf(p)) {
		return true
	}
	if p.Before != nil && p.Before.IsDown() && p.Peer != nil {
		return p.Peer.Endpoint() != t.peer
	}
	return wasReplugged(p)
}

// decline is how far a measure is from its best, in dB.
type decline struct {
	loss, lossBefore float64
	// reported is the loss that was last news, and since is when it first passed the limit.
	reported float64
	since    time.Time
	isNews   bool
}

// update reports whether the loss is past its limit.
func (d *decline) update(loss, limit, step float64, now time.Time) bool {
	if loss < limit || loss == 0 {
		*d = decline{}
		return false
	}
	d.lossBefore, d.loss = d.loss, loss
	d.isNews = d.reported == 0 || loss >= d.reported+step
	if d.reported == 0 {
		d.since = now
	}
	if d.isNews {
		d.reported = loss
	}
	return true
}

// Update takes in the next snapshot's fabric.
func (t *Trends) Update(f *fabric.Fabric) {
	if t.ports == nil {
		t.ports = map[report.Endpoint]*portTrend{}
	}
	t.Findings, t.Forecasts, t.Badness = nil, nil, nil
	for l := range linksOf(f) {
		var fading, rising []*decline
		for _, p := range l.ends {
			own := l.cages.lanesOf(p)
			ber, _ := worstBER(p)
			if !hasPower(own.module) && ber == 0 {
				continue
			}
			trend := t.of(p, own)
			if t.followLight(l, p, own, trend) {
				fading = append(fading, &trend.light)
			}
			if ber > 0 && t.followBER(l, p, ber, trend) {
				rising = append(rising, &trend.ber)
			}
		}
		for _, finding := range l.findings() {
			ends, worseDB := rising, 10*math.Log10(worseFactor)
			if finding.Kind == report.KindFading {
				ends, worseDB = fading, worseLightDB
			}
			t.Badness = append(t.Badness, markDecline(&finding, ends, worseDB))
			t.Findings = append(t.Findings, finding)
		}
	}
	slices.SortStableFunc(t.Forecasts, func(a, b report.Forecast) int { return a.Date.Compare(b.Date) })
}

// markDecline makes a decline a change while it goes on, and an open fault once it has stopped.
func markDecline(finding *report.Finding, ends []*decline, worseDB float64) (badness float64) {
	finding.Trend, finding.Since = report.OpenFault, ends[0].since
	for _, d := range ends {
		if d.isNews {
			finding.Trend = report.Change
		}
		finding.Worse = finding.Worse || d.lossBefore > 0 && d.loss-d.lossBefore >= worseDB
		badness = max(badness, d.loss/worseDB)
	}
	return badness
}

func (t *Trends) of(p *fabric.Port, own portLanes) *portTrend {
	trend := t.ports[p.Endpoint()]
	if trend == nil && p.Before != nil {
		trend = t.ports[p.Before.Endpoint()]
	}
	if trend == nil || trend.isOfOtherLink(p) {
		trend = &portTrend{lowestBER: math.Inf(1)}
	}
	if p.Peer != nil {
		trend.peer = p.Peer.Endpoint()
	}
	if serial := serialOf(p); serial != "" {
		trend.serial = serial
	}
	if len(own.lanes) > 0 && trend.firstLane != own.skipped {
		trend.firstLane, trend.brightest = own.skipped, nil
	}
	for len(trend.brightest) < len(own.lanes) {
		trend.brightest = append(trend.brightest, math.Inf(-1))
	}
	t.ports[p.Endpoint()] = trend
	return trend
}

// followLight reports whether a lane has faded past the limit.
func (t *Trends) followLight(l *link, p *fabric.Port, own portLanes, trend *portTrend) bool {
	rx := rangeOf(own, rxOf)
	if rx.lowLane == 0 {
		return false
	}
	now := p.Device.ReadAt()
	trend.lightFit.add(now, -rx.low)
	limits := l.rxLimits(p, own.module)
	limit := limits.lowWarning
	if rx.low < limit || math.IsInf(limit, 0) {
		limit = limits.lowAlarm
	}
	if date, ok := trend.lightFit.reaches(-limit); ok {
		t.Forecasts = append(t.Forecasts, report.Forecast{
			Endpoint: p.Endpoint(), Measure: report.MeasureLight, Value: rx.low, Limit: limit, Date: date,
		})
	}
	worst, at := 0.0, 0
	for i, lane := range own.lanes {
		if !hasLight(lane.RxMW) {
			continue
		}
		trend.brightest[i] = max(trend.brightest[i], dBm(*lane.RxMW))
		if loss := trend.brightest[i] - dBm(*lane.RxMW); loss > worst {
			worst, at = loss, i
		}
	}
	if !trend.light.update(worst, l.limits.RxFadeDB, lightStepDB, now) {
		return false
	}
	text := message.New("drift.fading", "port", p.Text(),
		"loss", oneDecimal(worst), "lane", own.number(at), "power", oneDecimal(dBm(*own.lanes[at].RxMW)))
	l.note(report.KindFading, report.Warning, p, text, remedy{action: clean, at: p})
	return true
}

// followBER reports whether the BER has risen past the limit.
func (t *Trends) followBER(l *link, p *fabric.Port, ber float64, trend *portTrend) bool {
	now, level := p.Device.ReadAt(), dBm(ber)
	trend.berFit.add(now, level)
	limit := l.limits.PreFECBERWarn
	if ber >= limit {
		limit = l.limits.PreFECBERFail
	}
	if date, ok := trend.berFit.reaches(dBm(limit)); ok {
		t.Forecasts = append(t.Forecasts, report.Forecast{
			Endpoint: p.Endpoint(), Measure: report.MeasureBER, Value: ber, Limit: limit, Date: date,
		})
	}
	trend.lowestBER = min(trend.lowestBER, level)
	rise := level - trend.lowestBER
	if ber < l.limits.PreFECBERWarn*harmlessBERShare {
		rise = 0
	}
	if !trend.ber.update(rise, berRiseDB, berStepDB, now) {
		return false
	}
	text := message.New("drift.ber-rising", "port", p.Text(), "ber", compact(ber), "best", compact(math.Pow(10, trend.lowestBER/10)))
	l.note(report.KindBERRising, report.Warning, p, text, l.signalRemedy(p))
	return true
}
