package heading

import (
	"slices"
	"strings"
)

// Use is what a column is read for although the plan has no field for it. Its values are kept under its title.
type Use int

// The uses.
const (
	NoUse     Use = iota
	StatusUse     // may say that the row is cancelled
	RemarkUse     // likewise, in free text
	CancelUse     // has a tick in the rows that are cancelled
	ModuleUse     // names a transceiver
)

var useWords = map[Use][]string{
	StatusUse: strings.Fields("status state cablestatus linkstatus installstatus action change changetype " +
		"状态 狀態 线缆状态 链路状态 连接状态 施工状态 布线状态 变更 变更类型 操作"),
	RemarkUse: strings.Fields("note notes remark remarks comment comments memo description 备注 備註 说明 备注说明 变更说明 注释 描述"),
	CancelUse: strings.Fields("cancelled canceled cancel void deleted 取消 是否取消 作废 是否作废 已取消"),
	ModuleUse: strings.Fields("transceiver transceivers transceivertype transceivermodel transceiverpn optic optics optictype " +
		"opticstype opticpn opticalmodule moduletype modulemodel modulepn 光模块 光模块型号 光模块类型 光模块规格 模块 模块型号 模块类型 光模組"),
}

// UseOf reads a title. The side is that of a transceiver, and None for one that both ends have.
func UseOf(title string) (Use, Side) {
	if len(title) > longestTitle {
		return NoUse, None
	}
	// The second of two columns with one title is kept as "title 2".
	title, isSecond := strings.CutSuffix(title, " 2")
	unstated := None
	if isSecond {
		unstated = Z
	}
	for _, piece := range append([]string{title}, strings.FieldsFunc(title, isTitleBreak)...) {
		name := squash(piece)
		for use, names := range useWords {
			if slices.Contains(names, name) {
				return use, unstated
			}
		}
		for side, rest := range words().besideSide(name) {
			if slices.Contains(useWords[ModuleUse], rest) {
				return ModuleUse, side
			}
		}
	}
	return NoUse, None
}

// ModuleSide is like UseOf for a transceiver's column. It is quick for other titles, since it is asked of every link.
func ModuleSide(title string) (side Side, ok bool) {
	lower := strings.ToLower(title)
	hasWord := func(word string) bool { return strings.Contains(lower, word) }
	if !slices.ContainsFunc([]string{"transceiver", "optic", "module", "模"}, hasWord) {
		return None, false
	}
	use, side := UseOf(title)
	return side, use == ModuleUse
}

func isTitleBreak(r rune) bool { return strings.ContainsRune("\n()（）[]/", r) }
