package site

import (
	"strings"
	"testing"
	"time"
)

func TestDatesOfAWaiver(t *testing.T) {
	const fifth = "2027-01-05"
	for text, want := range map[string]string{
		"2027/01/05": fifth, "2027/1/5": fifth, "2027.1.5": fifth, "20270105": fifth, "2027年1月5日": fifth, "２０２７－０１－０５": fifth,
		"2027-01-05T00:00:00Z": fifth, "2027/1/5 0:00": fifth, "5 Jan 2027": fifth, "05-JAN-2027": fifth, "January 5th, 2027": fifth,
		"August 1st 2027": "2027-08-01", "13.01.2027": "2027-01-13", "1/13/2027": "2027-01-13", "5/5/2027": "2027-05-05",
		"05/01/2027": `waiver 1: "05/01/2027" could be 2027-01-05 or 2027-05-01`,
		"2027-02-30": `waiver 1: "2027-02-30" is not a date`, "5/1/27": "is not a date", "next week": "is not a date",
	} {
		s := load(t, "")
		waivers, err := s.LoadWaivers(putFile(t, "waivers:\n- id: a\n  reason: b\n  expires: "+text+"\n  accepted: "+text+"\n"))
		switch {
		case err != nil:
			if !strings.Contains(err.Error(), want) || len(want) == len(fifth) {
				t.Errorf("%s gives %v, want %s", text, err, want)
			}
		case waivers[0].Expires.Format(time.DateTime) != want+" 23:59:59" || !waivers[0].Accepted.Equal(waivers[0].Expires):
			t.Errorf("%s gives %+v, want %s", text, waivers[0], want)
		}
	}
}
