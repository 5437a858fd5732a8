package sim

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"slices"
	"time"

	"github.com/openconfig/gnmi/proto/gnmi"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

func (f *Fabric) serveGNMI() error {
	certificate, err := selfSigned()
	if err != nil {
		return err
	}
	f.CA = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]})
	server := grpc.NewServer(grpc.Creds(credentials.NewServerTLSFromCert(&certificate)), grpc.ConnectionTimeout(30*time.Second))
	gnmi.RegisterGNMIServer(server, &gnmiService{fabric: f})
	f.closers = append(f.closers, closerFunc(server.Stop))
	for _, d := range f.devices {
		socket, err := f.listen(d, "gnmi")
		if err != nil {
			return err
		}
		f.serving.Go(func() { _ = server.Serve(socket) }) // it returns when the fabric is closed
	}
	return nil
}

func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: description}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}

type gnmiService struct {
	gnmi.UnimplementedGNMIServer
	fabric *Fabric
}

func (s *gnmiService) Subscribe(stream gnmi.GNMI_SubscribeServer) error {
	request, err := stream.Recv()
	if err != nil {
		return err
	}
	var paths []*gnmi.Path
	for _, subscription := range request.GetSubscribe().GetSubscription() {
		paths = append(paths, subscription.GetPath())
	}
	found, err := s.read(stream.Context(), request.GetSubscribe().GetPrefix(), paths)
	if err != nil {
		return err
	}
	for _, notification := range found {
		if err := stream.Send(&gnmi.SubscribeResponse{Response: &gnmi.SubscribeResponse_Update{Update: notification}}); err != nil {
			return err
		}
	}
	return stream.Send(&gnmi.SubscribeResponse{Response: &gnmi.SubscribeResponse_SyncResponse{SyncResponse: true}})
}

func (s *gnmiService) Get(ctx context.Context, request *gnmi.GetRequest) (*gnmi.GetResponse, error) {
	found, err := s.read(ctx, request.GetPrefix(), request.GetPath())
	return &gnmi.GetResponse{Notification: found}, err
}

func (s *gnmiService) read(ctx context.Context, prefix *gnmi.Path, paths []*gnmi.Path) ([]*gnmi.Notification, error) {
	sent := func(key, value string) bool {
		return slices.Contains(metadata.ValueFromIncomingContext(ctx, key), value)
	}
	caller, ok := peer.FromContext(ctx)
	if !ok || !sent("username", User) || !sent("password", Secret) {
		return nil, status.Error(codes.Unauthenticated, "wrong user or password")
	}
	var wanted [][]*gnmi.PathElem
	for _, path := range paths {
		wanted = append(wanted, slices.Concat(prefix.GetElem(), path.GetElem()))
	}
	s.fabric.mu.RLock()
	defer s.fabric.mu.RUnlock()
	return s.fabric.openConfig(dialled(caller.LocalAddr), wanted), nil
}
