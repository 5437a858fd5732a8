package plan

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

const ownHeader = "a_device,a_port,z_device,z_port\n"

func loadText(text, columns string) (*Plan, error) {
	l, err := newLoader(LoadOptions{Columns: columns})
	if err != nil {
		return nil, err
	}
	if err := l.readBytes("plan", []byte(text)); err != nil {
		return nil, faultOf("plan", err).worded()
	}
	return l.finish("plan")
}

// outline gives a plan's cables and then its problems, as "row kind reason".
func outline(p *Plan) string {
	var parts []string
	for _, l := range p.Links {
		parts = append(parts, l.A.name()+" > "+l.Z.name())
	}
	for _, problem := range p.Problems {
		parts = append(parts, fmt.Sprint(problem.Source.Row, " ", problem.Kind, " ", problem.Reason))
	}
	return strings.Join(parts, "; ")
}

func encoded(e encoding.Encoding, text string) string {
	out, err := e.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return out
}

const (
	oneCable    = "h1 p1 > s1 1/1"
	netBoxHead  = "side_a_device,side_a_type,side_a_name,side_b_device,side_b_type,side_b_name\n"
	netBoxTrunk = netBoxHead + `h1,dcim.interface,p1,ppA,dcim.frontport,1
h2,dcim.interface,p1,ppA,dcim.frontport,2
ppA,dcim.rearport,1,ppB,dcim.rearport,1
s1,dcim.interface,e2,ppB,dcim.frontport,7
ppB,dcim.frontport,8,s1,dcim.interface,e1
`
)

