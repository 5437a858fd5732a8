package ssh_test

import (
	"bufio"
	"io"
	"sync/atomic"
	"testing"

	server "github.com/gliderlabs/ssh"

	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestASwitchThatAsksForTheLoginAgain(t *testing.T) {
	for name, password := range map[string]string{"accepted": transporttest.RightPassword, "refused": "another"} {
		t.Run(name, func(t *testing.T) {
			box := &switchCLI{prompt: "leaf01#", replies: map[string]string{
				"show version": "System description : Ruijie Switch(S6980)\nSystem software version : RGOS 12.5\n",
			}}
			var tries atomic.Int32
			askFirst := func(s server.Session) {
				keys := bufio.NewReader(s)
				for {
					_, _ = io.WriteString(s, "\nUsername:")
					user, _ := readEchoing(keys, s)
					_, _ = io.WriteString(s, "Password:")
					given, err := keys.ReadString('\n')
					if err != nil {
						return
					}
					tries.Add(1)
					if user == "audit\n" && given == password+"\n" {
						box.serve(s)
						return
					}
				}
			}
			address, opts := transporttest.ServeSSH(t, &server.Server{Handler: askFirst, Version: "RGOS_SSH"})
			r := transporttest.CollectOne(t, address, opts)
			if tries.Load() != 1 {
				t.Errorf("the password was sent %d times", tries.Load())
			}
			if name == "refused" {
				transporttest.WantFailure(t, r.Failure, snapshot.CauseLogin, "")
			} else if r.Name != "leaf01" || r.System.Model != "S6980" {
				t.Errorf("%+v, %+v", r, r.Failure)
			}
		})
	}
}
