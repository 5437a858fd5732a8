package hosts

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// cardMoves says, for each misplaced card, which slot it leaves and which it goes to.
func (s *server) cardMoves(strays []stray) plan.Text {
	taken := map[string]bool{}
	steps := make([]plan.Text, len(strays))
	for i, st := range strays {
		gpu, nic := &s.GPUs[st.gpu], &s.NICs[st.pair.nic]
		card := message.New("host.card", "port", st.port.Label())
		if nic.Slot != "" {
			card = message.New("host.card-in-slot", "port", st.port.Label(), "slot", nic.Slot)
		}
		beside := message.Verbatim(gpu.String())
		if gpu.Slot != "" {
			beside = message.New("host.gpu-in-slot", "gpu", gpu.String(), "slot", gpu.Slot)
		}
		slots := slices.DeleteFunc(s.slotsFor(st, strays), func(slot string) bool {
			return slot == "" || slot == nic.Slot || taken[slot]
		})
		if len(slots) == 0 {
			steps[i] = message.New("host.move-card-near", "card", card, "near", s.nearness(), "gpu", beside)
			continue
		}
		taken[slots[0]] = true
		steps[i] = message.New("host.move-card-to", "card", card, "slot", slots[0], "near", s.nearness(), "gpu", beside)
	}
	if len(steps) > 1 {
		steps = slices.Insert(steps, 0, message.New("host.take-out-cards", "count", len(steps)))
	}
	return message.New("job.steps", "place", s.Place(), "steps", words.Steps(steps))
}

// nearness says how near to its GPU a NIC must be.
func (s *server) nearness() plan.Text {
	if s.Host.Layout == snapshot.CPUAttached {
		return message.New("host.same-cpu")
	}
	return message.New("host.same-switch")
}

// slotsFor lists the slots that would suit a card, the best first: the one that hosts of its kind use for that port,
// those that other misplaced cards leave, and the empty ones on its GPU's switch.
func (s *server) slotsFor(st stray, strays []stray) []string {
	var slots []string
	if slot := s.usualSlot(st); s.isFreed(slot, strays) {
		slots = append(slots, slot)
	}
	for _, other := range strays {
		if severity, gap := s.weigh(st.gpu, other.pair.nic); severity == "" && gap == "" {
			slots = append(slots, s.NICs[other.pair.nic].Slot)
		}
	}
	return append(slots, s.emptySlotsBeside(&s.GPUs[st.gpu])...)
}

// usualSlot is where another host of the kind, with its GPU in the same slot, has this port's card well placed.
func (s *server) usualSlot(st stray) string {
	if s.kind == nil {
		return ""
	}
	gpu := &s.GPUs[st.gpu]
	for _, peer := range s.kind.members[:min(len(s.kind.members), peersAsked)] {
		i := slices.IndexFunc(peer.rails, func(r railPort) bool { return r.port.Name == st.port.Name && r.nic >= 0 })
		g := slices.IndexFunc(peer.GPUs, func(c report.Card) bool { return c.String() == gpu.String() && c.Slot == gpu.Slot })
		if i < 0 || g < 0 {
			continue
		}
		if severity, gap := peer.weigh(g, peer.rails[i].nic); severity == "" && gap == "" {
			return peer.NICs[peer.rails[i].nic].Slot
		}
	}
	return ""
}

// peersAsked keeps the search short in a hall where every host has the same fault.
const peersAsked = 32

// isFreed reports whether a slot is empty once the misplaced cards are out.
func (s *server) isFreed(slot string, strays []stray) bool {
	for n := range s.NICs {
		if s.NICs[n].Slot == slot {
			return slices.ContainsFunc(strays, func(st stray) bool { return s.NICs[st.pair.nic].Slot == slot })
		}
	}
	return !slices.ContainsFunc(s.GPUs, func(c report.Card) bool { return c.Slot == slot })
}

// emptySlotsBeside lists the slots of the ports of a GPU's PCIe switch that have nothing below them.
func (s *server) emptySlotsBeside(gpu *report.Card) []string {
	// Above a card on a switch are its own port, the switch's upstream port, and a root port.
	if len(gpu.Above) < 3 {
		return nil
	}
	var slots []string
	for _, port := range s.Host.Devices {
		isBelow := func(d snapshot.PCIDevice) bool { return d.Parent == port.Address }
		if port.Parent == gpu.Above[1].Address && !slices.ContainsFunc(s.Host.Devices, isBelow) {
			slots = append(slots, port.Slot)
		}
	}
	return slots
}
