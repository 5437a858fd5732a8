package heading

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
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
	SecretUse     // holds passwords, and is the one use whose values are not kept
)

var useWords = map[Use][]string{
	StatusUse: strings.Fields("status state cablestatus linkstatus installstatus action change changetype " +
		"状态 狀態 线缆状态 链路状态 连接状态 施工状态 布线状态 变更 变更类型 操作"),
	RemarkUse: strings.Fields("note notes remark remarks comment comments memo description 备注 備註 说明 备注说明 变更说明 注释 描述"),
	CancelUse: strings.Fields("cancelled canceled cancel void deleted 取消 是否取消 作废 是否作废 已取消"),
	ModuleUse: strings.Fields("transceiver transceivers transceivertype transceivermodel transceiverpn optic optics optictype " +
		"opticstype opticpn opticalmodule moduletype modulemodel modulepn 光模块 光模块型号 光模块类型 光模块规格 模块 模块型号 模块类型 光模組"),
}

// secretTitle takes "pass" and "login" only as the last word, because of titles such as "Pass/Fail" and "Login node".
var secretTitle = regexp.MustCompile(`(?i)pass[ _-]?(?:word|wd|phrase|code)|pwd|secret|token|community|credential|` +
	`(?:api|ssh|auth|priv|private|access)[ _-]?key|(?:^|[^a-z])(?:pass|pw|psk|creds|logins?)[^a-z]*$|` +
	`密码|密碼|口令|密钥|秘钥|金鑰|令牌|凭据|凭证|团体[字名]|共同体名`)

// noSecret finds the same words in their harmless sense, as in "Light test pass" and "BGP community".
var noSecret = regexp.MustCompile(`(?i)(?:test|check|inspection|fail|\bq[ac])[ _/-]*pass$|bgp[ _-]*community`)

func isSecret(title string) bool {
	return secretTitle.MatchString(noSecret.ReplaceAllString(width.Fold.String(title), ""))
}

// IsSecret reports whether a title is that of a column of passwords. A document repeats its titles for every link.
func (r *Reader) IsSecret(title string) bool {
	secret, ok := r.secret[title]
	if !ok {
		if r.secret == nil || len(r.secret) > mostRemembered {
			r.secret = map[string]bool{}
		}
		secret = isSecret(title)
		r.secret[title] = secret
	}
	return secret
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
