package gnmi

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	pb "github.com/openconfig/gnmi/proto/gnmi"
	xpath "github.com/openconfig/gnmic/pkg/api/path"
	"github.com/tidwall/gjson"
	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/internal/parse/yang"
	"github.com/railcheck/railcheck/collectors/internal/platform"
	"github.com/railcheck/railcheck/collectors/internal/transport"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// caller is how a test logs in. The zero caller uses plain text and the right password.
type caller struct {
	password string
	tls      *tls.Config
	guard    *access.Guard
	limit    int
}

func read(t *testing.T, c caller, request transport.Request, timeout time.Duration) (*snapshot.Reading, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	request.Login = &access.Login{User: "reader", Password: access.NewSecret(cmp.Or(c.password, "right"))}
	request.Guard = c.guard
	client := Client{tls: c.tls, limit: cmp.Or(c.limit, defaultLimit)}
	return client.Read(ctx, request)
}

func mustRead(t *testing.T, c caller, request transport.Request) *snapshot.Reading {
	t.Helper()
	reading, err := read(t, c, request, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func wantFailure(t *testing.T, err error, cause snapshot.Cause, words string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no failure, want %s", cause)
	}
	if got := fact.Explain(err); got.Cause != cause || !strings.Contains(got.Message.String(), words) {
		t.Errorf("failed with %s: %s; want %s: ...%s...", got.Cause, got.Message, cause, words)
	}
}

const openConfigFacts = `
	name=leaf01; ids.0.value=02:00:00:00:01:00; neighbors.#=2; tables.neighbors.state=complete; tables.ports.state=complete; tables.optics.state=complete
	Ethernet1/1< system_name=gpu01; port_id=rail0; port_kind=interface-name; chassis_id=02:00:00:00:0a:00; age_seconds=40; learned=lldp
	Ethernet2/1< port_id=02:00:00:00:0b:01; learned=mac-table
	Ethernet1/1> speed_mbps=400000; fec=rs544; mtu=9214; counters.rx_bytes.value=7; counters.crc_errors=
	Ethernet1/1> optic.serial=S1; optic.lanes.#=1; optic.lanes.0.rx_mw=1; optic.rx_limits_mw.low_alarm=0.1`

func TestEveryWayGivesTheSameFacts(t *testing.T) {
	for _, only := range allWays() {
		device := openConfigSwitch()
		device.accepts = func(w way) bool { return w == only }
		facttest.Check(t, mustRead(t, caller{}, serve(t, device)), openConfigFacts)
	}
}

func TestNativeModels(t *testing.T) {
	for name, test := range map[string]struct {
		trees map[string]string
		facts string
	}{
		"srlinux": {map[string]string{
			"system/lldp": `{"system-name":"leaf02","interface":[{"name":"ethernet-1/1","neighbor":[{"id":"a","system-name":"spine01","port-id":"ethernet-1/9"}]}]}`,
			"interface":   `{"srl_nokia-interfaces:interface":[{"name":"ethernet-1/1","oper-state":"up","mtu":9232}]}`,
		}, "system.platform=srlinux; tables.neighbors.state=complete\nethernet-1/1< port_id=ethernet-1/9\nethernet-1/1> oper=up; mtu_header_bytes=14"},
		"sonic": {map[string]string{
			"APPL_DB LLDP_ENTRY_TABLE":       `{"Ethernet0":{"lldp_rem_sys_name":"spine01","lldp_rem_port_id":"etp3","lldp_rem_port_id_subtype":"7"}}`,
			"APPL_DB PORT_TABLE":             `{"Ethernet0":{"oper_status":"up","alias":"etp1","speed":"400000"},"PortInitDone":{"lanes":"0"}}`,
			"COUNTERS_DB COUNTERS/Ethernet*": `{"Ethernet0":{"SAI_PORT_STAT_PFC_3_RX_PKTS":"9"}}`,
		}, `ports.#=1; tables.optics.state=failed; tables.optics.failure.cause=unavailable
			Ethernet0< port_id=etp3; port_kind=local
			Ethernet0> detail.aliases.0=etp1; counters.pfc.0.priority=3; counters.pfc.0.received.value=9`},
	} {
		t.Run(name, func(t *testing.T) {
			facttest.Check(t, mustRead(t, caller{}, serve(t, &fakeSwitch{trees: test.trees})), test.facts)
		})
	}
}

func TestMissingLLDPIsNotAnEmptyTable(t *testing.T) {
	for _, tree := range []string{`{}`, `{"state":{"enabled":false}}`} {
		device := openConfigSwitch()
		device.trees["lldp"] = tree
		facttest.Check(t, mustRead(t, caller{}, serve(t, device)),
			"tables.neighbors.state=failed; tables.neighbors.failure.cause=unavailable; tables.ports.state=complete")
	}
}

func replay(t *testing.T, capture string) *snapshot.Reading {
	t.Helper()
	readings, err := yang.Format(platform.All()).Parse(fact.Input{Text: capture})
	if err != nil || len(readings) != 1 {
		t.Fatalf("%d readings, %v", len(readings), err)
	}
	return readings[0]
}

func TestRawCaptureReplays(t *testing.T) {
	request := serve(t, openConfigSwitch())
	var kept string
	request.Keep = func(_ string, data []byte) { kept = string(data) }
	live := mustRead(t, caller{}, request)
	if strings.Contains(kept, "right") {
		t.Error("the capture holds the password")
	}
	if diff := gocmp.Diff(live, replay(t, kept)); diff != "" {
		t.Errorf("replay differs (-live +replay):\n%s", diff)
	}
}

func TestOnlyWhatIsAskedIsRead(t *testing.T) {
	request := serve(t, openConfigSwitch())
	request.Tables = fact.Neighbors
	facttest.Check(t, mustRead(t, caller{}, request), "neighbors.#=1; ports=; tables.ports=")
}

func TestBadStreams(t *testing.T) {
	for name, test := range map[string]struct {
		misbehave func(pb.GNMI_SubscribeServer, *pb.SubscribeResponse) error
		timeout   time.Duration
		cause     snapshot.Cause
	}{
		"ends before its sync": {func(pb.GNMI_SubscribeServer, *pb.SubscribeResponse) error { return nil }, time.Minute, snapshot.CauseCutShort},
		"fails midway": {func(pb.GNMI_SubscribeServer, *pb.SubscribeResponse) error {
			return status.Error(codes.Internal, "agent restarted")
		}, time.Minute, snapshot.CauseCutShort},
		"never syncs": {func(s pb.GNMI_SubscribeServer, _ *pb.SubscribeResponse) error {
			<-s.Context().Done()
			return s.Context().Err()
		}, time.Second, snapshot.CauseTimeout},
		"never ends": {func(s pb.GNMI_SubscribeServer, update *pb.SubscribeResponse) (err error) {
			for err == nil {
				err = s.Send(update)
			}
			return err
		}, time.Minute, snapshot.CauseTooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			device := openConfigSwitch()
			device.accepts, device.misbehave = func(w way) bool { return w.method != get }, test.misbehave
			_, err := read(t, caller{limit: 64 << 10}, serve(t, device), test.timeout)
			wantFailure(t, err, test.cause, "")
		})
	}
}

