package plan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The second path is written from its other end, and its first row starts at a panel. Both run through the trunk T1.
const twoPaths = `a_device,a_port,a_role,a_panel_label,z_device,z_port,z_role,z_rack,label,media,length
h1,p1,,,ppA,1,patch panel,A,J1,SMF,2
ppA,1,,,ppB,7,patch panel,B,T1,SMF,60
s1,e1,,Front 1,ppB,7,,,K1,SMF,5
ppB,8,,,s1,e2,,,K2,SMF,5
ppA,2,,,ppB,8,,,T1,SMF,60
h2,p1,,OSFP1,ppA,2,,,J2,SMF,2
`

func TestAPathKeepsItsCords(t *testing.T) {
	p, err := loadText(twoPaths, "")
	if err != nil {
		t.Fatal(err)
	}
	describe := func(p *Plan) (lines []string) {
		for i := range p.Links {
			l := &p.Links[i]
			lines = append(lines, fmt.Sprint(l.LabelAt(0), " to ", l.LabelAt(1), " ", l.LengthM, " m"))
			for _, piece := range Pieces([]*Link{l}) {
				lines = append(lines, piece.Label+" "+piece.A.name()+" > "+piece.Z.name())
			}
		}
		for _, part := range p.Parts() {
			if part.Kind == "cable" || part.Item.String() == "Patch panel" {
				lines = append(lines, fmt.Sprint(part.Count, " ", part.Item))
			}
		}
		return lines
	}
	want := []string{
		"J1 to K1 67 m", "J1 h1 p1 > ppA 1", "T1 ppA 1 > ppB 7", "K1 ppB 7 > s1 e1",
		"J2 to K2 67 m", "J2 h2 p1 > ppA 2", "T1 ppA 2 > ppB 8", "K2 ppB 8 > s1 e2",
		"2 Patch panel", "2 Cable, SMF, 2 m", "2 Cable, SMF, 5 m", "1 Trunk between patch panels, SMF, 60 m",
	}
	if diff := cmp.Diff(want, describe(p)); diff != "" {
		t.Error(diff)
	}
	if a, z := p.Links[1].PanelLabelAt(0), p.Links[0].PanelLabelAt(1); a != "OSFP1" || z != "Front 1" {
		t.Errorf("the far devices' printed names are %q and %q", a, z)
	}
	for _, format := range []string{"csv", "yaml", "json", "dot"} {
		var written strings.Builder
		if err := p.Write(&written, format); err != nil {
			t.Fatal(err)
		}
		again, err := loadText(written.String(), "")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, describe(again)); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestPrintedNamesAreReadAsPeopleTitleThem(t *testing.T) {
	for _, text := range []string{
		"a_device,a_port,z_device,z_port,a_panel_label,z_panel_label\nh1,p1,s1,e1,OSFP1,Port 9\n",
		"a_device,a_port,z_device,z_port,Source Panel Label,Z PANEL LABEL\nh1,p1,s1,e1,OSFP1,Port 9\n",
		"本端设备,本端端口,本端面板丝印,对端设备,对端端口,对端面板丝印\nh1,p1,OSFP1,s1,e1,Port 9\n",
		"a_device,a_port,z_device,z_port,a_panel_label\nh1,p1,s1,e1,OSFP1\ns1,e1,h1,p1,Port 9\n",
	} {
		p, err := loadText(text, "")
		if err != nil {
			t.Fatal(err)
		}
		if l := &p.Links[0]; l.PanelLabelAt(0) != "OSFP1" || l.PanelLabelAt(1) != "Port 9" || len(p.IgnoredColumns) > 0 {
			t.Errorf("%q gives %v, and ignores %v", text, l.Extra, p.IgnoredColumns)
		}
	}
}
