package gpu

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// chipsPerCard is that of Ascend A3, the cards that form super pods. Each chip is a device.
const chipsPerCard = 2

var (
	cardFlag = screen.Pattern(`\s-i\s*(\d+)`)
	chipFlag = screen.Pattern(`\s-c\s*(\d+)`)
)

func isSuperPod(head string) bool { return fact.HasAny(head, "Super Pod ID", "Super Pod Size") }

// readSuperPod reads the replies of npu-smi info -t spod-info, one for each device.
func readSuperPod(d *dump, in fact.Input) error {
	command, fields, read := in.Command, map[string]string{}, false
	for line, ended := range lines(in.Text) {
		key, value := keyValue(line)
		switch {
		case strings.Contains(line, "spod-info"):
			command = line
		case !ended:
			d.cut = d.cut || line != "" && len(fields) > 0
		case key == "SDID", key == "Super Pod ID", key == "Server Index":
			fields[key] = value
		}
		if len(fields) < 3 {
			continue
		}
		if !d.addSuperPod(command, fields) {
			return message.Error("domain.unknown-pod-layout")
		}
		command, fields, read = "", map[string]string{}, true
	}
	switch {
	case read && len(fields) > 0:
		d.cut = true
	case read:
	case strings.Contains(strings.ToLower(in.Text), "not support"):
		return fact.Fail(snapshot.CauseUnavailable, message.New("domain.no-super-pods"))
	default:
		return message.Error("domain.unknown-pod-layout")
	}
	return nil
}

// addSuperPod reports whether the reply could be read.
func (d *dump) addSuperPod(command string, fields map[string]string) bool {
	sdid, badSDID := strconv.ParseInt(fields["SDID"], 10, 64)
	id, badID := strconv.ParseInt(fields["Super Pod ID"], 10, 64)
	index, badIndex := strconv.ParseInt(fields["Server Index"], 10, 64)
	if errors.Join(badSDID, badID, badIndex) != nil {
		return false
	}
	if id < 0 || id >= math.MaxUint16 {
		return true // all bits set: the server is in no super pod
	}
	// The reply does not name its device. Without the command, the low 16 bits of the SDID do.
	device := int(sdid & math.MaxUint16)
	card, chip := matched(cardFlag(), command), matched(chipFlag(), command)
	if len(card) == 1 && len(chip) == 1 {
		device = card[0]*chipsPerCard + chip[0]
	}
	if device < 0 || device >= maxGPUs {
		return false
	}
	d.npu(device).SuperPod = &snapshot.SuperPod{ID: int(id), ServerIndex: int(index), SDID: strconv.FormatInt(sdid, 10)}
	return true
}
