package plan

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const (
	notedHeader = "a_device,a_port,z_device,z_port,note\n"
	firstRow    = "h1,p1,s1,1/1\n"
	twoCables   = oneCable + "; h2 p1 > s1 1/2"
	threeCables = twoCables + "; h3 p1 > s1 1/3"
)

func wantOutline(t *testing.T, text, want string) {
	t.Helper()
	p, err := loadText(text, "")
	if err != nil {
		t.Errorf("%q: %v", text, err)
	} else if got := outline(p); got != want {
		t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
	}
}

func TestDittos(t *testing.T) {
	for _, mark := range []string{`"`, `""""`, "''", "〃", "”", "同上", "（同上）", "Ditto", "do.", `--"--`, "Same as above", "↑"} {
		rows := "h2,X,X,1/2\nRack B\nh3,p1,X,1/3\n"
		wantOutline(t, ownHeader+firstRow+strings.ReplaceAll(rows, "X", mark), threeCables+"; 4 skipped no-cable")
		wantOutline(t, ownHeader+strings.ReplaceAll("h2,p1,X,1/2\n", "X", mark)+firstRow, oneCable+"; 2 refused ditto")
		rows = "h1,p1,s1,1/1\nX,p2,s1,1/2\nX,p3,s1,1/3\n"
		wantOutline(t, ownHeader+strings.ReplaceAll(rows, "X", mark), oneCable+"; h1 p2 > s1 1/2; h1 p3 > s1 1/3")
	}
	wantOutline(t, ownHeader+firstRow+"h2,p1,同左,1/2\n", oneCable+"; 3 refused ditto")
}

func TestQuotes(t *testing.T) {
	for rows, want := range map[string]string{
		"h1,p1,s1,1/1,\"\nh2,p1,s1,1/2,\nh3,p1,s1,1/3,\"\n":             threeCables,
		"h1,p1,s1,1/1,\"\nh2,p1,s1,1/2,19\" rack\nh3,p1,s1,1/3,\"new\n": threeCables,
		"h1,p1,s1,1/1,\"\nh2,p1,s1,1/2,\"a, b\"\nh3,p1,s1,1/3,\n":       threeCables,
		"h1,p1,s1,1/1,\"\nsee B12, tray 4, 400G, U18, C-7\"\n":          oneCable,
		"h1,p1,s1,1/1,\"new\nh2,p1,s1,1/2,\nh3,p1,s1,1/3,19\"\n":        oneCable + "; 2 refused quoted-rows",
		"h1,p1,s1,1/1,\n\"h2,p1,s1,1/2,\n":                              oneCable + "; 3 refused stray-quote",
	} {
		wantOutline(t, notedHeader+rows, want)
	}
}

func TestNoRowIsLost(t *testing.T) {
	for row, want := range map[string]string{
		"h2;p1;s1;1/2\n":                                  twoCables,
		"h2\tp1\ts1\t1/2\n":                               twoCables,
		"h2，p1，s1，1/2\n":                                  twoCables,
		"From;Port;To;Port\nh2;p1;s1;1/2\n":               twoCables,
		"z_device;z_port;a_device;a_port\ns1;1/2;h2;p1\n": twoCables,
		"h2;p1;s1;1/2;400G\n":                             oneCable + "; 3 refused other-separator",
		"h2 p1 s1 1/2\n":                                  oneCable + "; 3 refused other-separator",
		"h2:p1 -> s1:1/2\n":                               oneCable + "; 3 refused other-separator",
		"h2,p1;s1;1/2\n":                                  oneCable + "; 3 refused other-separator",
		",,h2,p1,s1,1/2\n":                                oneCable + "; 3 refused long-row",
		"Racks A01; A02; A03; A04\n":                      oneCable + "; 3 skipped no-cable",
		"Phase 2; ask Li; in May; maybe\n":                oneCable + "; 3 skipped no-cable",
		"h":                                               oneCable + "; 3 refused cut-short",
		"From,Jack,To,Hole\n":                             oneCable + "; 3 refused unknown-header",
		"h2,p1,s":                                         oneCable + "; 3 refused cut-short",
		"h[2-3],p1,s1,1/[2-":                              oneCable + "; 3 refused bad-range",
		"h2,p1,s1,1/2":                                    twoCables,
		"End of list":                                     oneCable + "; 3 skipped no-cable",
	} {
		wantOutline(t, ownHeader+firstRow+row, want)
	}
	wantOutline(t, "h2,p1,s1,1/2\n"+ownHeader+firstRow, oneCable+"; 1 refused above-header")
}

