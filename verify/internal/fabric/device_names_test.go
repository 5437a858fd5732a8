package fabric_test

import (
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestASwitchMaySendItsPortsMACsAsChassisIDs(t *testing.T) {
	for _, test := range []struct {
		name, firstPort, secondPort, secondID string
		right                                 int
	}{
		{"the next MAC on the next port", "Eth1/1", "Eth1/2", "02:00:5e:10:20:31", 2},
		{"a MAC far from the first", "Eth1/1", "Eth1/2", "02:00:5e:77:20:31", 0},
		{"a system that has one id", "swp1", "swp2", "02:00:5e:10:20:31", 0},
	} {
		h := testhall.New("gpu1:eth0 leaf1:"+test.firstPort, "gpu2:eth0 leaf1:"+test.secondPort)
		h.Heard("gpu1:eth0").ChassisID = "02:00:5e:10:20:30"
		h.Heard("gpu2:eth0").ChassisID = test.secondID
		h.Unread("leaf1")
		if got := h.Run(t, verify.Options{}).Summary.OK; got != test.right {
			t.Errorf("%s: %d cables are right, want %d", test.name, got, test.right)
		}
	}
}
