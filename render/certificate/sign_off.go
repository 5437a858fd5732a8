package certificate

import (
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// signatureHeight leaves room for a seal of 42 mm, the usual size of a company's.
const signatureHeight = 238

// signOff is the first page: the parties, the verdict, and where to sign.
func (c *certificate) signOff() {
	c.y += 6
	c.paragraph(style{22, true, ink}, c.name(), 1)
	c.parties()
	c.verdict()
	c.networkVerdicts()
	c.signatures()
}

func (c *certificate) parties() {
	cover, scope := c.opts.Cover, c.word("whole-plan")
	switch {
	case len(c.report.Scope) > 0:
		scope = c.opts.Say(message.New("certificate.part", "selectors", c.report.Scope))
	case c.report.Plan == nil:
		scope = c.word("no-plan")
	}
	shares, key := []float64{0.17, 0.83}, style{9, false, faint}
	for _, fact := range [][2]string{
		{"project", cover.Project}, {"site", cover.Site},
		{"customer", cover.Customer}, {"contractor", cover.Contractor}, {"supervisor", cover.Supervisor},
		{"time", cover.Time(c.report.Time)}, {"scope", scope},
	} {
		c.row(shares, cell{key, c.word(fact[0])}, cell{body, fact[1]})
	}
	if notes := strings.Join(strings.Fields(cover.Notes), " "); notes != "" {
		c.row(shares, cell{key, c.word("notes")}, cell{body, notes})
	}
}

func (c *certificate) verdict() {
	const height, wordWidth = 62, 170
	r := c.report
	c.y += 14
	c.Use(verdictColours[r.Verdict])
	c.Fill(left, c.y, wordWidth, height)
	c.Frame(left, c.y, width, height, 1.2)
	c.centred(left+wordWidth/2, c.y+height/2+7.5, style{21, true, paper}, c.verdictWord(r.Verdict))
	applied := 0
	for _, w := range r.Waivers {
		if w.State == "applied" {
			applied++
		}
	}
	meaning := c.word("means-" + string(r.Verdict))
	if r.Verdict == report.Pass && applied > 0 {
		meaning = c.opts.Say(message.New("certificate.passed-with-waivers", "count", applied))
	}
	x, room := left+wordWidth+12, width-wordWidth-24
	first, second := c.wrap(meaning, strong, room, 2), c.wrap(words.Summary(r, c.opts.Lang), body, room, 2)
	y := c.y + (height-heightOf(strong, first)-heightOf(body, second)-3)/2
	y += c.lines(x, y, strong, first)
	c.lines(x, y+3, body, second)
	c.y += height + 8
	if r.Soak != nil {
		c.paragraph(body, c.opts.Say(r.Soak.Text), 2)
	} else {
		c.paragraph(body, c.word("no-soak"), 1)
	}
}

// networkVerdicts lists as many networks as leave room for the signatures.
func (c *certificate) networkVerdicts() {
	const rowHeight = 30
	shares := []float64{0.17, 0.1, 0.57, 0.16}
	c.header(shares, "network", "cables", "required", "verdict")
	for i, n := range c.report.Networks {
		if c.y+rowHeight > bottom-signatureHeight-50 {
			c.paragraph(small, c.opts.Say(message.New("certificate.more-networks", "count", len(c.report.Networks)-i)), 1)
			return
		}
		var required []string
		for _, row := range n.Requirements {
			if row.Verdict != "" {
				required = append(required, c.opts.Say(row.Title))
			}
		}
		c.row(shares, cell{strong, n.Name}, cell{body, c.number(n.Cables)}, cell{small, strings.Join(required, words.Separator)},
			cell{style{9, true, verdictColours[n.Verdict]}, c.verdictWord(n.Verdict)})
	}
}

func (c *certificate) signatures() {
	const gap = 8
	const boxWidth = (width - 2*gap) / 3
	y, cover := bottom-signatureHeight, c.opts.Cover
	statement := c.wrap(c.word("signed-"+string(c.report.Verdict)), body, width, 2)
	c.lines(left, y-heightOf(body, statement)-6, body, statement)
	for i, party := range [][2]string{{"customer", cover.Customer}, {"contractor", cover.Contractor}, {"supervisor", cover.Supervisor}} {
		x := left + float64(i)*(boxWidth+gap)
		c.Use(faint)
		c.Frame(x, y, boxWidth, signatureHeight, 0.6)
		c.put(x+8, y+15, strong, c.word(party[0]))
		c.lines(x+8, y+19, small, c.wrap(party[1], small, boxWidth-16, 2))
		c.centred(x+boxWidth/2, y+103, style{9, false, rule}, c.word("seal"))
		for line, name := range []string{"name", "signature", "date"} {
			baseline := y + signatureHeight - 62 + 25*float64(line)
			c.put(x+8, baseline, small, c.word(name))
			c.Use(faint)
			c.Line(x+48, baseline+2, x+boxWidth-8, baseline+2, 0.4)
		}
	}
}

func (c *certificate) number(count int) string {
	return c.opts.Say(message.New("lint.number", "count", count))
}