func TestCancelledRows(t *testing.T) {
	const cancelled = oneCable + "; 3 skipped cancelled"
	for cell, want := range map[string]string{
		"状态:取消": cancelled, "状态:已作废": cancelled, "State:CANCELLED": cancelled, "Status:Not used": cancelled,
		"Action:Remove": cancelled, "是否取消:是": cancelled, "备注:取消，改接 s2": cancelled, "Notes:Canceled by Li": cancelled,
		"Remarks:(void)": cancelled, ":取消": cancelled,
		"Status:Cancelled cable": cancelled, "Notes:This link was cancelled": cancelled, "Notes:delete this row": cancelled,
		"Status:Removed (rev B)": cancelled, "Status:To be removed": cancelled, "备注:已删除该线": cancelled, "状态:无效": cancelled,
		"Notes:delete line card 2 first": twoCables, "Status:Not installed": twoCables,
		"状态:已完成": twoCables, "Cancelled:no": twoCables, "Notes:remove dust cap": twoCables, "Notes:avoid tray 4": twoCables,
		"Old cable:deleted": twoCables, "备注:客户可能取消": twoCables + "; 3 conflict maybe-cancelled",
	} {
		title, text, _ := strings.Cut(cell, ":")
		wantOutline(t, fmt.Sprintf("From,Port,To,Port,%s\nh1,p1,s1,1/1,\nh2,p1,s1,1/2,%s\n", title, text), want)
	}
	for row, want := range map[string]string{
		"h2（取消）,p1,s1,1/2": cancelled, "~~h2~~,~~p1~~,~~s1~~,~~1/2~~": cancelled, "h2,p\u03361\u0336,s1,2\u0336": cancelled,
		"h2,p1,s1,~~1/9~~ 1/2": twoCables, "h2,p1,s1,~~1/2~~": oneCable + "; 3 refused partly-struck",
	} {
		wantOutline(t, ownHeader+firstRow+row+"\n", want)
	}
}

func TestStruckCellsOfAWorkbook(t *testing.T) {
	book := excelize.NewFile()
	var failures []error
	for i, row := range []string{"From Port To Port", "h1 p1 s1 1/1", "h9 p1 s1 9", "h2 p1 s1 x", "h8 p1 s1 8", "h7 x s1 x"} {
		failures = append(failures, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), new(strings.Fields(row))))
	}
	struck := &excelize.Font{Strike: true}
	style, err := book.NewStyle(&excelize.Style{Font: struck})
	failures = append(failures, err, book.SetCellStyle("Sheet1", "A3", "D3", style), book.SetCellStyle("Sheet1", "A5", "A5", style),
		book.SetCellRichText("Sheet1", "D4", []excelize.RichTextRun{{Text: "1/9", Font: struck}, {Text: " 1/2"}}),
		book.SetCellRichText("Sheet1", "B6", []excelize.RichTextRun{{Text: "p1", Font: struck}}),
		book.SetCellRichText("Sheet1", "D6", []excelize.RichTextRun{{Text: "7", Font: struck}}))
	data, err := book.WriteToBuffer()
	if err := errors.Join(append(failures, err)...); err != nil {
		t.Fatal(err)
	}
	wantOutline(t, data.String(), twoCables+"; 3 skipped cancelled; 5 refused partly-struck; 6 skipped cancelled")
}

func TestRunsOfPorts(t *testing.T) {
	const two = "s1 swp3 > s2 swp7; s1 swp4 > s2 swp8"
	for rows, want := range map[string]string{
		"s1,swp3-4,s2,swp7-8":             two,
		"s1,swp3-swp4,s2,swp7~8":          two,
		"s1,swp3 to 4,s2,swp[7-8]":        two,
		"s1,swp3、swp4,s2,\"swp7, 8\"":     two,
		"s1,swp3至4,s2,\"swp[7,8]\"":       two,
		"s1,1/3-1/4,s2,et-0/0/7-et-0/0/8": "s1 1/3 > s2 et-0/0/7; s1 1/4 > s2 et-0/0/8",
		"s1,Et1/3-4,s2,Ethernet9-10":      "s1 Et1/3 > s2 Ethernet9; s1 Et1/4 > s2 Ethernet10",
		"h01-h02,p1,s1,1-2":               "h01 p1 > s1 1; h02 p1 > s1 2",
		"h01~02,p1,s1,swp[1-2]":           "h01 p1 > s1 swp1; h02 p1 > s1 swp2",
		"s1-2,3-4,s2,7-8":                 "s1-2 3 > s2 7; s1-2 4 > s2 8",
		"s1,e1-3,s2,e1-3":                 "s1 e1-3 > s2 e1-3",
		"h1,nic-03,s1,et-0/0/1":           "h1 nic-03 > s1 et-0/0/1",
		"s1,1-2,s2,1-2\ns1,1-1,s2,1-1":    "s1 1-2 > s2 1-2; s1 1-1 > s2 1-1",
		"s1,1-2,s2,1-2\ns1,1-3,s2,1-3":    "s1 1-2 > s2 1-2; s1 1-3 > s2 1-3",
		"s1,49-50,s2,7\nh1,p1,s1,1/1":     oneCable + "; 2 refused bad-range",
		"s1,49~50,s2,7\nh1,p1,s1,1/1":     oneCable + "; 2 refused bad-range",
		"s1,49-50,s2,7-9\nh1,p1,s1,1/1":   oneCable + "; 2 refused bad-range",
	} {
		wantOutline(t, ownHeader+rows+"\n", want)
	}
}

