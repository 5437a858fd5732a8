package plan

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

var (
	looksLikeIBDM = regexp.MustCompile(`(?m)^[ \t]*[\w/]+[ \t]+-([\w.]+-)*>[ \t]+\S+[ \t]+\S+[ \t]+[\w/]+[ \t]*(#.*)?$`)
	ibdmArrow     = regexp.MustCompile(`(?i)^-(?:(\d+)x-)?(?:([\d.]+)G-)?>$`)
)

// readIBDM reads a topology of ibdm: sections headed "TYPE NAME", of lines "PORT -> TYPE NAME PORT".
func (l *loader) readIBDM(path, text string) {
	var section Device
	source := Source{File: path}
	for line := range strings.Lines(text) {
		source.Row++
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case len(words) == 5 && ibdmArrow.MatchString(words[1]):
			a, z := End{Device: section.Name, Port: words[0]}, End{Device: words[3], Port: words[4]}
			link := Link{A: a, Z: z, SpeedMbps: ibdmSpeed(words[1]), Source: source}
			for _, added := range l.add(&link) {
				l.merge(&Device{Name: added.A.Device, Model: section.Model}, source)
				l.merge(&Device{Name: added.Z.Device, Model: words[2]}, source)
			}
		case !strings.Contains(line, ">") && isIBDMHead(words):
			section = Device{Name: words[1], Model: words[0]}
		default:
			if !strings.Contains(line, ">") {
				section = Device{} // a head that cannot be read must not give its ports to the section before
			}
			l.note(Refused, "bad-line", source, message.New("plan.bad-ibdm-line"))
		}
	}
}

// isIBDMHead recognises "TYPE NAME", which "CFG: ..." may follow.
func isIBDMHead(words []string) bool {
	return len(words) == 2 || len(words) > 2 && strings.HasPrefix(words[2], "CFG")
}

// ibdmSpeed multiplies the width and the lane's rate in an arrow such as -4x-5G->.
func ibdmSpeed(arrow string) int {
	m := ibdmArrow.FindStringSubmatch(arrow)
	width, _ := strconv.ParseFloat(m[1], 64) // either may be absent, which makes the speed unknown
	rate, _ := strconv.ParseFloat(m[2], 64)
	return int(min(width*rate, 100_000) * 1000)
}
