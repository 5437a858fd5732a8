package gnmi

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	pb "github.com/openconfig/gnmi/proto/gnmi"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/internal/transport"
)

const (
	lldpTree = `{"state":{"system-name":"leaf01","chassis-id":"02:00:00:00:01:00"},"interfaces":{"interface":[
		{"name":"Ethernet1/1","neighbors":{"neighbor":[{"id":"1","state":{"system-name":"gpu01","chassis-id":"02:00:00:00:0A:00",
		"chassis-id-type":"MAC_ADDRESS","port-id":"rail0","port-id-type":"INTERFACE_NAME","age":"40"}}]}}]}}`
	interfacesTree = `{"openconfig-interfaces:interface":[
		{"name":"Ethernet1/1","state":{"oper-status":"UP","mtu":9214,"transceiver":"Xcvr1","physical-channel":[2],"counters":{"in-octets":"7"}},
		 "openconfig-if-ethernet:ethernet":{"state":{"port-speed":"openconfig-if-ethernet:SPEED_400GB","fec-mode":"FEC_RS544"}}},
		{"name":"Ethernet2/1","state":{"oper-status":"UP"}}]}`
	componentsTree = `{"component":[{"name":"Xcvr1","state":{"serial-no":"S1   "},"transceiver":{"state":{"present":"PRESENT"},
		"physical-channels":{"channel":[{"index":1,"state":{"input-power":{"instant":"-30"}}},{"index":2,"state":{"input-power":{"instant":"0"}}}]},
		"thresholds":{"threshold":[{"severity":"openconfig-alarm-types:CRITICAL","state":{"input-power-lower":"-10"}}]}}}]}`
	fdbTree = `{"entries":{"entry":[
		{"mac-address":"02:00:00:00:0b:01","vlan":1,"interface":{"interface-ref":{"state":{"interface":"Ethernet2/1"}}}},
		{"mac-address":"02:00:00:00:0a:01","vlan":1,"interface":{"interface-ref":{"state":{"interface":"Ethernet1/1"}}}}]}}`
)

// fakeSwitch serves JSON trees by path, in the ways that accepts allows.
type fakeSwitch struct {
	pb.UnimplementedGNMIServer
	trees   map[string]string
	accepts func(way) bool
	// misbehave replaces the sync that ends a subscription.
	misbehave func(stream pb.GNMI_SubscribeServer, update *pb.SubscribeResponse) error
	logins    atomic.Int32
}

func openConfigSwitch() *fakeSwitch {
	return &fakeSwitch{trees: map[string]string{
		"lldp": lldpTree, "interfaces": interfacesTree, "components": componentsTree, macTable.Paths[0]: fdbTree,
	}}
}

func (s *fakeSwitch) answer(ctx context.Context, w way, prefix, path *pb.Path) (*pb.Notification, error) {
	s.logins.Add(1)
	if strings.Join(metadata.ValueFromIncomingContext(ctx, "password"), "") != "right" {
		return nil, status.Error(codes.Unauthenticated, "no")
	}
	if s.accepts != nil && !s.accepts(w) {
		return nil, status.Error(codes.Unimplemented, "not this way")
	}
	var names []string
	for _, element := range path.GetElem() {
		names = append(names, element.GetName())
	}
	tree, ok := s.trees[strings.TrimSpace(prefix.GetTarget()+" "+strings.Join(names, "/"))]
	if !ok {
		return nil, status.Error(codes.NotFound, "no such path")
	}
	return &pb.Notification{Update: []*pb.Update{{Path: path, Val: &pb.TypedValue{Value: &pb.TypedValue_JsonIetfVal{JsonIetfVal: []byte(tree)}}}}}, nil
}

func (s *fakeSwitch) Get(ctx context.Context, r *pb.GetRequest) (*pb.GetResponse, error) {
	n, err := s.answer(ctx, way{get, r.GetEncoding()}, r.GetPrefix(), r.GetPath()[0])
	return &pb.GetResponse{Notification: []*pb.Notification{n}}, err
}

func (s *fakeSwitch) Subscribe(replies pb.GNMI_SubscribeServer) error {
	request, err := replies.Recv()
	if err != nil {
		return err
	}
	list := request.GetSubscribe()
	w := way{once, list.GetEncoding()}
	if list.GetMode() == pb.SubscriptionList_STREAM {
		w.method = stream
	}
	n, err := s.answer(replies.Context(), w, list.GetPrefix(), list.GetSubscription()[0].GetPath())
	if err != nil {
		return err
	}
	update := &pb.SubscribeResponse{Response: &pb.SubscribeResponse_Update{Update: n}}
	if err := replies.Send(update); err != nil {
		return err
	}
	if s.misbehave != nil {
		return s.misbehave(replies, update)
	}
	err = replies.Send(&pb.SubscribeResponse{Response: &pb.SubscribeResponse_SyncResponse{SyncResponse: true}})
	if w.method == stream {
		<-replies.Context().Done()
	}
	return err
}

func listen(t *testing.T) (net.Listener, transport.Request) {
	t.Helper()
	socket, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	host, port, _ := access.SplitAddress(socket.Addr().String())
	return socket, transport.Request{Host: host, Port: port}
}

func serve(t *testing.T, s *fakeSwitch, options ...grpc.ServerOption) transport.Request {
	t.Helper()
	socket, request := listen(t)
	server := grpc.NewServer(options...)
	pb.RegisterGNMIServer(server, s)
	go func() { _ = server.Serve(socket) }()
	t.Cleanup(server.Stop)
	return request
}

// certificate makes a self-signed certificate for the loopback address, and saves it with its key.
func certificate(t *testing.T) (pair tls.Certificate, certFile, keyFile string) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(err)
	certFile, keyFile = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	must(os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	pair, err = tls.LoadX509KeyPair(certFile, keyFile)
	must(err)
	return pair, certFile, keyFile
}