var readable = map[string]struct{ text, columns, want string }{
	"GBK":                 {encoded(simplifiedchinese.GBK, "序号,本端设备,本端端口,对端设备,对端端口\r\n1,计算1,p1,s1,1/1\r\n"), "", "计算1 p1 > s1 1/1"},
	"UTF-16 and tabs":     {encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "A Device\tA Port\tZ Device\tZ Port\nh1\tp1\ts1\t1/1\n"), "", oneCable},
	"title, semicolons":   {"Hall 2, row B;;;\n\nFrom;From port;To;To port\n h1\u00a0;ｐ１;s1;1／1\n", "", oneCable},
	"two header rows":     {"Source,,Destination,\nName,Port,Name,Port\nh1,p1,s1,1/1\n", "", oneCable},
	"repeated headers":    {"Rack,U,Name,HCA/Port,Rack,U,Name,Port\nB1,3,h1,p1,B2,4,s1,1/1\n", "", oneCable},
	"unified CVT":         {"z-port,A-Node,A-Port,Z-Node,Protocol\n1/1,h1,p1,s1,ethernet\n", "", oneCable},
	"NDT":                 {"#Fields:StartDevice,StartPort,EndDevice,EndPort,LinkType\nh1,p1,s1,1/1, Data\nh1,c1,s2,2,Console\n", "", oneCable + "; 3 skipped console"},
	"Markdown":            {"| Host | Host port | Leaf | Leaf port |\n|---|---|---|---|\n| h1 | p1 | s1 | 1/1 |\n", "", oneCable + "; 2 skipped no-cable"},
	"side by side":        {"From,Port,To,Port,,From,Port,To,Port\nh1,p1,s1,1/1,,h2,p1,s1,1/2\n", "", oneCable + "; h2 p1 > s1 1/2"},
	"a second header":     {ownHeader + "h1,p1,s1,1/1\n\nz_device,z_port,a_device,a_port\ns1,1/2,h2,p1\n", "", oneCable + "; h2 p1 > s1 1/2"},
	"names like headers":  {ownHeader + "node1,port1,node2,port2\n", "", "node1 port1 > node2 port2"},
	"slot and port":       {"Source,Slot,Port,Destination,Port\nh1,ocp,1,s1,j25\nh1,ocp,2,SITE,0\n", "", "h1 ocp1 > s1 j25; 3 skipped outside"},
	"mirror, duplicate":   {ownHeader + "h1,p1,s1,Et1\ns1,Ethernet1,h1,p1\nh1,p1,s1,Et1\n", "", "h1 p1 > s1 Et1; 3 skipped mirror; 4 skipped duplicate"},
	"port twice":          {ownHeader + "h1,p1,s1,1/1\nh2,p1,s1,1/1\ns1,1/1,h2,p1\n", "", oneCable + "; h2 p1 > s1 1/1; 3 conflict port-used-twice; 4 skipped mirror"},
	"rows that differ":    {"From,Port,To,Port,Speed\nh1,p1,s1,1/1,400G\ns1,1/1,h1,p1,200G\n", "", oneCable + "; 3 conflict rows-differ"},
	"racks that differ":   {"a_rack," + ownHeader + "B1,h1,p1,s1,1/1\nB2,h1,p2,s1,1/2\n", "", oneCable + "; h1 p2 > s1 1/2; 3 conflict device-differs"},
	"a bad value":         {"speed,fec," + ownHeader + "fast,auto,h1,p1,s1,1/1\n", "", oneCable + "; 2 conflict bad-value"},
	"no cables":           {ownHeader + "h1,p1,s1,1/1\n#h2,p1,s1,1/2\ns1,1/3,-,-\nTotal,3,,\n", "", oneCable + "; 3 skipped comment; 4 skipped no-peer; 5 skipped no-cable"},
	"refused rows":        {ownHeader + "h1,p1,s1,1/1\n,p2,s1,1/2\nh3,p1,#REF!,1/3\nh4,\"p1\np2\",s1,1/4\n", "", oneCable + "; 3 refused incomplete; 4 refused broken-cell; 5 refused bad-name"},
	"cut short":           {"a_device,a_port,z_device,z_port,speed\nh1,p1,s1,1/1,400G\nh2,p1,s1,1/2", "", oneCable + "; 3 refused cut-short"},
	"shifted":             {ownHeader + "h1,p1,s1,1/1,x\n", "", oneCable + "; 2 conflict long-row"},
	"dates":               {ownHeader + "h1,p1,s1,1-Jan\nh2,p1,s1,3-Apr\n", "", oneCable + "; 3 refused date"},
	"dates in order":      {ownHeader + "h1,p1,s1,3-Apr\n", "dates=day-first", "h1 p1 > s1 3/4"},
	"both in one cell":    {"From,To\nh1:p1,s1 1/1\nh2 : p1,s1 Et1:2\nh3,s1:1/3\n", "a_device=From,a_port=From,z_device=To,z_port=To", "h1 p1 > s1 1/1; h2 p1 > s1 Et1:2; 4 refused incomplete"},
	"down and up":         {"上联设备,上联端口,下联设备,下联端口\ns1,1/1,h1,p1\n", "", oneCable},
	"dot ends":            {"graph {\nh1:p1:n -- \"s1:1/1\"\nh2 -- s1:p2\n}\n", "", oneCable + "; 3 refused incomplete"},
	"ranges":              {ownHeader + "h[09-10],p1,s1,e[2-1]\nh[1-2],p2,s1,f[1-3]\nh[1-99999],p3,s1,g1\n", "", "h09 p1 > s1 e2; h10 p1 > s1 e1; 3 refused bad-range; 4 refused bad-range"},
	"columns by title":    {"Box,Card,Jack,Uplink,Hole\nh1,2,7,s1,1/1\n", "a_device=Box,a_port=Card+Jack,z_device=Uplink,z_port=Hole", "h1 2/7 > s1 1/1"},
	"columns, no header":  {"h1,p1,s1,1/1\n", "a_device=A,a_port=B,z_device=3,z_port=4", oneCable},
	"letters and header":  {"Box,Jack,Uplink,Hole\nh1,p1,s1,1/1\n", "a_device=A,a_port=B,z_device=C,z_port=D", oneCable},
	"as above":            {ownHeader + "h1,p1,s1,1/1\n,p2,s1,1/2\n", "fill=a_device", oneCable + "; h1 p2 > s1 1/2"},
	"AVD":                 {"Node Type,Node,Node Interface,Peer Type,Peer Node,Peer Interface,Node Interface Enabled\nl3leaf,s1,Ethernet1,spine,s2,Ethernet1,True\nl3leaf,s1,Ethernet1.10,spine,s2,Ethernet1.10,True\nl3leaf,s1,Ethernet2,server,h1,E1,False\n", "", "s1 Ethernet1 > s2 Ethernet1; 3 skipped sub-interface; 4 skipped disabled"},
	"NetBox export":       {"Termination A,Termination B,Device A,Device B,Type\np1 (top),1/1,h1,s1,SMF\nPSU1,3,h1,pdu,Power\n\"p2,p3\",1/2,h1,s1,\n", "", oneCable + "; 3 skipped power; 4 refused several-ports"},
	"panels, unmapped":    {netBoxHead + "h1,dcim.interface,p1,s1,dcim.interface,1/1\nh1,dcim.interface,p2,pp,dcim.frontport,1\n", "", oneCable + "; 3 skipped ends-at-panel"},
	"panels on a trunk":   {netBoxTrunk + "\ndevice,name,rear_port,rear_port_position\nppA,1,1,1\nppA,2,1,2\nppB,7,1,2\nppB,8,1,1\n", "", "h1 p1 > s1 e1; h2 p1 > s1 e2; 4 skipped through-panel; 5 skipped through-panel; 6 skipped through-panel"},
	"a panel by its role": {"z_role," + ownHeader + "patch panel,h1,p1,pp,5\npatch panel,s1,1/1,pp,5\n", "", oneCable + "; 3 skipped through-panel"},
	"YAML":                {"links:\n- a: {device: h1, port: 010}\n  z: &z {device: s1, port: no}\n- {a_device: h2, a_port: 1.10, z: {<<: *z, port: 2}}\n- a: {device: h3}\n", "", "h1 010 > s1 no; h2 1.10 > s1 2; 5 refused incomplete"},
	"JSON rows":           {`[{"a_device": "h1", "a_port": "p1", "z_device": "s1", "z_port": "1/1"}]`, "", oneCable},
	"containerlab":        {"name: lab\ntopology:\n  nodes:\n    s1: {kind: sonic-vs}\n  links:\n    - endpoints: [h1:eth1, s1:eth2]\n    - endpoints: [h1:eth2, host:x]\n", "", "h1 eth1 > s1 Ethernet4; 7 skipped outside"},
	"DOT":                 {"# ptm\ngraph G {\n LLDP=\"\"\n h1:p1 -- \"s1\":\"1/1\" [left_mac=\"x\"]\n h1:p2 -- x:1\n h1 -- s1\n x [function=fake]\n}", "", oneCable + "; 5 skipped outside; 6 refused incomplete"},
	"ibdm":                {"SW s1 CFG: a=R\n P1 -4X-10G-> HCA h1 P1 # first\n P2 -> HCA h2\nHCA h1\n P1 -> SW s1 P1\n", "", "s1 P1 > h1 P1; 3 refused bad-line; 5 skipped mirror"},
}

