package sheet

import (
	"iter"
	"slices"
)

// UnderHeader reads a text that holds one table. Its header is the first row that isHeader accepts, under whichever
// separator, so a title, a note or Excel's "sep=;" may stand above it. The rows are those below it that are not blank.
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
		for row, err := range all {
			if err == nil && (row.Number <= header.Number || row.Blank()) {
				continue
			}
			if !yield(row, err) {
				return
			}
		}
	}, true
}
