package plan

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// LoadOptions are the options of Load. The zero value suits any file that can be recognised.
type LoadOptions struct {
	// Columns names the columns of a sheet that cannot be recognised, as in "a_device=From,a_port=Slot+Port".
	Columns string
}

// Load reads a plan from a CSV file with railcheck's own columns.
func Load(path string, _ LoadOptions) (*Plan, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, message.Error("plan.at", "place", path, "cause", err)
	}
	rows := csv.NewReader(bytes.NewReader(textfile.Decode(data)))
	header, _ := rows.Read()
	p, known := &Plan{Files: []string{path}}, map[string]int{}
	at := map[string]int{}
	for i, name := range slices.Backward(header) {
		at[name] = i + 1
	}
	links, ends, devices := linkFields(), endFields(), deviceFields()
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, message.Error("plan.at", "place", path, "cause", err)
		}
		cell := func(name string) string {
			if at[name] == 0 {
				return ""
			}
			return textfile.UnguardCell(row[at[name]-1])
		}
		line, _ := rows.FieldPos(0)
		link := Link{Source: Source{File: path, Row: line}}
		setAll(links, &link, "", cell)
		for side, prefix := range []string{"a_", "z_"} {
			end := link.end(side)
			end.Device, end.Port = cell(prefix+"device"), cell(prefix+"port")
			setAll(ends, end, prefix, cell)
			if _, ok := known[end.Device]; !ok && end.Device != "" {
				known[end.Device] = len(p.Devices)
				p.Devices = append(p.Devices, Device{Name: end.Device})
				setAll(devices, &p.Devices[len(p.Devices)-1], prefix, cell)
			}
		}
		if link.A.Device != "" && link.Z.Device != "" {
			p.Links = append(p.Links, link)
		}
	}
	if len(p.Links) == 0 {
		return nil, message.Error("plan.at", "place", path, "cause", message.New("plan.no-cables"))
	}
	return p, nil
}

func setAll[T any](fields []field[T], target *T, prefix string, cell func(string) string) {
	for _, f := range fields {
		if text := cell(prefix + f.name); text != "" {
			f.set(target, text)
		}
	}
}
