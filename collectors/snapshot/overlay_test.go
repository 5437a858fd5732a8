package snapshot

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLightAndBERFromTwoCommandsAreBothKept(t *testing.T) {
	light := Port{Optic: &Optic{Lanes: []Lane{{RxMW: new(1.0)}, {RxMW: new(0.01)}}}}
	ber := Port{Optic: &Optic{Lanes: []Lane{{PreFECBER: new(1e-4)}}}}
	want := []Lane{{RxMW: new(1.0), PreFECBER: new(1e-4)}, {RxMW: new(0.01)}}
	for _, merged := range []Port{light.Overlay(ber), ber.Overlay(light)} {
		if diff := cmp.Diff(want, merged.Optic.Lanes); diff != "" {
			t.Error(diff)
		}
	}
	if ber.Optic.Lanes[0].RxMW != nil || light.Optic.Lanes[0].PreFECBER != nil {
		t.Error("a port was changed")
	}
}
