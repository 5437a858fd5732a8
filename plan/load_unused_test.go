package plan

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func loadFolder(t *testing.T, files ...string) *Plan {
	t.Helper()
	folder := t.TempDir()
	for i, text := range files {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Load(folder, LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

const firstCable = ownHeader + "h1,p1,s1,1/1\n"

func TestAPlanKeepsNoPassword(t *testing.T) {
	files := map[string]string{
		"a remark":         "Remarks," + ownHeader + "\"BMC password: hunter2, ask Li\",h1,p1,s1,1/1\n",
		"a Chinese remark": "设备名称,机柜,备注\nh1,B12,带外密码为hunter2\n",
		"an address":       "Hostname,Address\nh1,admin:hunter2@192.0.2.1\n",
		"YAML":             "devices:\n- {name: h1, extra: {ipmi_pass: hunter2}}\n",
		"a kept column":    "a_device.Password," + ownHeader + "hunter2,h1,p1,s1,1/1\n",
		"an inventory":     "h1 ansible_password=hunter2\n",
		"bad YAML":         "devices:\n- name: h1\n  password: *hunter2\n",
	}
	for _, title := range []string{
		"Password", "BMC Password (default)", "iDRACPwd", "root_pw", "SNMP community", "API-Token", "Login", "Credentials",
		"SSH key", "BMC密码", "账号/口令", "ＰＡＳＳＷＯＲＤ", "BMC pass", "Test password", "SNMP团体字", "Password,Password",
	} {
		value := strings.Repeat("hunter2,", strings.Count(title, ",")+1)
		files[title+" of a cable"] = title + "," + ownHeader + value + "h1,p1,s1,1/1\n"
		files[title+" of a device"] = title + ",Hostname,Rack\n" + value + "h1,B12\n"
	}
	for name, text := range files {
		p := loadFolder(t, text, firstCable)
		if all := fmt.Sprintf("%+v", *p); strings.Contains(all, "hunter2") || len(p.Links) != 1 {
			t.Errorf("%s gives %s", name, all)
		}
	}
	p := loadFolder(t, "Password,Pass/Fail,Bypass,Passive,Key account,Light test pass,BGP community,Notes,"+ownHeader+
		"x,a,b,c,d,e,f,reset the password first,h1,p1,s1,1/1\n")
	if len(p.Links[0].Extra) != 7 || outline(p) != oneCable+"; 2 skipped secret" || !strings.HasSuffix(p.Links[0].Extra["Notes"], "first") {
		t.Errorf("%s, with the columns %v", outline(p), p.Links[0].Extra)
	}
}

func TestARowWithOneEnd(t *testing.T) {
	for row, want := range map[string]string{
		"h2,p1,,":           "refused one-end",
		",,s1,1/2":          "refused one-end",
		"h2,p1,TBD,TBD":     "refused one-end",
		"h2,p1,待定,":         "refused one-end",
		"h2,p1,,,urgent":    "refused one-end",
		"h2,p1,TBD,,Open":   "refused one-end",
		"nc-h2,p1,,":        "refused one-end",
		"s1,1/2,,,(N/C)":    "skipped no-peer",
		"-,-,s1,1/2":        "skipped no-peer",
		"spare,,s1,1/2":     "skipped no-peer",
		"s1,1/2,,,Spare":    "skipped no-peer",
		"s1,1/2,,,空闲":       "skipped no-peer",
		"Date,2026-01-05,,": "skipped no-peer",
	} {
		p := loadFolder(t, "a_device,a_port,z_device,z_port,Notes\nh1,p1,s1,1/1\n"+row+"\n")
		if got := outline(p); got != oneCable+"; 3 "+want {
			t.Errorf("%s gives %s", row, got)
		}
	}
	for _, text := range []string{
		"Node,Node Interface,Peer Node,Peer Interface,Node Interface Enabled\nh1,p1,s1,1/1,True\ns1,1/2,,,True\n",
		"Source,Location,Slot,Port,Destination,Location,Port\nh1,u3,,p1,s1,u40,1/1\n,,,,s1,u40,1/2\n",
	} {
		if got := outline(loadFolder(t, text)); got != oneCable+"; 3 skipped no-peer" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestACableForLaterIsNotPlanned(t *testing.T) {
	const later, kept = oneCable + "; 3 skipped later", oneCable + "; h2 p1 > s1 1/2"
	for cell, want := range map[string]string{
		"Status:On Hold": later, "Status:on-hold until May": later, "Status:Future": later, "Status:reserved": later, "状态:预留": later,
		"状态:暂缓": later, "Notes:for future use": later, "Notes:On hold, no optics": later, "备注:预留": later, "备注:（二期预留）": later,
		"Status:planned": kept, "Status:spare": kept, "备注:预留2米": kept, "备注:预留 3 米余量": kept, "Notes:future-proof optic": kept,
		"Notes:reserved VLAN 7": kept, "Notes:hold with velcro": kept, "Owner:future": kept,
		"Status:On hold lifted": kept, "状态:暂缓已解除": kept, "Notes:on hold - released 3 May": kept, "Status:on hold until released": later,
	} {
		title, text, _ := strings.Cut(cell, ":")
		p := loadFolder(t, title+","+ownHeader+",h1,p1,s1,1/1\n\""+text+"\",h2,p1,s1,1/2\n")
		if got := outline(p); got != want {
			t.Errorf("%s gives %s", cell, got)
		}
	}
	if got := outline(loadFolder(t, firstCable+"h2（预留）,p1,s1,1/2\n")); got != later {
		t.Errorf("a mark in a name gives %s", got)
	}
}

func TestUnknownHeadersOverNumberedPorts(t *testing.T) {
	for text, isCables := range map[string]bool{
		"Box,Jack,Uplink,Hole\nstore1,1,sw9,1\nstore2,1,sw9,2\n":           true,
		"Box,Jack,Uplink,Hole\nstore1,eth0,sw9,1/1\nstore2,eth0,sw9,1/2\n": true,
		"Item,Many,Other,More\nMCP7Y00,12,MMA4Z00,24\nMFP7E10,4,MQM97,2\n": false,
		"Box,Many,Where,High\ngpu1,8,B12,20\ngpu2,8,B12,28\n":              false,
		"Box,Many,Where,High\ngpu1,8,rack1,20\ngpu2,8,rack1,28\n":          false,
		"Box,Jack,Uplink,Hole\nstore1,1,sw9,1\nstore2,1,sw9,3\n":           true,
		"Front,,,Rear,\n42,gpu1,42,gpu9,42\n41,gpu1,41,gpu9,41\n":          false,
		"Box,Supply,Feed,Hole\ngpu1,1,PDU-A1,12\ngpu1,2,PDU-B1,12\n":       false,
		"Area,Many,Part,More\nPod1,4,MQM9700,8\nPod2,8,MQM9700,16\n":       false,
	} {
		if p := loadFolder(t, firstCable, text); p.IsWhole() == isCables {
			t.Errorf("%q gives %s", text, outline(p))
		}
	}
}
