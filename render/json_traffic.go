package render

import "github.com/railcheck/railcheck/verify/report"

// jsonTraffic writes the report's key "traffic".
func jsonTraffic(out *jsonStream, r *report.Report, opts Options) {
	traffic := r.Traffic
	out.raw(",\n" + `"traffic":{"coverage":`)
	out.value(struct {
		report.TrafficCoverage
		Message string `json:"message"`
	}{traffic.Coverage, traffic.Coverage.Text.In(opts.Lang)})
	jsonList(out, "paths", traffic.Paths, func(p *report.PathSummary) any {
		return struct {
			*report.PathSummary
			Title string `json:"title"`
		}{p, p.Title.In(opts.Lang)}
	})
	jsonList(out, "untested", traffic.Untested, func(index *int) any {
		return struct {
			A report.Endpoint `json:"a"`
			Z report.Endpoint `json:"z"`
		}{r.Cables[*index].A.Endpoint, r.Cables[*index].Z.Endpoint}
	})
	jsonList(out, "tests", traffic.Tests, asIs)
	out.raw("}")
}
