package saved

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
)

func TestASuppliedTableKeepsItsOptics(t *testing.T) {
	const header = "device;port;oper;optic_type;rx_dbm;rx_limits_dbm;temperature_c;lane_pre_fec_ber;link_downs;logical\n"
	got := read(t, files{
		"a.csv": header + "leaf01;swp1;up;400G-FR4;'-10.00 ? 0,00;-10 ? ? 0;41,5;? 2e-6;255;armed\n",
	}.write(t), Options{})
	want(t, got, "leaf01/")
	facttest.Check(t, got.Readings[0], "tables.optics.state=partial\nswp1> optic.media=smf; optic.lanes.0.rx_mw=0.1; "+
		"optic.lanes.1.rx_mw=; optic.lanes.2.rx_mw=1; optic.rx_limits_mw.high_alarm=1; optic.temperature_c=41.5; "+
		"optic.lanes.1.pre_fec_ber=2e-06; counters.link_downs.saturated=true; logical=armed")

	got = read(t, files{"b.csv": header + "leaf01;swp1;up;;-1.2,-9.5;;;;;\n"}.write(t), Options{})
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0].String(), `row 2: "-1.2,-9.5"`) {
		t.Errorf("lanes parted by a comma gave the warnings %v", got.Warnings)
	}
}
