package render

import (
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// Cover is the text that heads a deliverable.
type Cover struct {
	Project    string
	Site       string
	Customer   string
	Contractor string
	Supervisor string `json:",omitempty"`
	// TimeZone is the site's: a name such as "Asia/Shanghai", or an offset such as "+08:00". Empty means UTC.
	TimeZone string `json:",omitempty"`
	Notes    string
}

// Zone is the site's time zone. With an error, it is UTC.
func (c Cover) Zone() (*time.Location, error) {
	offset := strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(c.TimeZone), "UTC"), "GMT")
	if len(offset) == len("+8") {
		offset = offset[:1] + "0" + offset[1:]
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if at, err := time.Parse(layout, offset); err == nil {
			_, seconds := at.Zone()
			return time.FixedZone("", seconds), nil
		}
	}
	// "Local" would give other times wherever the evidence is judged again.
	zone, err := time.LoadLocation(c.TimeZone)
	if err != nil || zone == time.Local {
		return time.UTC, message.Error("certificate.bad-zone", "zone", c.TimeZone)
	}
	return zone, nil
}

// Time writes a time as the site's clocks show it, with the offset.
func (c Cover) Time(t time.Time) string {
	zone, _ := c.Zone() // a zone that is not known gives UTC, and the offset says so
	return t.In(zone).Format("2006-01-02 15:04:05 UTC-07:00")
}
