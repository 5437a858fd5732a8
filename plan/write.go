package plan

import (
	"bufio"
	"io"

	"github.com/railcheck/railcheck/internal/message"
)

// Write writes the plan as "csv", "xlsx", "yaml", "json" or "dot". Load reads every device and link back
// from the first four. DOT leaves out unknown columns and the devices that have no link.
func (p *Plan) Write(w io.Writer, format string) error {
	out := bufio.NewWriterSize(w, 1<<16)
	var err error
	switch format {
	case "csv":
		err = p.writeCSV(out)
	case "xlsx":
		err = p.writeXLSX(out)
	case "yaml", "yml":
		p.writeYAML(out)
	case "json":
		p.writeJSON(out)
	case "dot", "gv":
		p.writeDOT(out)
	default:
		err = message.Error("plan.unknown-format", "format", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
