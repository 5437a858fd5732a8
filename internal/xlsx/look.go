package xlsx

import (
	"cmp"

	"github.com/xuri/excelize/v2"
)

// Look is how a cell is drawn.
type Look uint8

// The looks. The colours of Good, Bad and Caution differ in lightness too, for print and for colour-blind readers.
const (
	Plain Look = iota
	Good
	Bad
	Caution
	Faint
	Amount // a number with thousands separators
	Centred
	Key // the name of the value beside it
	Bare
	Digest // a checksum
	Title
	Section
	BannerGood
	BannerBad
	BannerCaution
	BannerPlain
	Header
	AmountHeader
	CentredHeader
	Ruler // the number of a rack unit
	// Each of these is followed by the three further looks that Block picks from.
	HostBlock
	SwitchBlock = HostBlock + 4
	BadBlock    = SwitchBlock + 4
	lookCount   = BadBlock + 4
)

// What Block adds to a look for the cells at the top and the bottom of a box.
const topEdge, bottomEdge = 1, 2

// Block is the look of one cell of a box that is several rows tall. A box needs no merging, which is slow to open.
func Block(block Look, top, bottom bool) Look {
	if top {
		block += topEdge
	}
	if bottom {
		block += bottomEdge
	}
	return block
}

const (
	navy, white, ink, grey     = "1F3864", "FFFFFF", "1A1A1A", "666666"
	green, red, amber, neutral = "DDF0E3", "F4B6AE", "FFE9A8", "EEF1F6"
	rule                       = "C9CED6"
)

type appearance struct {
	fill, colour, align string
	size                float64
	indent              int
	bold, noRules       bool
}

func (l Look) appearance() appearance {
	if l.isBlock() {
		fills := []string{"DCE8F7", "D9D9D9", red} // of a host, a switch and a device with faults
		return appearance{fill: fills[(l-HostBlock)/4], align: "center", size: 9, bold: l >= BadBlock}
	}
	return map[Look]appearance{
		Good:          {fill: green, colour: "14532D"},
		Bad:           {fill: red, colour: "6B0F0F", bold: true},
		Caution:       {fill: amber, colour: "5C4400"},
		Faint:         {colour: grey},
		Amount:        {align: "right", indent: 1},
		Centred:       {align: "center"},
		Key:           {fill: neutral, bold: true},
		Bare:          {noRules: true},
		Digest:        {colour: grey, size: 8},
		Title:         {colour: navy, size: 18, bold: true, noRules: true},
		Section:       {fill: navy, colour: white, size: 11, bold: true},
		BannerGood:    {fill: green, colour: "14532D", size: 16, bold: true, align: "center"},
		BannerBad:     {fill: red, colour: "6B0F0F", size: 16, bold: true, align: "center"},
		BannerCaution: {fill: amber, colour: "5C4400", size: 16, bold: true, align: "center"},
		BannerPlain:   {fill: neutral, colour: navy, size: 16, bold: true, align: "center"},
		Header:        {fill: navy, colour: white, bold: true},
		AmountHeader:  {fill: navy, colour: white, bold: true, align: "right", indent: 1},
		CentredHeader: {fill: navy, colour: white, bold: true, align: "center"},
		Ruler:         {fill: neutral, colour: grey, size: 8, align: "center"},
	}[l]
}

// density is how many letters of the look fit the room of one of the usual size.
func (l Look) density() float64 {
	if l == Digest {
		return 1.25
	}
	return 1
}

// Style is the look as excelize takes it, for a cell of text or for a number.
func (l Look) Style(font string, number bool) *excelize.Style {
	const thousands, text = 3, 49 // built-in number formats
	a := l.appearance()
	style := &excelize.Style{
		Font: &excelize.Font{Family: font, Size: cmp.Or(a.size, 10), Bold: a.bold, Color: cmp.Or(a.colour, ink)},
		Alignment: &excelize.Alignment{
			Horizontal: cmp.Or(a.align, "left"), Vertical: "center", Indent: a.indent,
			WrapText: !l.isBlock(), ShrinkToFit: l.isBlock(),
		},
	}
	if a.align == "" && !a.noRules {
		style.Alignment.Indent = 1
	}
	if a.fill != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{a.fill}}
	}
	// The text format keeps what is typed into a cell later from becoming a date.
	if !number {
		style.NumFmt = text
	} else if l == Amount {
		style.NumFmt = thousands
	}
	sides, colour := []string{"top", "bottom", "left", "right"}, rule
	if l.isBlock() {
		sides, colour = l.blockSides(), grey
	} else if a.noRules {
		sides = nil
	}
	for _, side := range sides {
		style.Border = append(style.Border, excelize.Border{Type: side, Color: colour, Style: 1})
	}
	return style
}

func (l Look) isBlock() bool { return l >= HostBlock }

// blockSides lists the sides of a box's cell that are the box's outline.
func (l Look) blockSides() []string {
	var sides []string
	edges := (l - HostBlock) % 4
	if edges&topEdge != 0 {
		sides = append(sides, "top")
	}
	if edges&bottomEdge != 0 {
		sides = append(sides, "bottom")
	}
	return append(sides, "left", "right")
}

// styleTable holds the id of each look, for text and for numbers.
type styleTable [lookCount][2]int

func newStyleTable(f *excelize.File, font string) (*styleTable, error) {
	var table styleTable
	for look := range lookCount {
		for i, number := range []bool{false, true} {
			id, err := f.NewStyle(look.Style(font, number))
			if err != nil {
				return nil, err
			}
			table[look][i] = id
		}
	}
	return &table, nil
}
