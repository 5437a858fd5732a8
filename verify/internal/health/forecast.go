package health

import (
	"math"
	"time"
)

const (
	day = 24 * time.Hour
	// halfLifeDays is the age at which a reading counts half, so that a year of calm does not hide a month of decline.
	halfLifeDays = 28
	// A forecast needs this many readings, that lie this near a line (as r²), and have worsened by this much in all.
	fewestReadings, leastFit, leastChangeDB = 3, 0.7, 0.5
	horizonDays                             = 365
)

// lineFit fits a straight line to a measure in dB by weighted least squares. A higher value is worse.
type lineFit struct {
	count      int
	lastTime   time.Time
	best, last float64
	// The sums are over x, the days since the last reading, and y, the value.
	weight, x, y, xx, xy, yy float64
}

func (f *lineFit) add(at time.Time, value float64) {
	// Readings of one hour, such as a check after a repair, say nothing of weeks.
	if f.count > 0 && at.Sub(f.lastTime) < time.Hour {
		return
	}
	if f.count == 0 {
		f.best = value
	} else {
		f.age(float64(at.Sub(f.lastTime)) / float64(day))
	}
	f.count++
	f.lastTime, f.last, f.best = at, value, min(f.best, value)
	f.weight++
	f.y += value
	f.yy += value * value
}

// age moves every reading so far into the past, and lowers its weight.
func (f *lineFit) age(days float64) {
	keep := math.Exp2(-days / halfLifeDays)
	f.xx = keep * (f.xx - 2*days*f.x + days*days*f.weight)
	f.xy = keep * (f.xy - days*f.y)
	f.x = keep * (f.x - days*f.weight)
	f.weight *= keep
	f.y *= keep
	f.yy *= keep
}

// reaches gives the day on which the measure will reach a limit, if it is steadily heading there.
func (f *lineFit) reaches(limit float64) (time.Time, bool) {
	if f.count < fewestReadings || f.last >= limit || f.last-f.best < leastChangeDB {
		return time.Time{}, false
	}
	varianceX, varianceY := f.weight*f.xx-f.x*f.x, f.weight*f.yy-f.y*f.y
	covariance := f.weight*f.xy - f.x*f.y
	if covariance <= 0 || covariance*covariance < leastFit*varianceX*varianceY {
		return time.Time{}, false
	}
	days := (limit - f.last) * varianceX / covariance
	if days > horizonDays {
		return time.Time{}, false
	}
	return f.lastTime.Add(time.Duration(days * float64(day))).Round(time.Hour), true
}
