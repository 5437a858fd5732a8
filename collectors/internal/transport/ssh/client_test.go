package ssh

import (
	"path/filepath"
	"testing"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
)

func TestADeviceKeepsItsSlotWhileHostKeysAreSearched(t *testing.T) {
	d, err := NewDialer(Settings{Config: "none", KnownHosts: filepath.Join(t.TempDir(), "known_hosts"), AcceptNew: true})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	keys, _ := d.trusted([]string{d.settings.KnownHosts}, false)
	var searched []bool
	note := func() { searched = append(searched, keys.searched["leaf01.invalid"]) }
	request := transport.Request{Host: "leaf01.invalid", Login: new(access.Login), Answered: note, Awaited: note}
	d.prepare(t.Context(), d.route(request), request)
	if len(searched) != 2 || searched[0] || !searched[1] {
		t.Errorf("searched when the slot was taken and when it was given up: %v", searched)
	}
}
