package snmp_test

import (
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport/transporttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/samples/sim"
)

const (
	leafPorts      = 40
	remotePortID   = ".1.0.8802.1.1.2.1.4.1.1.7."
	tenthNeighbour = remotePortID + "0.10.1"
)

// simulateLeaf serves a switch with a host on each port, and returns its address.
func simulateLeaf(t *testing.T) string {
	t.Helper()
	p := &plan.Plan{Devices: []plan.Device{{Name: "leaf0", Role: plan.Leaf}}}
	for i := range leafPorts {
		host := plan.End{Device: fmt.Sprint("gpu", i), Port: "rail0"}
		p.Devices = append(p.Devices, plan.Device{Name: host.Device, Role: plan.Host})
		p.Links = append(p.Links, plan.Link{A: host, Z: plan.End{Device: "leaf0", Port: fmt.Sprint("swp", i+1)}})
	}
	fabric, err := sim.Start(p, sim.Options{Via: []string{"snmp"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = fabric.Close() })
	for _, endpoint := range fabric.Endpoints {
		if endpoint.Device == "leaf0" {
			return endpoint.Address
		}
	}
	t.Fatal("the leaf is not served")
	return ""
}

// quirkyAgent puts a simulated leaf behind a relay that may spoil each reply. A nil reply is dropped.
func quirkyAgent(t *testing.T, spoil func(request, reply *gosnmp.SnmpPacket) []byte) (string, collectors.Options) {
	t.Helper()
	agent, err := net.Dial("udp", simulateLeaf(t))
	if err != nil {
		t.Fatal(err)
	}
	front, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = agent.Close(), front.Close() })
	go func() {
		decoder := gosnmp.GoSNMP{Version: gosnmp.Version2c}
		asked, answered := make([]byte, 1<<16), make([]byte, 1<<16)
		for {
			n, from, err := front.ReadFrom(asked)
			if err != nil {
				return
			}
			_, _ = agent.Write(asked[:n])
			m, err := agent.Read(answered)
			if err != nil {
				return
			}
			request, _ := decoder.SnmpDecodePacket(asked[:n])
			reply, _ := decoder.SnmpDecodePacket(answered[:m])
			if data := spoil(request, reply); data != nil {
				_, _ = front.WriteTo(data, from)
			}
		}
	}()
	login := access.Login{SNMPCommunity: access.NewSecret(sim.Secret)}
	opts := collectors.Options{Credentials: &access.Credentials{Default: login}, Timeout: time.Minute, CablingOnly: true}
	return front.LocalAddr().String(), opts
}

func encode(reply *gosnmp.SnmpPacket) []byte {
	data, _ := reply.MarshalMsg()
	return data
}

func refuse(request, reply *gosnmp.SnmpPacket, status gosnmp.SNMPError) []byte {
	reply.Error, reply.Variables = status, request.Variables
	return encode(reply)
}

func holds(reply *gosnmp.SnmpPacket, oid string) bool {
	for _, v := range reply.Variables {
		if v.Name == oid {
			return true
		}
	}
	return false
}

func TestSNMPReadsEverythingFromAnAwkwardAgent(t *testing.T) {
	for name, spoil := range map[string]func(request, reply *gosnmp.SnmpPacket) []byte{
		"tooBig above seven variables": func(request, reply *gosnmp.SnmpPacket) []byte {
			if len(reply.Variables) > 7 {
				return refuse(request, reply, gosnmp.TooBig)
			}
			return encode(reply)
		},
		"fewer variables than a row": func(request, reply *gosnmp.SnmpPacket) []byte {
			if request.PDUType == gosnmp.GetBulkRequest {
				reply.Variables = reply.Variables[:min(len(reply.Variables), 3)]
			}
			return encode(reply)
		},
		"no GetBulk": func(request, reply *gosnmp.SnmpPacket) []byte {
			if request.PDUType == gosnmp.GetBulkRequest {
				return refuse(request, reply, gosnmp.GenErr)
			}
			return encode(reply)
		},
		"a path that cuts large packets": func(_, reply *gosnmp.SnmpPacket) []byte {
			data := encode(reply)
			return data[:min(len(data), 1400)]
		},
	} {
		t.Run(name, func(t *testing.T) {
			address, opts := quirkyAgent(t, spoil)
			r := transporttest.CollectOne(t, address, opts)
			if r.Tables.Neighbors.State != snapshot.Complete || len(r.Neighbors) != leafPorts || len(r.Ports) != leafPorts {
				t.Errorf("%d neighbours, %d ports: %+v %+v", len(r.Neighbors), len(r.Ports), r.Failure, r.Tables.Neighbors.Failure)
			}
		})
	}
}