func TestACutStreamFallsBackToGet(t *testing.T) {
	device := openConfigSwitch()
	device.misbehave = func(pb.GNMI_SubscribeServer, *pb.SubscribeResponse) error { return nil }
	facttest.Check(t, mustRead(t, caller{}, serve(t, device)), openConfigFacts)
}

func TestStalledHandshake(t *testing.T) {
	for _, c := range []caller{{}, {tls: &tls.Config{MinVersion: tls.VersionTLS12}}} {
		_, request := listen(t) // The kernel accepts the connection, and nothing ever answers.
		_, err := read(t, c, request, 200*time.Millisecond)
		wantFailure(t, err, snapshot.CauseTimeout, "")
	}
}

func TestRefusedConnection(t *testing.T) {
	socket, request := listen(t)
	_ = socket.Close()
	_, err := read(t, caller{}, request, time.Minute)
	wantFailure(t, err, snapshot.CauseRefused, "")
}

func TestAWrongPasswordIsSentOnce(t *testing.T) {
	device := openConfigSwitch()
	request, c := serve(t, device), caller{password: "wrong", guard: new(access.Guard)}
	for range 2 {
		_, err := read(t, c, request, time.Minute)
		wantFailure(t, err, snapshot.CauseLogin, "password")
	}
	if n := device.logins.Load(); n != 1 {
		t.Errorf("the password was tried %d times, want 1", n)
	}
}

