package lldp

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

func tlv(kind int, value string) string {
	return string([]byte{byte(kind<<1 | len(value)>>8), byte(len(value))}) + value
}

func frame(tlvs ...string) []byte {
	return []byte(NearestBridge + "\x02\x00\x00\x00\x00\x07\x88\xcc" + strings.Join(tlvs, ""))
}

var (
	chassis = tlv(tlvChassis, "\x04\x02\x00\x00\x00\x00\x01")
	swp7    = tlv(tlvPort, "\x05swp7")
	ttl     = tlv(tlvTTL, "\x00\x78")
	full    = frame(chassis, swp7, ttl, tlv(tlvSystemName, "leaf01\x00"), tlv(tlvPortDescription, "to gpu07"), tlv(127, strings.Repeat("x", 300)),
		tlv(tlvAddress, "\x07\x06\x02\x00\x00\x00\x00\x01\x02"), tlv(tlvAddress, "\x05\x01\xc0\x00\x02\x01\x02\x00\x00\x00\x01\x00"), tlv(tlvEnd, ""), "padding")
)

func TestAFrameGivesItsSender(t *testing.T) {
	got, ok := ParseFrame(full)
	want := snapshot.Neighbor{
		SystemName: "leaf01", ChassisID: "02:00:00:00:00:01", ChassisKind: snapshot.MAC, PortID: "swp7", PortKind: snapshot.InterfaceName,
		PortDescription: "to gpu07", Address: "192.0.2.1", TTLSeconds: 120, Learned: snapshot.ByLLDP,
	}
	if diff := cmp.Diff(want, got); !ok || diff != "" {
		t.Error(ok, diff)
	}
}

func TestPortIDs(t *testing.T) {
	for sent, want := range map[string]string{
		"\x03\x02\x00\x00\x00\x00\x07": "02:00:00:00:00:07", "\x030200.0000.0007": "02:00:00:00:00:07",
		"\x04\x01\xc0\x00\x02\x07": "192.0.2.7", "\x07517": "517", "\x07\x01\xff": "01ff", "\xffEth1/1": "Eth1/1",
	} {
		if n, ok := ParseFrame(frame(chassis, tlv(tlvPort, sent), ttl)); !ok || n.PortID != want {
			t.Errorf("%q gave %q, want %q", sent, n.PortID, want)
		}
	}
}

func TestBadFramesAreDropped(t *testing.T) {
	forwarded := frame(chassis, swp7, ttl)
	forwarded[5] = 0
	for name, bad := range map[string][]byte{
		"no TTL": frame(chassis, swp7), "out of order": frame(swp7, chassis, ttl), "two ports": frame(chassis, swp7, ttl, swp7),
		"empty id": frame(chassis, tlv(tlvPort, ""), ttl), "cut short": full[:40], "not for the nearest bridge": forwarded,
	} {
		if n, ok := ParseFrame(bad); ok {
			t.Errorf("%s gave %+v", name, n)
		}
	}
}

func FuzzFrame(f *testing.F) {
	f.Add(full)
	f.Fuzz(func(t *testing.T, data []byte) {
		if n, ok := ParseFrame(data); ok && (n.PortID == "" || !utf8.ValidString(n.PortID+n.ChassisID+n.SystemName+n.PortDescription)) {
			t.Errorf("accepted %+v", n)
		}
	})
}
