package grid

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a merged range. Rows count from 1 and columns from 0.
type merge struct {
	top, bottom, left, right int
	value                    string
}

// sheetParts finds the file in the archive that holds each sheet.
func sheetParts(archive *zip.Reader) (map[string]string, error) {
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decodePart(archive, "xl/workbook.xml", &book); err != nil {
		return nil, err
	}
	if err := decodePart(archive, "xl/_rels/workbook.xml.rels", &links); err != nil {
		return nil, err
	}
	targets, parts := map[string]string{}, map[string]string{}
	for _, link := range links.Links {
		target, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		targets[link.ID] = target
	}
	for _, sheet := range book.Sheets {
		parts[sheet.Name] = targets[sheet.ID]
	}
	return parts, nil
}

func decodePart(archive *zip.Reader, name string, into any) error {
	part, err := archive.Open(name)
	if err != nil {
		return err
	}
	defer part.Close() //nolint:errcheck // it was only read
	return xml.NewDecoder(io.LimitReader(part, 16<<20)).Decode(into)
}

// mergedRanges scans a sheet for its merged ranges. They come after the rows, and excelize gives them
// only by loading the whole sheet.
func mergedRanges(archive *zip.Reader, name string) ([]merge, error) {
	part, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer part.Close() //nolint:errcheck // it was only read
	const marker, longestRef = "mergeCell ref=", 32
	scanner := bufio.NewScanner(part)
	scanner.Buffer(make([]byte, 1<<16), 1<<20)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		at := bytes.Index(data, []byte(marker))
		if at < 0 {
			return max(0, len(data)-len(marker)), nil, nil
		}
		ref := data[at+len(marker):]
		if len(ref) < longestRef && !atEOF {
			return at, nil, nil
		}
		return at + len(marker), ref[:min(len(ref), longestRef)], nil
	})
	var merges []merge
	for scanner.Scan() && len(merges) < 4*excelize.TotalRows {
		corners := strings.FieldsFunc(scanner.Text(), func(r rune) bool { return r == '"' || r == '\'' || r == ':' })
		if len(corners) < 2 {
			continue
		}
		left, top, firstErr := excelize.CellNameToCoordinates(corners[0])
		right, bottom, lastErr := excelize.CellNameToCoordinates(corners[1])
		if firstErr == nil && lastErr == nil {
			merges = append(merges, merge{top: top, bottom: bottom, left: left - 1, right: min(right, maxColumns) - 1})
		}
	}
	return merges, scanner.Err()
}
