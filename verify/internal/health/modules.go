package health

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// plannedMedia remembers each text, of which a plan has few.
func (l *link) plannedMedia() snapshot.Media {
	text := l.row().Media
	media, seen := l.mediaNames[text]
	if seen || text == "" {
		return media
	}
	media = fabric.MediaNamed(text)
	l.mediaNames[text] = media
	return media
}

// media is what the link's modules say, else what the plan does.
func (l *link) media() snapshot.Media {
	for _, p := range l.ends {
		if o := p.Optic(); o != nil && o.Media != "" {
			return o.Media
		}
		if read, _ := p.Light(); read > 0 {
			return ""
		}
	}
	return l.plannedMedia()
}

// unlikeMedia lets an AOC pass for fibre of either kind, which is how some devices describe it.
func unlikeMedia(a, b snapshot.Media) bool {
	isFibre := func(m snapshot.Media) bool { return m == snapshot.Multimode || m == snapshot.SingleMode }
	aocAsFibre := a == snapshot.AOC && isFibre(b) || b == snapshot.AOC && isFibre(a)
	return fabric.Conflict(a, b) && !aocAsFibre
}

func (l *link) judgeModules() applicability {
	if l.cable == nil {
		return notApplicable
	}
	if lower, upper, ok := l.pair(); ok {
		a, b := lower.Optic(), upper.Optic()
		if fabric.UnlikeModules(a, b) && (a.Media == b.Media || unlikeMedia(a.Media, b.Media)) {
			odd := lower
			if a.Media == l.plannedMedia() {
				odd = upper
			}
			l.note(report.KindModule, report.Error, odd, fabric.Differ(lower, upper,
				fabric.ModuleName(a), fabric.ModuleName(b)), remedy{action: replaceModule, at: odd})
			return judged
		}
	}
	known := false
	for _, p := range l.ends {
		o := p.Optic()
		if o == nil || o.Media == "" && o.LengthM == 0 {
			continue
		}
		known = true
		// The link is up, so these warn: a plan's media and lengths are often a guess.
		switch planned := l.row().LengthM; {
		case unlikeMedia(o.Media, l.plannedMedia()):
			text := message.New("link.media-plan", "port", p.Text(), "module", fabric.ModuleName(o), "planned", l.row().Media)
			l.note(report.KindModule, report.Warning, p, text, remedy{})
			return judged
		case o.LengthM > 0 && o.LengthM < planned && (o.Media == snapshot.Multimode || o.Media == snapshot.SingleMode):
			text := message.New("link.reach", "port", p.Text(), "reach", o.LengthM, "planned", planned)
			l.note(report.KindModule, report.Warning, p, text, remedy{})
			return judged
		case o.LengthM > 0 && o.LengthM < planned/2 && (o.Media == snapshot.DAC || o.Media == snapshot.AOC):
			text := message.New("link.length", "port", p.Text(), "length", o.LengthM, "planned", planned)
			l.note(report.KindModule, report.Warning, p, text, remedy{})
			return judged
		}
	}
	return judgedIf(known)
}

var ratedSpeed = regexp.MustCompile(`^(\d+)G[-_ ]?BASE`)

// ratedMbps is the speed in the name of a module's standard, or 0.
func ratedMbps(o *snapshot.Optic) int {
	if o == nil {
		return 0
	}
	match := ratedSpeed.FindStringSubmatch(strings.ToUpper(o.Type))
	if match == nil {
		return 0
	}
	gigabit, _ := strconv.Atoi(match[1])
	return gigabit * 1000
}

func serialOf(p *fabric.Port) string {
	if o := p.Optic(); o != nil {
		return o.Serial
	}
	return ""
}
