package local

import (
	"strconv"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/parse/lldp"
)

// frame is an LLDP frame from leaf01, with a port's name and a time to live.
func frame(port string, seconds byte) []byte {
	tlv := func(kind byte, value string) string { return string([]byte{kind << 1, byte(len(value))}) + value }
	const source, etherType = "\x02\x00\x00\x00\x00\x07", "\x88\xcc"
	tlvs := tlv(1, "\x04\x02\x00\x00\x00\x00\x01") + tlv(2, "\x05"+port) + tlv(3, string([]byte{0, seconds})) + tlv(5, "leaf01")
	return []byte(lldp.NearestBridge + source + etherType + tlvs)
}

func TestASenderCountsOnceUntilItLeaves(t *testing.T) {
	h := heard{}
	h.add("eth0", frame("swp7", 120))
	h.add("eth0", frame("swp7", 120))
	if len(h["eth0"]) != 1 {
		t.Errorf("two frames of one sender gave %v", h)
	}
	h.add("eth0", frame("swp7", 0))
	if len(h["eth0"]) != 0 {
		t.Errorf("a sender that left is in %v", h)
	}
	for i := range 1000 {
		h.add("eth0", frame(strconv.Itoa(i), 120))
	}
	if len(h["eth0"]) != mostNeighbors {
		t.Errorf("a flood left %d neighbours", len(h["eth0"]))
	}
}
