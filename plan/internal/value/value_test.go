package value

import "testing"

func TestParseSpeed(t *testing.T) {
	for text, mbps := range map[string]int{"400G": 400_000, "400 Gbps": 400_000, "400GbE": 400_000, "40000": 40_000, "25": 25_000,
		"2,5G": 2500, "1.6T": 1_600_000, "HDR100": 100_000, "4E+05": 400_000, "4x100G": 0, "fast": 0} {
		if got, ok := ParseSpeed(text); ok != (mbps > 0) || ok && got != mbps {
			t.Errorf("speed %q is %d, %v; want %d", text, got, ok, mbps)
		}
	}
}

func TestParseLength(t *testing.T) {
	for text, metres := range map[string]float64{"3": 3, "2,5 m": 2.5, "1,000 cm": 10, "10ft": 3.048, "5米": 5, "3 yards": 0, "long": 0} {
		if got, ok := ParseLength(text); ok != (metres > 0) || ok && got != metres {
			t.Errorf("%q is %v, %v; want %v", text, got, ok, metres)
		}
	}
}

func TestParseU(t *testing.T) {
	for text, want := range map[string][2]int{"18": {18, 0}, "U18": {18, 0}, "2RU": {2, 0}, "U18-25": {18, 8}, "U25~U18": {18, 8}} {
		if u, height, ok := ParseU(text); !ok || [2]int{u, height} != want {
			t.Errorf("%q is U%d, %d high, %v; want %v", text, u, height, ok, want)
		}
	}
}
