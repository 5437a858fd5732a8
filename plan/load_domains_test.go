package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func loadTable(t *testing.T, text string) *Plan {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plan.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := Load(path, LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestADomainIsTheHosts(t *testing.T) {
	for _, text := range []string{
		"a_device,a_port,z_device,z_port,a_domain\ngpu[1-2],eth0,leaf1,swp[1-2],D1\n",
		"a_device,a_port,z_device,z_port,z_domain\nleaf1,swp[1-2],gpu[1-2],eth0,D1\n",
		"NVLink Domain,Switch,Switch port,Server,Server port\nD1,leaf1,swp[1-2],gpu[1-2],eth0\n",
		"本端设备,本端端口,对端设备,对端端口,超节点\ngpu[1-2],eth0,leaf1,swp[1-2],D1\n",
		"本端设备,本端端口,对端设备,对端端口,对端超节点\nleaf1,swp[1-2],gpu[1-2],eth0,D1\n",
	} {
		for _, d := range loadTable(t, text).Devices {
			if isHost := strings.HasPrefix(d.Name, "gpu"); isHost != (d.Domain == "D1") {
				t.Errorf("%s has the domain %q in\n%s", d.Name, d.Domain, text)
			}
		}
	}
}

func TestRailsGoInOrderOfPCIAddress(t *testing.T) {
	text := "a_device,a_port,z_device,z_port\n"
	for rail, port := range []string{"ibp3s0", "ibP2p3s0", "ibP16p3s0", "ibP18p3s0"} {
		text += fmt.Sprintf("gpu[1-3],%s,leaf%d,swp[1-3]\nleaf%[2]d,swp9,spine1,swp%[2]d\n", port, rail)
	}
	p := loadTable(t, text)
	design := p.Design()
	for i, link := range p.Links {
		rail, ok := design.Rail(i)
		if link.Z.Device != "spine1" && (!ok || link.Z.Device != fmt.Sprint("leaf", rail)) {
			t.Errorf("%s is on rail %d", link.A.Port, rail)
		}
	}
}