func TestASpoiltSNMPWalkIsNeverComplete(t *testing.T) {
	atTenth := func(instead func(request, reply *gosnmp.SnmpPacket) []byte) func(request, reply *gosnmp.SnmpPacket) []byte {
		return func(request, reply *gosnmp.SnmpPacket) []byte {
			if holds(reply, tenthNeighbour) {
				return instead(request, reply)
			}
			return encode(reply)
		}
	}
	row, dead := 0, false
	for name, c := range map[string]struct {
		spoil   func(request, reply *gosnmp.SnmpPacket) []byte
		timeout time.Duration
		cause   snapshot.Cause
		words   string
	}{
		"tooBig for one row": {
			spoil: atTenth(func(request, reply *gosnmp.SnmpPacket) []byte { return refuse(request, reply, gosnmp.TooBig) }),
			cause: snapshot.CauseCutShort, words: "TooBig",
		},
		"genErr": {
			spoil: atTenth(func(request, reply *gosnmp.SnmpPacket) []byte { return refuse(request, reply, gosnmp.GenErr) }),
			cause: snapshot.CauseCutShort, words: "GenErr",
		},
		"silence midway": {
			spoil:   atTenth(func(_, _ *gosnmp.SnmpPacket) []byte { return nil }),
			timeout: 5 * time.Second, cause: snapshot.CauseTimeout, words: "stopped answering",
		},
		"a reply cut midway": {
			spoil: atTenth(func(_, reply *gosnmp.SnmpPacket) []byte { data := encode(reply); return data[:len(data)-9] }),
			cause: snapshot.CauseNotUnderstood, words: "cut off",
		},
		"a reply with no variables": {
			spoil: atTenth(func(_, reply *gosnmp.SnmpPacket) []byte { reply.Variables = nil; return encode(reply) }),
			cause: snapshot.CauseNotUnderstood, words: "garbled",
		},
		"a report in place of the answer": {
			spoil: atTenth(func(_, reply *gosnmp.SnmpPacket) []byte {
				const notInTimeWindows = ".1.3.6.1.6.3.15.1.1.2.0"
				reply.PDUType, reply.Variables = gosnmp.Report, []gosnmp.SnmpPDU{{Name: notInTimeWindows, Type: gosnmp.Counter32, Value: uint32(2)}}
				return encode(reply)
			}),
			cause: snapshot.CauseNotUnderstood, words: "garbled",
		},
		"a subagent that stops midway": {
			spoil: func(_, reply *gosnmp.SnmpPacket) []byte {
				dead = dead || holds(reply, tenthNeighbour)
				if dead {
					for i, v := range reply.Variables {
						if strings.HasPrefix(v.Name, ".1.0.") {
							reply.Variables[i] = gosnmp.SnmpPDU{Name: ".1.3.6.1.2.1.1.1.0", Type: gosnmp.OctetString, Value: "switch"}
						}
					}
				}
				return encode(reply)
			},
			cause: snapshot.CauseCutShort, words: "vanished",
		},
		"OIDs that loop": {
			spoil: atTenth(func(_, reply *gosnmp.SnmpPacket) []byte {
				for i := range reply.Variables {
					if reply.Variables[i].Name == tenthNeighbour {
						reply.Variables[i].Name = remotePortID + "0.1.1"
					}
				}
				return encode(reply)
			}),
			cause: snapshot.CauseCutShort, words: "loop",
		},
		"an endless table": {
			spoil: func(request, reply *gosnmp.SnmpPacket) []byte {
				if len(request.Variables) > 0 && strings.HasPrefix(request.Variables[0].Name, remotePortID) && row > 0 || holds(reply, tenthNeighbour) {
					for i := range reply.Variables {
						if asked := request.Variables[i%len(request.Variables)]; strings.HasPrefix(asked.Name, remotePortID) {
							row++
							reply.Variables[i] = gosnmp.SnmpPDU{Name: fmt.Sprint(remotePortID, "0.10.", row), Type: gosnmp.OctetString, Value: strings.Repeat("x", 1000)}
						}
					}
				}
				return encode(reply)
			},
			timeout: 5 * time.Minute, cause: snapshot.CauseTooLarge, words: "limit",
		},
	} {
		t.Run(name, func(t *testing.T) {
			address, opts := quirkyAgent(t, c.spoil)
			if c.timeout != 0 {
				transporttest.Slow(t)
				opts.Timeout = c.timeout
			}
			r := transporttest.CollectOne(t, address, opts)
			if r.Tables.Neighbors.State == snapshot.Complete {
				t.Error("the table is complete")
			}
			transporttest.WantFailure(t, r.Tables.Neighbors.Failure, c.cause, c.words)
			for _, n := range r.Neighbors {
				if n.PortID == "" {
					t.Fatalf("half a neighbour: %+v", n)
				}
			}
		})
	}
}

func TestANarrowSNMPViewIsNotAnEmptyTable(t *testing.T) {
	address, opts := quirkyAgent(t, func(_, reply *gosnmp.SnmpPacket) []byte {
		for i, v := range reply.Variables {
			if strings.HasPrefix(v.Name, ".1.0.") {
				reply.Variables[i] = gosnmp.SnmpPDU{Name: ".1.3.6.1.2.1.1.1.0", Type: gosnmp.OctetString, Value: "switch"}
			}
		}
		return encode(reply)
	})
	r := transporttest.CollectOne(t, address, opts)
	transporttest.WantFailure(t, r.Tables.Neighbors.Failure, snapshot.CauseUnavailable, "add 1.0.8802")
	if r.Tables.Ports.State != snapshot.Complete {
		t.Errorf("ports: %+v", r.Tables.Ports)
	}
}

func TestSNMPAsksForMoreAgainAfterALoss(t *testing.T) {
	var requests atomic.Int32
	address, opts := quirkyAgent(t, func(_, reply *gosnmp.SnmpPacket) []byte {
		data := encode(reply)
		if n := requests.Add(1); n >= 2 && n <= 5 {
			return data[:len(data)-9]
		}
		return data
	})
	// One by one, it takes a request for each of about 15 columns of each port.
	if r := transporttest.CollectOne(t, address, opts); len(r.Neighbors) != leafPorts || requests.Load() > 4*leafPorts {
		t.Errorf("%d neighbours in %d requests", len(r.Neighbors), requests.Load())
	}
}
