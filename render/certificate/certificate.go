// Package certificate writes the pages that the parties of an acceptance sign. They sum up, so their number does not grow
// with the hall. The workbook is the annex that lists everything.
package certificate

import (
	"io"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/pdf"
	"github.com/railcheck/railcheck/verify/report"
)

// certificate is a document being written.
type certificate struct {
	*pdf.Document
	report *report.Report
	opts   render.Options
	// evidence is the SHA-256 of evidence.zip.
	evidence   string
	topologies []*topology

	// y is how far down the page is filled.
	y           float64
	page, pages int
	err         error
}

// Write writes the certificate of an acceptance as a PDF, whatever its verdict. Evidence is the SHA-256 of the evidence.zip
// that the report follows from. Where no font has Chinese it writes English, and a letter that no font has becomes a box.
func Write(w io.Writer, r *report.Report, evidence string, opts render.Options) error {
	if lacking(message.New("certificate.word-title").In(opts.Lang)) != "" {
		opts.Lang = message.English
	}
	topologies := topologiesOf(r)
	pages := 0
	// Each page states how many there are, so a first pass counts them.
	for _, out := range []io.Writer{io.Discard, w} {
		c := &certificate{
			Document: pdf.New(out, pageWidth, pageHeight, nil), report: r, opts: opts,
			evidence: evidence, topologies: topologies, pages: pages,
		}
		for _, part := range []func(){c.signOff, c.topology, c.requirements, c.plots, c.record} {
			c.startPage()
			part()
			c.endPage()
		}
		if c.err != nil {
			return c.err
		}
		if err := c.Close(c.name()); err != nil {
			return err
		}
		pages = c.page
	}
	return nil
}

// FontWarning says what a certificate of this plan would lose for lack of a font. It is zero if nothing. The plan may be nil.
func FontWarning(p *plan.Plan, opts render.Options) plan.Text {
	if lacking(message.New("certificate.word-title").In(opts.Lang)) != "" {
		return message.New("certificate.no-chinese")
	}
	cover := opts.Cover
	texts := []string{cover.Project, cover.Site, cover.Customer, cover.Contractor, cover.Supervisor, cover.Notes}
	if p != nil {
		for i := range p.Devices {
			texts = append(texts, p.Devices[i].Name)
		}
		for _, network := range p.Design().Networks() {
			texts = append(texts, network.Name)
		}
	}
	if letter := lacking(texts...); letter != "" {
		return message.New("certificate.no-letter", "letter", letter)
	}
	return plan.Text{}
}

// lacking gives the first letter of some texts that no font has, or "".
func lacking(texts ...string) string {
	return pdf.New(io.Discard, pageWidth, pageHeight, nil).Lacks(textfile.Printable(strings.Join(texts, " ")))
}

// name calls the document a certificate only if the hall passed.
func (c *certificate) name() string {
	if c.report.Verdict == report.Pass {
		return c.word("title")
	}
	return c.word("title-not-accepted")
}

func (c *certificate) word(name string) string {
	return c.opts.Say(message.New("certificate.word-" + name))
}

func (c *certificate) verdictWord(v report.Verdict) string {
	return c.opts.Say(message.New("report.verdict-" + string(v)))
}