func TestLoadReads(t *testing.T) {
	for name, test := range readable {
		t.Run(name, func(t *testing.T) {
			p, err := loadText(test.text, test.columns)
			if err != nil {
				t.Fatal(err)
			}
			if got := outline(p); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func zipClaiming(size uint64) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: size})
	_ = archive.Close()
	return data.String()
}

func aliasesOfAliases() string {
	text := "links: []\nk0: &k0 [x, x]\n"
	for i := range 30 {
		text += fmt.Sprintf("k%d: &k%[1]d [*k%d, *k%[2]d]\n", i+1, i)
	}
	return text
}

var unreadable = map[string]struct{ text, columns, want string }{
	"empty":           {" \n", "", "plan: the file is empty"},
	"header alone":    {ownHeader, "", "no network cable"},
	"only power":      {netBoxHead + "h1,dcim.powerport,1,pdu,dcim.poweroutlet,1\n", "", "row 2: a power cord"},
	"unknown headers": {"title\nSource,Port,Destination,Hole\nh1,p1,s1,1\n", "", `row 2: the columns of the cables are not recognised; pass --columns 'z_port=HEADER'. The headers found are "Source", "Port"`},
	"a column twice":  {"a_port," + ownHeader + "p2,h1,p1,s1,1\n", "", `"a_port" occurs twice`},
	"wrong columns":   {ownHeader + "h1,QSFP,s1,QSFP\nh1,QSFP,s2,QSFP\nh2,QSFP,s1,QSFP\n", "", "name them with --columns"},
	"bad flag":        {ownHeader, "a_prot=X", `"a_prot=X" is not understood`},
	"old workbook":    {"\xd0\xcf\x11\xe0\xa1\xb1", "", "save it as .xlsx"},
	"cut workbook":    {"PK\x03\x04abc", "", "damaged"},
	"other archive":   {zipClaiming(0), "", "not an .xlsx"},
	"unpacked size":   {zipClaiming(17 << 30), "", "limit of 16,384 MiB"},
	"unknown key":     {"links:\n- a: {device: h1, prot: p1}\n", "", `row 2: the key "prot" is unknown`},
	"bad value":       {"links:\n- {speed: fast}\n", "", `"fast" is not understood as speed`},
	"newer format":    {"links:\n- {colour: red}\nformat: railcheck-plan/2\n", "", `row 3: its format is "railcheck-plan/2"`},
	"key twice":       {`{"links": [], "links": []}`, "", "occurs twice"},
	"cut JSON":        {"{\"links\": [\n{\"a\":", "", "row 2: the file ends"},
	"cut DOT":         {"graph {\na:1 -- b:2\n", "", "row 3: the file ends"},
	"deep JSON":       {`{"links":` + strings.Repeat("[", 999), "", "nested deeper"},
	"deep YAML":       {"links: " + strings.Repeat("[", 999) + strings.Repeat("]", 999), "", "nested deeper"},
	"aliases":         {aliasesOfAliases(), "", "aliases add more than"},
}

func TestLoadRefuses(t *testing.T) {
	for name, test := range unreadable {
		if _, err := loadText(test.text, test.columns); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestLoadValues(t *testing.T) {
	p, err := loadText(`A端设备,A端端口,A端设备所在机柜,A端设备所在U位,Z端设备,Z端端口,Z-Type,速率,MTU,FEC,Rail,Length (ft),备注
h1,p1,B12,U18-25,s1,1,Spine,NDR,9.000,RS-FEC,rail0,10,hot
`, "")
	if err != nil {
		t.Fatal(err)
	}
	want := &Plan{
		IgnoredColumns: []string{"备注"},
		Devices:        []Device{{Name: "h1", Rack: "B12", U: 18, Height: 8}, {Name: "s1", Role: Spine}},
		Links: []Link{{A: End{Device: "h1", Port: "p1"}, Z: End{Device: "s1", Port: "1"}, SpeedMbps: 400_000, MTU: 9000, FEC: FECRS,
			Rail: new(0), LengthM: 3.048, Extra: map[string]string{"备注": "hot"}, Source: Source{File: "plan", Row: 2}}},
	}
	if diff := cmp.Diff(want, p); diff != "" {
		t.Error(diff)
	}
}

func TestLoadFolder(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"a.csv":       ownHeader + "h1,p1,s1,1/1\n",
		"b.dot":       `graph { s1:"1/1" -- h1:p1; h2:p1 -- s1:"1/2" }`,
		"broken.json": `{"links": [{"a_device": "h9", "a_port": "p1", "z_device": "s9", "z_port": "1"},`,
		"devices.csv": "Hostname,Rack,Mgmt IP\nS1,B12,10.0.0.1\nspare1,B13,\n",
		"notes.txt":   "Ask for the keys at the desk.\n",
		"~$open.xlsx": "lock",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Load(folder, LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(p), oneCable+"; h2 p1 > s1 1/2; 1 refused unreadable-file; 1 skipped other-file; 1 skipped mirror"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	devices := []Device{{Name: "h1"}, {Name: "s1", Rack: "B12", Address: "10.0.0.1"}, {Name: "h2"}, {Name: "spare1", Rack: "B13"}}
	if diff := cmp.Diff(devices, p.Devices); diff != "" || len(p.Files) != 3 {
		t.Error(diff, p.Files)
	}
}

func TestLoadLimits(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.csv")
	if _, err := Load(path, LoadOptions{}); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a missing file gave %v", err)
	}
	if os.WriteFile(path, nil, 0o600) != nil || os.Truncate(path, maxFileBytes+1) != nil {
		t.Fatal("cannot make a sparse file")
	}
	if _, err := Load(path, LoadOptions{}); err == nil || !strings.Contains(err.Error(), "limit of 1,024 MiB") {
		t.Errorf("a large file gave %v", err)
	}
	row := ownHeader + "h1,p1,s1,1/1"
	for want, text := range map[string]string{
		"row 2 has more than the limit of 1,024 columns": row + strings.Repeat(",x", 1024),
		"row 3 has more than the limit":                  row + "\n" + strings.Repeat(",", 2<<20),
	} {
		if _, err := loadText(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	// Blank columns and lines are no fault, and a stray quote takes no rows with it, however many follow.
	note := "#" + strings.Repeat("x", 1000) + "\n"
	text := row + strings.Repeat(",", 16_000) + strings.Repeat("\n", 2<<20) + "\"h2,p1,s1,1/2\n" + strings.Repeat(note, 2000) + "h3,p1,s1,1/3\n"
	if p, err := loadText(text, ""); err != nil || p.Links[len(p.Links)-1].A.Device != "h3" {
		t.Errorf("a long file gave %v", err)
	}
	l, _ := newLoader(LoadOptions{})
	l.Problems = make([]Problem, maxRows, maxRows+1)
	if err := l.readBytes("plan", []byte(ownHeader+"note\n")); err == nil || !strings.Contains(err.Error(), "4,000,000 rows") {
		t.Errorf("one row too many gave %v", err)
	}
	l, _ = newLoader(LoadOptions{})
	l.linksFromRanges = maxRanged - 1
	if err := l.readBytes("plan", []byte(ownHeader+"h[1-2],p1,s1,e[1-2]\n")); err == nil || !strings.Contains(err.Error(), "500,000 links") {
		t.Errorf("one name too many gave %v", err)
	}
}

func TestAMistypedSheetIsNamed(t *testing.T) {
	_, err := loadText(written(t, everyField(), "xlsx"), "sheet=Links,sheet=Storage")
	if want := `no sheet named "Storage"; its sheets are Links and Devices`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
