package access

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const credentialsFile = `format: railcheck-credentials/1
user: audit
password: 0123
snmp_user: monitor
sudo: true
groups:
  hosts:
    ssh_key: keys/hosts
    sudo: false
  old:
    snmp_community: 'a: #b'
`

func TestAGroupIsLaidOverTheDefault(t *testing.T) {
	c, err := parseCredentials([]byte(credentialsFile), "site")
	if err != nil {
		t.Fatal(err)
	}
	if l := c.Login("unlisted"); l.User != "audit" || l.Password.Reveal() != "0123" || !isOn(l.Sudo) {
		t.Errorf("default: %+v", l)
	}
	if l := c.Login("hosts"); l.User != "audit" || l.SSHKey != filepath.Join("site", "keys", "hosts") || isOn(l.Sudo) {
		t.Errorf("hosts: %+v", l)
	}
	if l := c.Login("old"); l.SNMPUser != "" || l.SNMPCommunity.Reveal() != "a: #b" {
		t.Errorf("a group with a community must not inherit SNMPv3: %+v", l)
	}
}

var badCredentials = map[string]string{
	"":                              "line 1",
	"MARKER":                        "line 1",
	"user: a\npassword: [MARKER]\n": "line 2: password needs a value",
	"user: a\npassword: 'MARKER\n":  "line 2",
	"user: a\nMARKER: b\n":          "line 2: unknown key",
	"password: *MARKER\n":           "line 1",
	"password: !MARKER x\n":         "line 1",
	"password: !MARKER\n":           "line 1",
	"password: &MARKER x\n":         "line 1",
	"sudo: MARKER\n":                "true or false",
	"format: MARKER\n":              "railcheck-credentials/1",
	"groups:\n  a: MARKER\n":        "line 2",
	"user: a\nuser: MARKER\n":       "line 2",
}

func TestABadCredentialsFileIsNotQuoted(t *testing.T) {
	for text, want := range badCredentials {
		_, err := parseCredentials([]byte(text), ".")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "MARKER") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestASecretNeverPrints(t *testing.T) {
	login := Login{Password: NewSecret("MARKER")}
	encoded, _ := json.Marshal(login)
	hidden := struct{ login Login }{login}
	if text := fmt.Sprintf("%v %+v %#v %s %q %x %+v %s", login, login, login, login.Password, login.Password, login.Password, hidden, encoded); strings.Contains(text, "MARKER") {
		t.Error(text)
	}
}

func FuzzCredentials(f *testing.F) {
	f.Add([]byte(credentialsFile))
	for text := range badCredentials {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := parseCredentials(data, "."); err != nil && strings.Contains(err.Error(), "MARKER") {
			t.Error(err)
		}
	})
}

func isOn(setting *bool) bool { return setting != nil && *setting }
