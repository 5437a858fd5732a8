package portname

import (
	"strconv"
	"strings"
)

// Leg parts a leg of a breakout into its cage, spelled as in name, and its number: swp1s2 is leg 2 of swp1.
// A last number after a slash is a leg on some platforms and a whole port on others, so it counts only
// where platform, which may be empty, says so.
func Leg(name, platform string) (cage string, leg int, ok bool) {
	cage, leg, ok = Parent(name)
	if !ok || name[len(cage)] != '/' {
		return cage, leg, ok
	}
	slashes := strings.Count(name, "/")
	switch platform {
	case "eos":
		ok = true
	case "nxos", "srlinux", "onyx":
		ok = slashes == 2
	default:
		ok = false
	}
	if !ok {
		return "", 0, false
	}
	return cage, leg, true
}

// Parent is like Leg for a port that other evidence shows to be a leg, or that may be one:
// it also takes any last number after a slash.
func Parent(name string) (cage string, leg int, ok bool) {
	end := len(name)
	for end > 0 && isDigit(name[end-1]) {
		end--
	}
	if end < 2 {
		return "", 0, false
	}
	cage, mark := name[:end-1], name[end-1]|0x20 // in lower case; '/' and ':' are unchanged
	if !isDigit(cage[len(cage)-1]) {
		return "", 0, false
	}
	if end == len(name) {
		if mark >= 'a' && mark <= 'h' && hasWord(cage, "etp") {
			return cage, int(mark - 'a'), true
		}
		return "", 0, false
	}
	leg, err := strconv.Atoi(name[end:])
	// The s of enp12s0 is a PCI slot.
	marksLeg := mark == '/' || mark == ':' || mark == 's' && hasWord(cage, "sw")
	if err == nil && marksLeg {
		return cage, leg, true
	}
	return "", 0, false
}

// CertainCage drops a suffix that can only be a leg, as in swp1s0 and et-0/0/1:2.
func CertainCage(port string) string {
	if cage, _, ok := Leg(port, ""); ok {
		return cage
	}
	return port
}

// LikelyCage also drops what is a leg on some platforms and a port on others, as in Ethernet1/2 and rail0p1.
func LikelyCage(port string) string {
	if cage, _, ok := Parent(port); ok {
		return cage
	}
	stem := strings.TrimRight(port, "0123456789")
	n := len(stem)
	if stem == port || n < 2 {
		return port
	}
	if lower(stem[n-1]) == 'p' && isDigit(stem[n-2]) {
		return stem[:n-1]
	}
	return port
}

func hasWord(name, word string) bool {
	return len(name) >= len(word) && strings.EqualFold(name[:len(word)], word)
}
