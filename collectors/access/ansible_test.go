package access

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// project writes the files of an archive, and returns the path of the first.
func project(t *testing.T, archive string) string {
	t.Helper()
	folder, files := t.TempDir(), txtar.Parse([]byte(archive)).Files
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, files[0].Name)
}

// listed gives "device address platform" for each target, sorted.
func listed(t *testing.T, path string) []string {
	t.Helper()
	targets, _, err := LoadInventory(path, "")
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, target := range targets {
		rows = append(rows, strings.TrimSpace(fmt.Sprint(target.Device, " ", target.Address, " ", target.Platform)))
	}
	slices.Sort(rows)
	return rows
}

var ansibleProjects = map[string]struct {
	files  string
	folder bool
	want   []string
}{
	"ini": {files: `
-- hosts.ini --
jump:2222
[2001:db8::7]:2200
2001:db8::8
[leaf] # comment
l[09:10] note="a b" ansible_password='x # y' # comment
; comment
r[a:b]-[1:3:2]
[spine]
s1 ansible_host="192.0.2.1" ansible_network_os=junipernetworks.junos.junos
s2 ansible_ssh_host=192.0.2.2 ansible_port=443 ansible_connection=ansible.netcommon.httpapi
s3 ansible_host="{{ lookup('pipe', 'false') }}" ansible_port=22
[fabric:children]
leaf
spine
[fabric:vars]
ansible_network_os = "eos"
[leaf:vars]
ansible_network_os=cisco.nxos.nxos
`, want: []string{
		"2001:db8::7 [2001:db8::7]:2200", "2001:db8::8 2001:db8::8", "jump jump:2222", "l09 l09 nxos", "l10 l10 nxos",
		"ra-1 ra-1 nxos", "ra-3 ra-3 nxos", "rb-1 rb-1 nxos", "rb-3 rb-3 nxos", "s1 192.0.2.1 junos", "s2 192.0.2.2 eos", "s3 s3 eos",
	}},
	"yaml with no suffix": {files: `
-- production --
hall:
  vars: {ansible_network_os: ce}
  children:
    a:
      vars: {ansible_network_os: dellos10}
      hosts:
        n[1:2]:
    b:
      vars: {ansible_network_os: nokia.srlinux.srlinux}
      hosts:
        n2: {ansible_host: 192.0.2.2}
        n3:
    first:
      vars: {ansible_network_os: eos, ansible_group_priority: 5}
      hosts:
        n3:
other:
  children:
    a:
  hosts:
    n4:
      ansible_password: !vault |
        $ANSIBLE_VAULT;1.1;AES256
        3132
`, want: []string{"n1 n1 os10", "n2 192.0.2.2 srlinux", "n3 n3 eos", "n4 n4"}},
	"files of variables": {files: `
-- hosts --
alone
[leaf]
l1 ansible_host=192.0.2.1
l2 ansible_network_os=junos
[spine]
s1
[leaf:vars]
ansible_network_os=nxos
-- group_vars/all.yml --
ansible_network_os: eos
-- group_vars/spine/10.yml --
ansible_network_os: ce
-- group_vars/spine/20.yml --
ansible_network_os: h3c_open.comware.comware
-- group_vars/ungrouped.json --
{"ansible_port": 2022}
-- host_vars/l1.yaml --
ansible_host: 192.0.2.9
`, want: []string{"alone alone:2022 eos", "l1 192.0.2.9 eos", "l2 l2 junos", "s1 s1 comware"}},
	"folder": {folder: true, files: `
-- a --
[leaf]
l1
-- b.yml --
leaf:
  hosts:
    l2:
-- README.md --
Our hall.
-- group_vars/leaf --
ansible_network_os: eos
`, want: []string{"l1 l1 eos", "l2 l2 eos"}},
	"Ansible's own machine": {files: `
-- hosts.ini --
localhost ansible_connection=local
l1 ansible_connection=local
`, want: []string{"l1 l1"}},
	"bare names": {files: "-- hosts --\ngpu[:1]\n", want: []string{"gpu0 gpu0", "gpu1 gpu1"}},
}

