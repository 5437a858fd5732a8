package sheet

import (
	"archive/zip"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/message"
)

// The limits on a workbook's XML. A few kilobytes of archive can unpack to hours of decoding, so each part
// is skimmed first.
const (
	maxTags       = 2_000_000
	maxStringTags = 20_000_000
	maxSheetTags  = 400_000_000
	maxRowTags    = 100_000
	maxRunBytes   = 4 << 20
	maxDepth      = 64
)

// wholeParts and the .rels files are what excelize decodes, where an element costs far more than its text.
var wholeParts = []string{"[content_types].xml", "workbook.xml", "styles.xml", "theme1.xml"}

func tooManyTags(part string, limit int) error {
	return message.Error("spreadsheet.too-many-tags", "part", part, "limit", limit)
}

// checkWholeParts bounds the parts other than sheets. Excel itself allows 65,490 cell formats.
func checkWholeParts(archive *zip.Reader) error {
	var held uint64
	for _, file := range archive.File {
		limit := maxTags
		if baseName(file) == "sharedstrings.xml" {
			limit = maxStringTags
		} else if !isWholePart(file) {
			continue
		}
		held += file.UncompressedSize64
		if held > maxHeldBytes {
			return message.Error("spreadsheet.unpacks-too-large", "limit", maxHeldBytes>>20)
		}
		if file.UncompressedSize64 <= maxTags { // too small to pass a limit
			continue
		}
		if err := checkTagCount(file, limit); err != nil {
			return err
		}
	}
	return nil
}

func checkTagCount(file *zip.File, limit int) error {
	tags := 0
	return skimFile(file, func(*tag) error {
		tags++
		if tags > limit {
			return tooManyTags(file.Name, limit)
		}
		return nil
	})
}

// survey is what a skim of a sheet tells.
type survey struct {
	// merges come after the rows, and are needed with them.
	merges []merge
	// A sheet may have a format in every row, long after its last value.
	lastRow, lastFilledRow int

	// rowTags counts the tags in the present row, and otherTags those outside all rows.
	tags, rowTags, otherTags int
	inRow, inData            bool
}

func surveySheet(part *zip.File) (*survey, error) {
	s := &survey{}
	err := skimFile(part, func(t *tag) error {
		s.count(t)
		return s.checkLimits(part.Name)
	})
	if err == nil && s.inData {
		err = brokenAt(s.lastRow)
	}
	return s, err
}

func (s *survey) count(t *tag) {
	s.tags++
	switch string(t.name) {
	case "row":
		s.inRow, s.rowTags = t.opens, 0
		if t.closes {
			return
		}
		s.lastRow = max(s.lastRow+1, wholeNumber(t.attribute("r"))) // a sheet may leave out the numbers of its rows
	case "v", "t":
		s.rowTags++
		s.lastFilledRow = s.lastRow
	case "sheetData":
		s.inData = t.opens
	case "mergeCell":
		s.otherTags++
		if m, ok := parseMerge(string(t.attribute("ref"))); ok {
			s.merges = append(s.merges, m)
		}
	default:
		if s.inRow {
			s.rowTags++
		} else {
			s.otherTags++
		}
	}
}

func (s *survey) checkLimits(partName string) error {
	switch {
	case s.lastRow > excelize.TotalRows:
		return message.Error("spreadsheet.too-many-rows", "limit", excelize.TotalRows)
	case s.rowTags > maxRowTags:
		return message.Error("spreadsheet.too-many-row-tags", "row", s.lastRow, "limit", maxRowTags)
	case s.otherTags > maxTags:
		return tooManyTags(partName, maxTags)
	case s.tags > maxSheetTags:
		return tooManyTags(partName, maxSheetTags)
	}
	return nil
}

func brokenAt(row int) error { return damaged(message.Error("spreadsheet.broken-xml", "row", row)) }
