package verify_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/cabling"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/drift"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/internal/hosts"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// exportedState spells every exported field of a fabric's devices, ports and cables. Pointers count by their address.
func exportedState(f *fabric.Fabric) []string {
	var state []string
	add := func(object any) {
		value := reflect.ValueOf(object).Elem()
		var fields []string
		for _, field := range reflect.VisibleFields(value.Type()) {
			own := value.FieldByIndex(field.Index)
			switch {
			case !field.IsExported():
			case own.Kind() == reflect.Pointer:
				fields = append(fields, fmt.Sprint(field.Name, own.Pointer()))
			default:
				fields = append(fields, fmt.Sprint(field.Name, own))
			}
		}
		state = append(state, strings.Join(fields, " "))
	}
	for _, d := range f.Devices {
		add(d)
	}
	for p := range f.EachPort {
		add(p)
	}
	for _, c := range f.AllCables {
		add(c)
	}
	return state
}

func TestChecksLeaveTheFabricAsItIs(t *testing.T) {
	h := testhall.RailHall(8, 4, 2)
	h.Swap("gpu1:rail0", "gpu1:rail1")
	h.Unplug("gpu2:rail2", "leaf0:swp33")
	h.PowerOff("gpu3")
	h.Port("gpu4:rail0").SpeedMbps = 100_000
	h.Reading("gpu5").Host = &snapshot.Host{GPUs: []snapshot.GPU{{Index: 0}}}
	for name, p := range map[string]*plan.Plan{"with a plan": h.Plan, "in an audit": nil} {
		f := fabric.Match(p, h.Snapshot(), fabric.Options{})
		f.CompareWith(fabric.Match(p, testhall.RailHall(8, 4, 2).Snapshot(), fabric.Options{}))
		f.SetStatuses()
		if err := f.Narrow(nil); err != nil {
			t.Fatal(err)
		}
		before := exportedState(f)
		findings := 0
		for _, family := range []func(*fabric.Fabric) check.Outcome{cabling.Check, drift.Lost, health.Check, hosts.Check} {
			findings += len(family(f).Findings)
		}
		if findings == 0 {
			t.Errorf("%s: the checks found nothing", name)
		}
		testhall.WantLines(t, name, exportedState(f), before...)
	}
}
