package hosts_test

import (
	"fmt"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// numberSlots calls the slots of GPU n's switch n0, n1 and n2.
func (h builtHost) numberSlots() {
	for n := range 4 {
		for slot := range 3 {
			h.at(slotOf(n, slot)).Slot = fmt.Sprintf("%d%d", n+1, slot)
		}
	}
}

func TestAMisplacedCardIsGivenASlot(t *testing.T) {
	const beside = ", which is on the same PCIe switch as GPU "
	t.Run("an empty one", func(t *testing.T) {
		h := gpuHall(func(h builtHost) { h.numberSlots(); h.moveNIC(0, slotOf(3, 2)) })
		wantSaid(t, h.Run(t, verify.Options{}), "from slot 42 to slot 11"+beside+"0 (slot 10).")
	})
	t.Run("the one that its peers use", func(t *testing.T) {
		h := gpuHall(func(h builtHost) { h.numberSlots(); h.moveNIC(0, slotOf(3, 2)) })
		for _, name := range []string{"gpu1", "gpu3", "gpu4"} {
			peer := builtHost{h.Reading(name).Host}
			peer.numberSlots()
			peer.moveNIC(0, slotOf(0, 2))
		}
		wantSaid(t, h.Run(t, verify.Options{}), "from slot 42 to slot 12"+beside+"0 (slot 10).")
	})
	t.Run("the one that another card leaves", func(t *testing.T) {
		h := gpuHall(func(h builtHost) { h.numberSlots(); h.moveNIC(0, slotOf(3, 2)); h.moveNIC(3, slotOf(0, 2)) })
		testhall.WantLines(t, "jobs", testhall.JobLines(h.Run(t, verify.Options{})), "wrong-slot: gpu2: take out these 2 NICs; "+
			"then move the NIC of rail0, with its cable, from slot 42 to slot 12"+beside+"0 (slot 10); "+
			"then move the NIC of rail3, with its cable, from slot 12 to slot 42"+beside+"3 (slot 40).")
	})
}
