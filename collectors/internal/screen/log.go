// Package screen takes apart what a terminal showed: a log into its devices and commands, and a command's output into
// tables, blocks and fields.
package screen

import (
	"regexp"
	"strings"
	"time"
)

// Log is a text as it stood on the screen.
type Log struct {
	Text string
	// Time is when the log says that it began, if it does.
	Time time.Time
	// Sessions is empty for a text with no prompts.
	Sessions []Session
}

// Session is one stay on one device.
type Session struct {
	// Host is the name in the prompt, and Dialled the name or address that the user logged in to. Either may be empty.
	Host, Dialled string
	Time          time.Time
	Pieces        []Piece
}

// Piece is a command and its output.
type Piece struct {
	Command, Output string
	Line            int
	// Filtered marks output that went through grep or its like.
	Filtered bool
	// Unfinished marks output that no prompt follows.
	Unfinished bool
	// Cut marks output that is seen to stop midway: inside a line, or at Ctrl-C.
	Cut bool
}

// Read cleans a text and splits it at its prompts. It knows the common shapes of prompt, and is given any others
// as patterns for the start of a line, whose first group is the host.
func Read(text string, shapes ...*regexp.Regexp) Log {
	log := Log{Text: withoutTimeStamps(clean(text))}
	log.Sessions = fannedOut(log.Text)
	if log.Sessions == nil && mayHavePrompts(log.Text) {
		log.Sessions = split(log.Text, shapes)
	}
	if line, rest, _ := strings.Cut(log.Text, "\n"); isBanner(line) {
		log.Text, log.Time = rest, bannerTime(line)
	}
	return log
}

// mayHavePrompts spares most files of a large fabric a look at each line.
func mayHavePrompts(text string) bool {
	for _, c := range []byte("#$>") {
		if strings.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "lldp.") && !strings.HasPrefix(text, "[{")
}

func isBanner(line string) bool {
	return strings.HasPrefix(line, "=~=~=~") || strings.HasPrefix(line, "Script started on ") ||
		strings.HasPrefix(line, "Script done on ") || strings.HasPrefix(line, "[BEGIN] ") || strings.HasPrefix(line, "[END] ")
}

var bannerStamp = Pattern(`(\d{4})[-./](\d\d?)[-./](\d\d?) (\d\d?:\d\d:\d\d)([-+]\d\d:\d\d)?`)

// bannerTime reads the first line that PuTTY, Xshell or script writes. A time with no zone is taken as local.
func bannerTime(line string) time.Time {
	parts := bannerStamp().FindStringSubmatch(line)
	if parts == nil {
		return time.Time{}
	}
	layout := "2006 1 2 15:04:05"
	if parts[5] != "" {
		layout += "-07:00"
	}
	at, _ := time.ParseInLocation(layout, strings.Join(parts[1:5], " ")+parts[5], time.Local)
	return at
}

const timeOfLine = `(?:\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T_])?\d\d:\d\d:\d\d(?:[.:]\d{1,6})?`

var lineStamp = Pattern(`(?m)^(?:\[` + timeOfLine + `\]:? ?|` + timeOfLine + `(?:: ?| |$))`)

// withoutTimeStamps removes the time that SecureCRT and others can put before every line.
// A log has them if three quarters of its first lines do.
func withoutTimeStamps(text string) string {
	const firstLines = 8
	looked, stamped := 0, 0
	for line := range strings.Lines(text[:min(len(text), 2000)]) {
		if startsWithTime(line) {
			stamped++
		}
		looked++
		if looked == firstLines {
			break
		}
	}
	if stamped < 2 || stamped*4 < looked*3 {
		return text
	}
	return lineStamp().ReplaceAllString(text, "")
}

func startsWithTime(line string) bool {
	start := strings.TrimPrefix(line, "[")
	if len(start) <= len("00:00:00") || !isDigit(start[0]) {
		return false
	}
	// A MAC address can start like a time, but has more colons.
	isMAC := len(line) > 14 && line[11] == ':' && line[14] == ':' && line[2] == ':'
	return !isMAC && lineStamp().MatchString(line)
}
