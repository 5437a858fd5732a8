package workbook

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
)

// hiddenMerges holds each worksheet's list of merged ranges, as XML, by the name of its part.
//
// excelize searches that list for every cell that it writes. In a sheet that merges the rows of each device,
// the time would grow with the square of the cables.
type hiddenMerges map[string][]byte

var mergedRange = regexp.MustCompile(`<mergeCell ref="[A-Z]+\d+:([A-Z]+)\d+"`)

// hideMerges leaves each worksheet only the range that reaches furthest right, which tells where its free columns start.
// It must be called before any worksheet is read.
func hideMerges(book *excelize.File) hiddenMerges {
	hidden := hiddenMerges{}
	for key, value := range book.Pkg.Range {
		name, _ := key.(string)
		content, _ := value.([]byte)
		if !strings.HasPrefix(name, "xl/worksheets/") {
			continue
		}
		before, list, after := cutMerges(content)
		ranges := mergedRange.FindAllSubmatch(list, -1)
		if len(ranges) < 2 || len(ranges) != bytes.Count(list, []byte("<mergeCell ")) {
			continue
		}
		furthest := slices.MaxFunc(ranges, func(a, b [][]byte) int { return columnNumber(a[1]) - columnNumber(b[1]) })
		hidden[name] = bytes.Clone(list)
		book.Pkg.Store(name, slices.Concat(before, []byte("<mergeCells>"), furthest[0], []byte("/></mergeCells>"), after))
	}
	return hidden
}

func columnNumber(letters []byte) int {
	number, _ := excelize.ColumnNameToNumber(string(letters)) // what is no column counts as the least
	return number
}

// cutMerges cuts a worksheet around its list of merged ranges. The list is empty if there is none.
func cutMerges(sheet []byte) (before, list, after []byte) {
	const endTag = "</mergeCells>"
	start, end := bytes.LastIndex(sheet, []byte("<mergeCells")), bytes.LastIndex(sheet, []byte(endTag))
	if start < 0 || end < start {
		return sheet, nil, nil
	}
	end += len(endTag)
	return sheet[:start], sheet[start:end], sheet[end:]
}

// write writes the workbook with all its merged ranges.
func (h hiddenMerges) write(w io.Writer, book *excelize.File) error {
	written, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	for _, part := range parts.File {
		if err := h.copyPart(out, part); err != nil {
			return err
		}
	}
	return out.Close()
}

func (h hiddenMerges) copyPart(out *zip.Writer, part *zip.File) error {
	if h[part.Name] == nil {
		return out.Copy(part)
	}
	in, err := part.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	sheet, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	w, err := out.Create(part.Name)
	if err != nil {
		return err
	}
	before, _, after := cutMerges(sheet)
	_, err = w.Write(slices.Concat(before, h[part.Name], after))
	return err
}
