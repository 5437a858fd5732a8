package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/message"
)

// The limits on a workbook's XML. A few kilobytes of archive can unpack to hours of decoding, so each part
// is first skimmed, which is some thirty times as fast.
const (
	maxTags       = 2_000_000
	maxStringTags = 10_000_000
	maxSheetTags  = 100_000_000
	maxRowTags    = 100_000
	maxRunBytes   = 4 << 20
	maxDepth      = 64
)

// wholeParts are those that excelize decodes whole, where an element costs far more than its text.
var wholeParts = []string{"[content_types].xml", "workbook.xml", "styles.xml", "theme1.xml", "calcchain.xml"}

// skim calls each for every tag of a part that opens or closes an element. It gives the name without
// its namespace, and what follows the name up to the next tag.
func skim(part io.Reader, partName string, each func(name, rest []byte, closes bool) error) error {
	in, depth := bufio.NewReaderSize(part, maxRunBytes), 0
	for first := true; ; first = false {
		tag, err := in.ReadSlice('<')
		if errors.Is(err, bufio.ErrBufferFull) {
			return message.Error("spreadsheet.long-xml-text", "part", partName, "limit", maxRunBytes>>20)
		} else if err != nil && !errors.Is(err, io.EOF) {
			return damaged(err)
		}
		if !first && len(tag) > 0 && tag[0] != '?' && tag[0] != '!' {
			closes := tag[0] == '/'
			if closes {
				tag, depth = tag[1:], depth-1
			} else if !bytes.Contains(tag, []byte("/>")) {
				depth++
			}
			if depth > maxDepth {
				return message.Error("spreadsheet.deep-xml", "part", partName, "limit", maxDepth)
			}
			start, end := 0, 0
			for ; end < len(tag) && tag[end] > ' ' && tag[end] != '>' && tag[end] != '/'; end++ {
				if tag[end] == ':' {
					start = end + 1
				}
			}
			if err := each(tag[start:end], tag[end:], closes); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

func tooManyTags(part string, limit int) error {
	return message.Error("spreadsheet.too-many-tags", "part", part, "limit", limit)
}

// checkWholeParts bounds the parts other than sheets. Excel itself allows 65,490 cell formats.
func checkWholeParts(archive *zip.Reader) error {
	for _, file := range archive.File {
		limit := maxTags
		switch base := path.Base(strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))); {
		case file.UncompressedSize64 <= maxTags:
			continue
		case base == "sharedstrings.xml":
			limit = maxStringTags
		case !slices.Contains(wholeParts, base) && path.Ext(base) != ".rels":
			continue
		}
		part, err := file.Open()
		if err != nil {
			return damaged(err)
		}
		tags := 0
		err = skim(part, file.Name, func(_, _ []byte, _ bool) error {
			if tags++; tags > limit {
				return tooManyTags(file.Name, limit)
			}
			return nil
		})
		if _ = part.Close(); err != nil { // it was only read
			return err
		}
	}
	return nil
}

// survey is what a skim of a sheet tells.
type survey struct {
	// merges come after the rows, and excelize gives them only by loading the whole sheet.
	merges []merge
	// lastRow shows up a sheet whose XML breaks part of the way down, where excelize stops without a word.
	lastRow int
}

func surveySheet(archive *zip.Reader, partName string) (survey, error) {
	var s survey
	part, err := archive.Open(partName)
	if err != nil {
		return s, damaged(err)
	}
	defer part.Close() //nolint:errcheck // it was only read
	var tags, rows, rowTags, otherTags int
	inRow, inData := false, false
	err = skim(part, partName, func(name, rest []byte, closes bool) error {
		switch string(name) {
		case "row":
			if inRow, rowTags = !closes && !bytes.Contains(rest, []byte("/>")), 0; !closes {
				rows, s.lastRow = rows+1, rowNumber(rest, s.lastRow+1)
			}
		case "sheetData":
			inData = !closes && !bytes.Contains(rest, []byte("/>"))
		case "mergeCell":
			if m, ok := parseMerge(attribute(rest, "ref=")); ok {
				s.merges = append(s.merges, m)
			}
			otherTags++
		default:
			if inRow {
				rowTags++
			} else {
				otherTags++
			}
		}
		switch tags++; {
		case rows > excelize.TotalRows:
			return message.Error("spreadsheet.too-many-rows", "limit", excelize.TotalRows)
		case rowTags > maxRowTags:
			return message.Error("spreadsheet.too-many-row-tags", "row", s.lastRow, "limit", maxRowTags)
		case otherTags > maxTags:
			return tooManyTags(partName, maxTags)
		case tags > maxSheetTags:
			return tooManyTags(partName, maxSheetTags)
		}
		return nil
	})
	if err == nil && inData {
		err = brokenAt(s.lastRow)
	}
	return s, err
}

func brokenAt(row int) error { return damaged(message.Error("spreadsheet.broken-xml", "row", row)) }

// attribute finds the value after a key such as "r=".
func attribute(tag []byte, key string) []byte {
	_, value, found := bytes.Cut(tag, []byte(" "+key))
	if !found || len(value) == 0 {
		return nil
	}
	value, _, _ = bytes.Cut(value[1:], value[:1])
	return value
}

// rowNumber reads a row's number, which a sheet may leave out.
func rowNumber(tag []byte, next int) int {
	if n, err := strconv.Atoi(string(attribute(tag, "r="))); err == nil {
		return n
	}
	return next
}

func parseMerge(ref []byte) (merge, bool) {
	first, last, _ := strings.Cut(string(ref), ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(last)
	return merge{top: top, bottom: bottom, left: left - 1, right: min(right, maxColumns) - 1}, firstErr == nil && lastErr == nil
}

// merge is a merged range. Rows count from 1 and columns from 0.
type merge struct {
	top, bottom, left, right int
	value                    string
}
