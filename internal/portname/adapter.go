package portname

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var rdmaDevice = regexp.MustCompile(`^((mlx[45]|hns|ionic|erdma|hfi1)_(bond_)?\d+|(bnxt_re|irdma)\d+|roce[psoP]\w+)$`)

// IsRDMADevice reports whether only an RDMA device can have this name. A name such as ibp24s0 may be an IPoIB interface's alone.
func IsRDMADevice(name string) bool { return rdmaDevice.MatchString(name) }

// IsMatrixLabel reports whether a NIC's name is only its column in a GPU matrix.
// Without its legend, a matrix says NIC0, NIC1 and so on.
func IsMatrixLabel(name string) bool { return strings.HasPrefix(name, "NIC") }

// IsFreeText reports whether a neighbour's port id has punctuation that people write and port names lack, as "to_gpu1_eth0" has.
func IsFreeText(id string) bool {
	if !strings.ContainsAny(Numbers(id), "_,>()[]") {
		return false
	}
	return !strings.HasPrefix(id, "mlx") && !IsRDMADevice(id)
}

// FirstLegs lists the names that the first leg of a cage has on one platform or another.
func FirstLegs(cage string) []string {
	return []string{cage + "s0", cage + "s1", cage + "/1", cage + ":0", cage + ":1", cage + "a"}
}

var bmcWords = []string{"bmc", "ibmc", "ipmi", "idrac", "ilo", "xcc"}

// NamesBMC reports whether a device's name has a word for a BMC in it, as "gpu01-idrac" has and "pilot01" has not.
func NamesBMC(device string) bool {
	words := strings.FieldsFunc(strings.ToLower(device), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(bmcWords, word) })
}
