package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"
)

const (
	certificateFile, keyFile = "certificate.pem", "key.pem"
	// certificateDays is under the 825 days past which Apple's devices refuse a certificate.
	certificateDays = 800
)

// keptCertificate is the board's own certificate. Every phone has to accept a new one, so it is made again only when it
// has expired or lacks a needed name. The names that are only useful go into a new one too.
func keptCertificate(folder string, needed, useful []string) (tls.Certificate, error) {
	// A file that is missing or damaged fails in X509KeyPair.
	certificate, _ := readSecret(folder, certificateFile)
	key, _ := readSecret(folder, keyFile)
	if pair, err := tls.X509KeyPair(certificate, key); err == nil {
		isLacking := func(name string) bool { return pair.Leaf.VerifyHostname(name) != nil }
		if time.Now().Before(pair.Leaf.NotAfter) && !slices.ContainsFunc(needed, isLacking) {
			return pair, nil
		}
	}
	certificate, key, err := selfSigned(slices.Concat(needed, useful))
	if err != nil {
		return tls.Certificate{}, err
	}
	if err := errors.Join(writeSecret(folder, keyFile, key), writeSecret(folder, certificateFile, certificate)); err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(certificate, key)
}

// selfSigned makes a certificate for some host names and addresses, and its key, both as PEM.
func selfSigned(names []string) (certificate, key []byte, err error) {
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "railcheck board"},
		// A phone's clock may be behind.
		NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(0, 0, certificateDays),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if address := net.ParseIP(name); address != nil {
			template.IPAddresses = append(template.IPAddresses, address)
		} else if !strings.ContainsFunc(name, func(r rune) bool { return r > '~' }) { // a certificate holds only ASCII names
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	certificate, err = x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return nil, nil, err
	}
	key, err = x509.MarshalPKCS8PrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), err
}

// fingerprintOf is a certificate's SHA-256, written as openssl and browsers do.
func fingerprintOf(pair *tls.Certificate) string {
	return strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(pair.Certificate[0])), " ", ":")
}
