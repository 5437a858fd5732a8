package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/screen"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/textfile"
)

func parse(in fact.Input) (*snapshot.Reading, error) {
	for _, f := range Formats() {
		if f.Recognise(in) {
			readings, err := f.Parse(in)
			if err != nil {
				return nil, err
			}
			return readings[0], nil
		}
	}
	return nil, errors.New("not recognised")
}

// facts writes a reading one subject to a line, so that a test can state values as they stand in a file.
func facts(r *snapshot.Reading) string {
	var out strings.Builder
	say := func(subject string, pairs ...any) {
		out.WriteString(subject)
		for i := 0; i < len(pairs); i += 2 {
			if value := spell(pairs[i+1]); value != "" {
				fmt.Fprintf(&out, " %s=%s", pairs[i], value)
			}
		}
		out.WriteString(" \n")
	}
	h := cmp.Or(r.Host, &snapshot.Host{})
	kinds := map[snapshot.PCIKind]int{}
	for _, d := range h.Devices {
		kinds[d.Kind]++
		say(d.Address, "kind", d.Kind, "parent", d.Parent, "numa", d.NUMA, "socket", d.Socket, "link", d.Link,
			"rate", d.Link.RateMbps, "acs", d.ACSRedirect, "id", d.ID, "slot", d.Slot, "rated", d.RatedMbps)
	}
	say("host", "name", r.Name, "gpus", len(h.GPUs), "count", h.GPUCount, "nics", len(h.NICs),
		"pci-gpus", kinds[snapshot.PCIGPU], "pci-nics", kinds[snapshot.PCINIC], "layout", cmp.Or(h.Layout, "usual"),
		"virtual", h.Virtual, "driver", h.GPUDriver, "direct", h.GPUDirect, "job", h.JobGPUs,
		"faulty", h.DriverFault != "", "ranks", len(r.RankTable()))
	for _, g := range h.GPUs {
		say(fmt.Sprint("gpu", g.Index), "address", g.Address, "numa", g.NUMA, "link", g.Link,
			"peers", strings.Join(g.Peers, ","), "port", g.Port, "saved", g.SavedAddress, "health", g.NetHealth, "model", g.Model)
	}
	for _, g := range h.GPUs {
		if pod := g.SuperPod; pod != nil {
			say("pod:"+g.Port, "id", pod.ID, "server", pod.ServerIndex, "sdid", pod.SDID)
		}
	}
	for _, n := range h.IMEX {
		say("imex:"+n.Address, "local", n.Local, "status", n.Status, "links", strings.ReplaceAll(n.Links, " ", ","))
	}
	for _, n := range h.NICs {
		say(n.Name, "address", n.Address, "port", n.Port, "firmware", n.Firmware, "speed", n.SpeedMbps, "vf", n.VirtualFunction,
			"to", strings.ReplaceAll(fmt.Sprintf("%v", n.Distances), " ", ","))
	}
	for _, k := range r.RankTable() {
		say(fmt.Sprint("rank", k.Rank), "gpu", k.GPU, "address", k.Address, "server", k.Server)
	}
	for _, p := range r.Ports {
		d, c, o := fact.Or0(p.Detail), fact.Or0(p.Counters), fact.Or0(p.Optic)
		rdma := fact.Or0(c.RDMA)
		say("port:"+p.Name, "oper", cmp.Or(p.Oper.String(), "unknown"), "speed", p.SpeedMbps, "fec", p.FEC, "mac", p.MAC,
			"aliases", d.Aliases, "rdma", d.RDMAName, "guid", d.GUID, "ip", d.Addresses, "changed", d.LastChangeSeconds,
			"rx-errors", c.RxErrors, "tx-errors", c.TxErrors, "crc", c.CRCErrors, "downs", c.LinkDowns,
			"retransmits", rdma.Retransmits, "ecn", rdma.ECNMarked, "cnp-received", rdma.CNPReceived,
			"present", o.Present, "serial", o.Serial, "rx-low", o.RxLimitsMW.LowAlarm)
		for i, lane := range o.Lanes {
			say(fmt.Sprintf("lane:%s/%d", p.Name, i), "rx", lane.RxMW, "tx", lane.TxMW)
		}
	}
	for _, n := range r.Neighbors {
		say("neighbor:"+n.LocalPort, "port", n.PortID, "system", n.SystemName, "chassis", n.ChassisID, "ttl", n.TTLSeconds)
	}
	return out.String()
}

// spell is empty for a value that is unknown.
func spell(value any) string {
	switch v := value.(type) {
	case *int:
		return deref(v)
	case *int64:
		return deref(v)
	case *bool:
		return deref(v)
	case *float64:
		return deref(v)
	case snapshot.Counter:
		if !v.Known() {
			return ""
		}
		return fmt.Sprint(v.Value)
	case snapshot.PCIeLink:
		if v.Width+v.MaxWidth == 0 {
			return ""
		}
		return fmt.Sprintf("%dx%d/%dx%d", v.Generation, v.Width, v.MaxGeneration, v.MaxWidth)
	}
	if text := fmt.Sprint(value); text != "0" && text != "[]" {
		return text
	}
	return ""
}

func deref[T any](p *T) string {
	if p == nil {
		return ""
	}
	return fmt.Sprint(*p)
}

// expect checks that each wanted subject has each of its facts, or that the error holds the words after "error:".
func expect(t *testing.T, in fact.Input, wants ...string) {
	t.Helper()
	r, err := parse(in)
	if words, refused := strings.CutPrefix(wants[0], "error: "); refused || err != nil {
		if !refused || err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got error %v, want %q", err, wants[0])
		}
		return
	}
	all := "\n" + facts(r)
	for _, want := range wants {
		fields := strings.Fields(want)
		_, line, found := strings.Cut(all, "\n"+fields[0]+" ")
		line, _, _ = strings.Cut(line, "\n")
		if !found || slices.ContainsFunc(fields[1:], func(fact string) bool { return !strings.Contains(" "+line, " "+fact+" ") }) {
			t.Errorf("want %s\n got %s %s", want, fields[0], line)
		}
	}
}

func TestEverySampleOfTheCorpus(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/corpus.txtar")
	if err != nil || len(archive.Files) == 0 {
		t.Fatal("no samples", err)
	}
	for _, sample := range archive.Files {
		name, command, _ := strings.Cut(sample.Name, " $ ")
		t.Run(name, func(t *testing.T) {
			text := textfile.Decode([]byte(facttest.Corpus(t, "hosts/"+name)))
			in := fact.Input{Text: screen.Read(string(text)).Text, Command: command, File: path.Base(name)}
			expect(t, in, strings.Split(strings.TrimSpace(string(sample.Data)), "\n")...)
		})
	}
}
