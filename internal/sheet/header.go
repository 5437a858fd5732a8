package sheet

import (
	"iter"
	"slices"
)

// UnderHeader reads a text that holds one table. Its header is the first row that isHeader accepts, under whichever
// separator, so a title, a note or Excel's "sep=;" may stand above it. The rows are those below it that are not blank,
// with their ditto marks resolved and their letters narrowed. One that was pasted with another separator is split.
// A repeated header is left out.
func UnderHeader(data []byte, isHeader func(Row) bool) (header Row, rows iter.Seq2[Row, error], found bool) {
	all := Text(data, isHeader).Rows
	for row, err := range all {
		if err != nil {
			break
		}
		if isHeader(row) {
			header, found = row, true
			header.Cells = slices.Clone(row.Cells)
			break
		}
	}
	if !found {
		return Row{}, nil, false
	}
	return header, func(yield func(Row, error) bool) {
		var dittos Dittos
		fewest := len(header.Cells)
		for row, err := range all {
			if err != nil {
				yield(row, err)
				return
			}
			row = row.SplitPasted(header)
			for i, cell := range row.Cells {
				row.Cells[i] = Narrow(cell)
			}
			if row.Number <= header.Number || row.Blank() || slices.Equal(row.Cells, header.Cells) {
				continue
			}
			dittos.Resolve(row)
			row.CutShort = row.Unfinished && (len(row.Cells) < fewest || row.BadQuote)
			if _, isNote := row.SoleText(); !isNote {
				fewest = min(fewest, len(row.Cells))
			}
			if !yield(row, nil) {
				return
			}
		}
	}, true
}
