package plan

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// clue is what a name says about a device. A greater clue says more, and overrules a lesser one.
type clue uint8

const (
	clueNone clue = iota
	clueMaybeHost
	clueMaybeSwitch
	clueHost
	clueSwitch
	clueLeaf
	clueSpine
	clueCore
)

// nameClue reads the words of a device's name. The last word that says something counts, as in
// "dc1-leaf1-server2" and "gpu-leaf01", but a vague word never overrules a plain one.
func nameClue(name string) clue {
	found := clueNone
	for word := range wordsOf(strings.ToLower(name)) {
		c := wordClue(word)
		vaguer := (c == clueMaybeHost || c == clueSwitch) && found > c
		if c == clueSpine && strings.Contains(strings.ToLower(name), "super") {
			c = clueCore
		}
		if c != clueNone && !vaguer {
			found = c
		}
	}
	return found
}

// wordsOf gives the runs of letters in a name. Chinese has no blanks, so "参数面leaf交换机" is parted where the script changes.
func wordsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
			for word != "" {
				isChinese := func(r rune) bool { return unicode.Is(unicode.Han, r) }
				first, _ := utf8.DecodeRuneInString(word)
				end := strings.IndexFunc(word, func(r rune) bool { return isChinese(r) != isChinese(first) })
				if end < 0 {
					end = len(word)
				}
				if !yield(word[:end]) {
					return
				}
				word = word[end:]
			}
		}
	}
}

func wordClue(word string) clue {
	switch word {
	case "tor", "lf":
		return clueLeaf
	case "core", "ibcore":
		return clueCore
	case "sw", "ibsw":
		return clueSwitch
	case "host", "srv", "gpu", "npu", "dgx", "hgx":
		return clueHost
	case "node", "compute", "worker", "cn", "storage", "login", "client", "计算", "存储":
		return clueMaybeHost
	}
	kind := strings.TrimSuffix(word, "交换机")
	switch {
	case strings.HasSuffix(word, "leaf"), strings.HasSuffix(kind, "接入"):
		return clueLeaf
	case strings.HasSuffix(word, "spine"), strings.HasSuffix(kind, "汇聚"):
		return clueSpine
	case strings.HasSuffix(kind, "核心"):
		return clueCore
	case strings.HasSuffix(word, "switch"), strings.HasSuffix(word, "交换机"):
		return clueSwitch
	case strings.HasSuffix(word, "server"), strings.HasSuffix(word, "服务器"):
		return clueHost
	case strings.HasSuffix(word, "节点"), strings.HasSuffix(word, "主机"):
		return clueMaybeHost
	}
	return clueNone
}

// portClue reads the letters that start a port's name. "eth1" and a bare number are used by all kinds of device.
func portClue(port string) clue {
	letters, rest := portLetters(port)
	switch letters {
	case "rail", "mlx", "ibp", "ibs", "hca", "npu", "gpu", "bnxt":
		return clueHost
	case "enp", "ens", "eno", "ib", "nic", "slot", "bmc", "ipmi", "idrac", "ilo":
		return clueMaybeHost
	case "swp":
		return clueSwitch
	case "ethernet", "et", "xe", "ge", "hundredgige", "fourhundredgige", "twohundredgige", "hge", "fhge":
		return clueMaybeSwitch
	case "", "eth", "e":
		if strings.Contains(rest, "/") {
			return clueMaybeSwitch
		}
	}
	return clueNone
}

func portLetters(port string) (letters, rest string) {
	end := strings.IndexFunc(port, func(r rune) bool { return !unicode.IsLetter(r) })
	if end < 0 {
		end = len(port)
	}
	return strings.ToLower(port[:end]), port[end:]
}