func TestCommonHeaders(t *testing.T) {
	for _, header := range []string{
		"Endpoint A Name,Endpoint A Interface,Endpoint B Name,Endpoint B Interface", "Source Devices,Source Port(s),Dest Devices,Dest Port(s)",
		"Device A,Device A Port,Device B,Device B Port", "Switch 1,Switch 1 Port,Switch 2,Switch 2 Port", "End 1,End 1 Port,End 2,End 2 Port",
		"Device,Interface,Connected Device,Connected Port", "Servers,Server Ports,Switch,Switch Ports", "Hostname,NIC,Switch Name,Switch Port",
		"源端设备,源端端口,宿端设备,宿端端口", "A侧设备名称,A侧端口编号,B侧设备名称,B侧端口编号", "设备1,端口1,设备2,端口2", "设备A,设备A端口,设备B,设备B端口",
		"服务器名称,服务器端口,交换机名称,交换机端口", "From Switch,From Switch Port,To Switch,To Switch Port", "A Device Name,A Port #,B Device Name,B Port #",
	} {
		wantOutline(t, header+"\n"+firstRow, oneCable)
	}
	_, err := loadText("Box,Kind,Jack,Crate,Sort,Hole\nh1,Server,p1,s1,Leaf,1/1\n", "")
	if err == nil || !strings.Contains(err.Error(), `row 1: the columns`) {
		t.Errorf("a row of values was taken for the header: %v", err)
	}
}

func TestChineseColumnsInTheParts(t *testing.T) {
	p, err := loadText(`本端设备,本端端口,本端角色,本端光模块型号,对端设备,对端端口,对端角色,对端光模块型号,线缆型号,施工队
a1,p1,AI服务器,QSFP112-SR4,b1,1,参数面Leaf交换机,OSFP-SR8,MPO多模光纤,三队
`, "")
	if err != nil {
		t.Fatal(err)
	}
	var items []string
	for _, part := range p.Parts() {
		items = append(items, part.Item.String())
	}
	want := []string{"AI服务器", "参数面Leaf交换机", "Cable, MPO多模光纤", "Transceiver, MPO多模光纤, OSFP-SR8", "Transceiver, MPO多模光纤, QSFP112-SR4"}
	if !slices.Equal(items, want) || !slices.Equal(p.IgnoredColumns, []string{"施工队"}) || p.Devices[1].Role.Standard() != Leaf {
		t.Errorf("got %q, ignoring %q, with the role %q", items, p.IgnoredColumns, p.Devices[1].Role.Standard())
	}
}

func TestAListOfDevicesMayCountPortsAndHoldRanges(t *testing.T) {
	p, err := loadText(ownHeader+firstRow+"\nHostname,Rack,Ports,GPUs\nh[1-2],B7,4,8\n", "")
	if err != nil || len(p.Devices) != 3 || p.Devices[0].Rack != "B7" || p.Devices[2].Rack != "B7" {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestANetworkTakesTheNameOfItsSheet(t *testing.T) {
	book := excelize.NewFile()
	var failures []error
	for n, name := range []string{"参数面", "存储面"} {
		_, err := book.NewSheet(name)
		failures = append(failures, err)
		for i, row := range []string{
			"本端设备 本端端口 本端角色 对端设备 对端端口 对端角色",
			fmt.Sprintf("a1 eth%d AI服务器 b%[1]d 1 %sLeaf", n, name), fmt.Sprintf("a2 eth%d 同上 同上 2 〃", n),
		} {
			failures = append(failures, book.SetSheetRow(name, fmt.Sprint("A", i+1), new(strings.Fields(row))))
		}
	}
	data, err := book.WriteToBuffer()
	if err := errors.Join(append(failures, err)...); err != nil {
		t.Fatal(err)
	}
	p, err := loadText(data.String(), "")
	if err != nil {
		t.Fatal(err)
	}
	var cables []string
	for _, part := range p.Parts() {
		if part.Kind == "cable" {
			cables = append(cables, fmt.Sprint(part.Network, " ", part.Count))
		}
	}
	if want := []string{"参数面 2", "存储面 2"}; !slices.Equal(cables, want) {
		t.Errorf("got %q, want %q", cables, want)
	}
}

func TestCablesUnderUnknownHeadersAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Server,Card,Goes to,At\nh2,eth0,s1,swp2\n":             "; 1 refused unreadable-file",
		"From,Port,Goes to,At\nh2,ens1np0,s1,400GE1/0/2\n":      "; 1 refused unreadable-file",
		"h2,mlx5_0,s1,Ethernet1/2\n":                            "; 1 refused unreadable-file",
		"Box,Kernel,RDMA,Number\nh2,eth0,mlx5_0,10.0.0.2\n":     "; 1 skipped other-file",
		"Box,First,Number,Second\nh2,eth0,10.0.0.2,eth1,mtu9\n": "; 1 skipped other-file",
	} {
		folder := t.TempDir()
		for name, text := range map[string]string{"a.csv": ownHeader + firstRow, "b.csv": text} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		p, err := Load(folder, LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(p); got != oneCable+want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, oneCable+want)
		}
	}
}
