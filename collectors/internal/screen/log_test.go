package screen

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// Each want has a line for each piece: host, dialled, command, output, and any doubts.
var logs = map[string][2]string{
	"no prompts": {"Interface: swp1\n# a comment\n", ""},
	"two devices": {
		"leaf01#show lldp neighbors\nA\nleaf01#exit\n<leaf02>display version\nB\n<leaf02>",
		"leaf01||show lldp neighbors|A\nleaf02||display version|B\n",
	},
	"colours and a title": {
		"\x1b]0;ops@gpu01: ~\a\x1b[01;32mops@gpu01\x1b[00m:~$ lldpcx\b\x1b[Ktl\nA\nops@gpu01:~$ ",
		"gpu01||lldpctl|A\n",
	},
	"pagers": {
		"leaf01#show lldp\nA\n --More-- \r          \rB\n  ---- More ----\x1b[42D" +
			strings.Repeat(" ", 42) + "\x1b[42DC\n---(more 50%)---\nD\nleaf01#",
		"leaf01||show lldp|A B C D\n",
	},
	"a time on each line": {
		"[10:00:01] leaf01#show lldp\n[10:00:02] A\n[10:00:02] leaf01#\n",
		"leaf01||show lldp|A\n",
	},
	"a date on each line": {
		"[2025-03-01 10:00:01.250] leaf01#show lldp\n[2025-03-01 10:00:02.100] A: 1\n[2025-03-01 10:00:02.100] leaf01#\n",
		"leaf01||show lldp|A: 1\n",
	},
	"MACs that look like times": {
		"$ bridge fdb\n" + strings.Repeat("00:11:22:33:44:55 a\n", 4) + "$ exit\n",
		"||bridge fdb|" + strings.Repeat(" 00:11:22:33:44:55 a", 4)[1:] + "\n",
	},
	"logins to factory names": {
		"ops@jump:~$ ssh -p 22 admin@192.0.2.1\ncumulus@cumulus:mgmt:~$ lldpctl\nA\n" +
			"cumulus@cumulus:mgmt:~$ exit\nops@jump:~$ ssh leaf02 lldpctl\nB\nops@jump:~$ ",
		"cumulus|192.0.2.1|lldpctl|A\n|leaf02|lldpctl|B\n",
	},
	"a login that failed": {
		"ops@jump:~$ ssh leaf01\nssh: connect to host leaf01 port 22: No route to host\nops@jump:~$ lldpctl\nA\nops@jump:~$ ",
		"jump||lldpctl|A\n",
	},
	"filtered and broken off": {
		"leaf01#show lldp | include gpu\nA\nleaf01#show lldp | json\nB\nC^C\nleaf01#",
		"leaf01||show lldp | include gpu|A filtered\nleaf01||show lldp | json|B filtered\n",
	},
	"cut short": {"leaf01#show lldp\nA\nEthernet1", "leaf01||show lldp|A unfinished\n"},
	"Junos":     {"ops@leaf01> show version\nA\n\n{master:0}\nops@leaf01> ", "leaf01||show version|A\n"},
	"pdsh":      {"gpu01: A\ngpu02: C\npdsh@admin: gpu03: connect: timed out\ngpu01: B\n", "|gpu01||A B\n|gpu02||C\n"},
	"a longer name": {
		"[ops@gpu ~]$ lldpctl\nA\n[ops@gpu-2 ~]$ lldpctl\nB\n[ops@gpu-2 ~]$ ", "gpu||lldpctl|A\ngpu-2||lldpctl|B\n",
	},
	"config view": {
		"<leaf01>system-view\n[leaf01-100GE1/0/1]display lldp\nA\n[leaf01]", "leaf01||system-view|\nleaf01||display lldp|A\n",
	},
}

func TestRead(t *testing.T) {
	for name, c := range logs {
		got := ""
		for _, s := range Read(c[0]).Sessions {
			for _, p := range s.Pieces {
				words := strings.Fields(p.Output)
				if p.Filtered || p.Cut && !p.Unfinished {
					words = append(words, "filtered")
				}
				if p.Unfinished {
					words = append(words, "unfinished")
				}
				got += fmt.Sprintf("%s|%s|%s|%s\n", s.Host, s.Dialled, p.Command, strings.Join(words, " "))
			}
		}
		if got != c[1] {
			t.Errorf("%s:\n%swant\n%s", name, got, c[1])
		}
	}
}

func TestABannerGivesTheTime(t *testing.T) {
	for banner, want := range map[string]time.Time{
		"=~=~=~=~=~=~=~=~=~=~=~= PuTTY log 2025.03.01 10:00:00 =~=~=~=~=~=~=~=~=~=~=~=": time.Date(
			2025, 3, 1, 10, 0, 0, 0, time.Local,
		),
		"Script started on 2025-03-01 18:00:00+08:00 [TERM=\"xterm\"]": time.Date(
			2025, 3, 1, 10, 0, 0, 0, time.UTC,
		),
	} {
		if log := Read(banner + "\nleaf01#show lldp\nA\n"); !log.Time.Equal(want) || !log.Sessions[0].Time.Equal(want) {
			t.Errorf("%s gives %v", banner, log.Time)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range logs {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Read(text).Text; strings.ContainsAny(got, "\x1b\b\r\x00\a") {
			t.Errorf("control characters are left in %q", got)
		}
	})
}
