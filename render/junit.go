package render

import (
	"encoding/xml"
	"io"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/verify/report"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	Failure *junitRemark `xml:"failure"`
	Skipped *junitRemark `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitRemark struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
}

// JUnit writes the report as JUnit XML for a CI system. Each finding is a case, which fails if it is an
// error that is not waived. Each device's cables are one case, since CI systems refuse a file with a case
// for each cable of a large fabric. What was not seen is skipped, never passed.
func JUnit(w io.Writer, r *report.Report, opts Options) error {
	document := struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}{Name: "railcheck", Suites: []junitSuite{
		{Name: "findings", Cases: findingCases(r, opts)},
		{Name: "cables", Cases: cableCases(r, opts)},
		{Name: "coverage", Cases: coverageCases(r, opts)},
	}}
	for i := range document.Suites {
		suite := &document.Suites[i]
		for j := range suite.Cases {
			suite.Cases[j].Class = "railcheck." + suite.Name
			suite.count(suite.Cases[j])
			document.count(suite.Cases[j])
		}
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	if c.Failure != nil {
		n.Failures++
	} else if c.Skipped != nil {
		n.Skipped++
	}
}

func findingCases(r *report.Report, opts Options) []junitCase {
	var cases []junitCase
	for _, finding := range r.Findings {
		c := junitCase{Name: textfile.Printable(finding.ID)}
		remark := &junitRemark{Message: opts.Say(finding.Message), Type: finding.Kind}
		if finding.Severity == report.Error && !finding.Waived {
			c.Failure = remark
		} else {
			c.Output = string(finding.Severity) + ": " + remark.Message
		}
		cases = append(cases, c)
	}
	return cases
}

// cableCases skips a device with a cable that is not right: the finding that covers the cable is the one failure.
func cableCases(r *report.Report, opts Options) []junitCase {
	var order []string
	notRight := map[string][]string{}
	for i := range r.Cables {
		cable := &r.Cables[i]
		for _, end := range []report.CableEnd{cable.A, cable.Z} {
			ports, known := notRight[end.Device]
			if !known {
				order = append(order, end.Device)
			}
			if cable.Status != report.OK && cable.Status != report.Unplanned {
				ports = append(ports, end.Port+" ("+string(cable.Status)+")")
			}
			notRight[end.Device] = ports
		}
	}
	cases := make([]junitCase, len(order))
	for i, device := range order {
		cases[i].Name = textfile.Printable(device)
		if ports := notRight[device]; len(ports) > 0 {
			text := message.New("junit.not-right", "ports", strings.Join(ports, ", "))
			cases[i].Skipped = &junitRemark{Message: opts.Say(text)}
		}
	}
	return cases
}

func coverageCases(r *report.Report, opts Options) []junitCase {
	var cases []junitCase
	for _, coverage := range r.Coverage {
		c := junitCase{Name: coverage.Check}
		if coverage.Checked < coverage.Of {
			text := message.New("junit.coverage", "checked", coverage.Checked, "of", coverage.Of)
			c.Skipped = &junitRemark{Message: opts.Say(text)}
		}
		cases = append(cases, c)
	}
	return cases
}