func TestTLS(t *testing.T) {
	serverPair, ca, _ := certificate(t)
	clientPair, cert, key := certificate(t)
	clients := x509.NewCertPool()
	clients.AddCert(clientPair.Leaf)
	secure := func(auth tls.ClientAuthType) transport.Request {
		config := &tls.Config{Certificates: []tls.Certificate{serverPair}, ClientAuth: auth, ClientCAs: clients, MinVersion: tls.VersionTLS12}
		return serve(t, openConfigSwitch(), grpc.Creds(credentials.NewTLS(config)))
	}
	ordinary, mutual := secure(tls.NoClientCert), secure(tls.RequireAndVerifyClientCert)
	for name, test := range map[string]struct {
		request transport.Request
		trust   access.Login
		words   string
	}{
		"verified by default": {ordinary, access.Login{}, "--tls-ca"},
		"with the CA":         {ordinary, access.Login{TLSCA: ca}, ""},
		"another name":        {ordinary, access.Login{TLSCA: ca, TLSServerName: "leaf99"}, "--tls-server-name"},
		"unchecked":           {ordinary, access.Login{TLSSkipVerify: new(true)}, ""},
		"client certificate":  {mutual, access.Login{TLSCA: ca, TLSCert: cert, TLSKey: key}, ""},
		"plain server":        {serve(t, openConfigSwitch()), access.Login{TLSCA: ca}, "TLS"},
	} {
		t.Run(name, func(t *testing.T) {
			config, err := tlsConfig(test.trust)
			if err != nil {
				t.Fatal(err)
			}
			if test.words == "" {
				facttest.Check(t, mustRead(t, caller{tls: config}, test.request), "name=leaf01")
				return
			}
			_, err = read(t, caller{tls: config}, test.request, time.Minute)
			wantFailure(t, err, snapshot.CauseTLS, test.words)
		})
	}
	// Under TLS 1.3 the refusal races with the client's first write, so the cause varies and the remedy does not.
	config, _ := tlsConfig(access.Login{TLSCA: ca})
	if _, err := read(t, caller{tls: config}, mutual, time.Minute); err == nil || !strings.Contains(err.Error(), "client certificate") {
		t.Errorf("without a client certificate: %v", err)
	}
	for _, bad := range []access.Login{{TLSCA: key}, {TLSCA: ca + ".missing"}, {TLSCert: cert}, {TLSCert: ca, TLSKey: key}} {
		if _, err := tlsConfig(bad); err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
}

func TestAPlansPlatformIsOnlyAHint(t *testing.T) {
	for _, name := range []string{"SONiC", "SN5600"} {
		request := serve(t, &fakeSwitch{trees: map[string]string{"APPL_DB LLDP_ENTRY_TABLE": `{"Ethernet0":{"lldp_rem_port_id":"etp3"}}`}})
		request.Platform = name
		facttest.Check(t, mustRead(t, caller{}, request), "system.platform=sonic; neighbors.#=1")
	}
}

// withPorts has a switch send more after its ports, and then its sync. It has no Get to fall back on.
func withPorts(more ...*pb.SubscribeResponse) *fakeSwitch {
	device := openConfigSwitch()
	device.accepts = func(w way) bool { return w.method == once }
	device.misbehave = func(s pb.GNMI_SubscribeServer, sent *pb.SubscribeResponse) error {
		if sent.GetUpdate().GetUpdate()[0].GetPath().GetElem()[0].GetName() == "interfaces" {
			for _, reply := range more {
				_ = s.Send(reply)
			}
		}
		return s.Send(&pb.SubscribeResponse{Response: &pb.SubscribeResponse_SyncResponse{SyncResponse: true}})
	}
	return device
}

func tree(path, text string) *pb.SubscribeResponse {
	parsed, _ := xpath.ParsePath(path)
	update := &pb.Update{Path: parsed, Val: &pb.TypedValue{Value: &pb.TypedValue_JsonVal{JsonVal: []byte(text)}}}
	return &pb.SubscribeResponse{Response: &pb.SubscribeResponse_Update{Update: &pb.Notification{Update: []*pb.Update{update}}}}
}

func TestNoPortIsLostFromAWholeList(t *testing.T) {
	const third = "interfaces/interface[name=Ethernet3/1]"
	//nolint:staticcheck // Old servers still send it.
	fault := &pb.SubscribeResponse{Response: &pb.SubscribeResponse_Error{Error: &pb.Error{Code: uint32(codes.Internal)}}}
	for name, test := range map[string]struct {
		device *fakeSwitch
		facts  string
	}{
		"a tree that is cut":   {withPorts(tree(third, `{"state":{"oper-st`)), "tables.ports.state=failed; tables.ports.failure.cause=not-understood"},
		"a tree without floor": {withPorts(tree(third, strings.Repeat("[", 20<<20))), "tables.ports.state=failed"},
		"an error in band":     {withPorts(fault), "tables.ports.state=failed; tables.ports.failure.cause=cut-short"},
		"a leaf that is bare":  {withPorts(tree(third+"/state/description", "to spine")), "tables.ports.state=complete; ports.#=3"},
		"a port with no state": {withPorts(tree(third, `{"config":{"mtu":9000}}`)), "ports.#=3\nEthernet3/1> oper="},
		"keys in the values": {withPorts(
			tree("interfaces/interface", `{"name":"Ethernet3/1","state":{"oper-status":"UP"}}`),
			tree("interfaces/interface", `{"name":"Ethernet4/1","state":{"oper-status":"DOWN"}}`),
		), "ports.#=4\nEthernet3/1> oper=up\nEthernet4/1> oper=down"},
	} {
		t.Run(name, func(t *testing.T) { facttest.Check(t, mustRead(t, caller{}, serve(t, test.device)), test.facts) })
	}
}

func TestADeniedPasswordIsSentToThreeDevicesInAll(t *testing.T) {
	var asked atomic.Int32
	deny := grpc.StreamInterceptor(func(any, grpc.ServerStream, *grpc.StreamServerInfo, grpc.StreamHandler) error {
		asked.Add(1)
		return status.Error(codes.PermissionDenied, "no")
	})
	c := caller{guard: new(access.Guard)}
	for range 5 {
		_, _ = read(t, c, serve(t, openConfigSwitch(), deny), time.Minute)
	}
	if asked.Load() != 3 {
		t.Errorf("%d devices were asked", asked.Load())
	}
}

func TestAStreamWithNoSyncLeavesTimeForTheNextQuery(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a stream to stall")
	}
	device := withPorts()
	device.accepts = func(w way) bool { return w.method == stream }
	sync := device.misbehave
	device.trees["system/state"] = `{"hostname":"leaf01"}`
	device.misbehave = func(s pb.GNMI_SubscribeServer, sent *pb.SubscribeResponse) error {
		if sent.GetUpdate().GetUpdate()[0].GetPath().GetElem()[0].GetName() == "system" {
			<-s.Context().Done()
		}
		return sync(s, sent)
	}
	reading, err := read(t, caller{}, serve(t, device), 8*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	facttest.Check(t, reading, "tables.optics.state=complete")
}

func TestNoNeighboursIsConfirmedByTheListItself(t *testing.T) {
	device := openConfigSwitch()
	device.trees["lldp"] = `{"state":{"system-name":"leaf01"}}`
	facttest.Check(t, mustRead(t, caller{}, serve(t, device)), "tables.neighbors.state=complete")

	device = &fakeSwitch{trees: map[string]string{"lldp": device.trees["lldp"], "lldp/interfaces": gjson.Get(lldpTree, "interfaces").Raw}}
	facttest.Check(t, mustRead(t, caller{}, serve(t, device)), "tables.neighbors.state=complete\nEthernet1/1< system_name=gpu01")

	request := serve(t, &fakeSwitch{trees: map[string]string{"lldp": device.trees["lldp"], "lldp/interfaces": `{"interface":[`}})
	var kept string
	request.Keep = func(_ string, data []byte) { kept = string(data) }
	facttest.Check(t, mustRead(t, caller{}, request), "tables.neighbors.state=partial; tables.neighbors.failure.cause=not-understood")
	facttest.Check(t, replay(t, kept), "tables.neighbors.state=partial")
}

func TestAServerThatNeverAnswersCapabilitiesIsStillRead(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for a call to stall")
	}
	hang := grpc.UnaryInterceptor(func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, answer grpc.UnaryHandler) (any, error) {
		if _, ok := request.(*pb.CapabilityRequest); ok {
			<-ctx.Done()
		}
		return answer(ctx, request)
	})
	facttest.Check(t, mustRead(t, caller{guard: new(access.Guard)}, serve(t, openConfigSwitch(), hang)), openConfigFacts)
}
