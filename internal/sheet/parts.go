package sheet

import (
	"archive/zip"
	"encoding/xml"
	"io"
	"path"
	"strings"
)

// partName is a file's name as the workbook's other parts write it. Some programs put backslashes into the archive.
func partName(file *zip.File) string { return strings.ReplaceAll(file.Name, `\`, "/") }

func baseName(file *zip.File) string { return path.Base(strings.ToLower(partName(file))) }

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