func TestAnsibleInventories(t *testing.T) {
	for name, c := range ansibleProjects {
		t.Run(name, func(t *testing.T) {
			path := project(t, c.files)
			if c.folder {
				path = filepath.Dir(path)
			}
			if diff := cmp.Diff(c.want, listed(t, path)); diff != "" {
				t.Error(diff)
			}
			t.Run("as Ansible reads it", func(t *testing.T) {
				if diff := cmp.Diff(c.want, listed(t, listWithAnsible(t, path))); diff != "" {
					t.Error(diff)
				}
			})
		})
	}
}

// listWithAnsible saves what the real program makes of an inventory, with every range, group and variable resolved.
func listWithAnsible(t *testing.T, path string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs ansible-inventory")
	}
	if _, err := exec.LookPath("ansible-inventory"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs ansible-inventory, from the package ansible-core")
	}
	folder := t.TempDir()
	saved := filepath.Join(folder, "list.json")
	command := exec.CommandContext(t.Context(), "ansible-inventory", "-i", path, "--list", "--output", saved)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "ANSIBLE_HOME="+folder, "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=true")
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return saved
}

func TestBadAnsibleInventoriesShowNoSecret(t *testing.T) {
	for text, want := range map[string]string{
		"[a]\nn[01-03] ansible_password=SECRET":             "row 2: write a range as Ansible does",
		"[a]\nn[3:1]":                                       "row 2: write a range as Ansible does",
		"[a]\nn[0:999999][0:999999]":                        "more than the limit",
		"[a]\nn1 ansible_password=two SECRET":               "row 2: write each variable as key=value",
		"[a]\nn1 ansible_password='SECRET":                  "row 2: a quotation mark",
		"[a]\nansible_password=SECRET":                      "row 2: this is not the name of a host",
		"[a]\nn1 ansible_host=admin:SECRET@n1":              "<secret>@n1",
		"[a]\nn1\n[a:var]":                                  "row 3: write a section as",
		"[a]\nn1\n[a:children]\nb\n[b:children]\na":         "the group a contains itself",
		"#!/bin/sh\necho SECRET":                            "railcheck runs neither",
		"plugin: netbox.netbox.nb_inventory\ntoken: SECRET": "railcheck runs neither",
		"$ANSIBLE_VAULT;1.1;AES256\n3132":                   "encrypted with Ansible Vault",
		"all:\n  hosts:\n    n1: {ansible_password: SECRET": "row 3",
		`{"all": {"hosts": ["n1"`:                           "row 1",
		"all:\n  vars:\n    ansible_password: *SECRET":      "row 3",
		"[a]\n": "lists no device",
	} {
		_, _, err := LoadInventory(project(t, "-- file --\n"+text), "")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAVaultStaysClosed(t *testing.T) {
	path := project(t, `
-- hosts.yml --
all:
  hosts:
    n1:
      ansible_host: !vault |
        $ANSIBLE_VAULT;1.1;AES256
        3132
-- group_vars/all/vault --
$ANSIBLE_VAULT;1.1;AES256
3132
`)
	got, _, err := LoadInventory(path, "")
	if diff := cmp.Diff([]Target{{Device: "n1", Address: "n1", AddressUnknown: true}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAnsibleCorpus(t *testing.T) {
	const corpus = "../../../shared/corpus/integrations/"
	if !isFolder(corpus) {
		t.Skip("the corpus of real files is absent")
	}
	written := listed(t, corpus+"written.ansible.ini")
	if len(written) != 12 || !slices.Equal(written, listed(t, corpus+"written.ansible.list.json")) {
		t.Errorf("the INI file differs from Ansible's reading of it: %q", written)
	}
	for file, want := range map[string][]string{
		"ansible.core-test.ini": {"gitlab-runner-01 gitlab-runner-01.internal.example.net", "testhost testhost"},
		"ansible.avd.yml": {
			"dc1-leaf1a 172.16.1.101", "dc1-leaf1b 172.16.1.102", "dc1-leaf1c 172.16.1.151", "dc1-leaf2a 172.16.1.103",
			"dc1-leaf2b 172.16.1.104", "dc1-leaf2c 172.16.1.152", "dc1-spine1 172.16.1.11", "dc1-spine2 172.16.1.12",
		},
	} {
		if diff := cmp.Diff(want, listed(t, corpus+file)); diff != "" {
			t.Error(file, diff)
		}
	}
}
