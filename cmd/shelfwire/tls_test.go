package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	hubtest.Must(t, listener.Close())
	return listener.Addr().String()
}

func startTLSServer(t *testing.T, data []string, flags ...string) *process {
	p := &process{data: data, args: slices.Concat([]string{"serve"}, data, flags), log: filepath.Join(t.TempDir(), "log")}
	p.start(t)
	return p
}

func writePEM(t *testing.T, path, kind string, der []byte) {
	t.Helper()
	hubtest.Must(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
}

// writeCertificate makes one for loopback that is valid for some more days, and gives what trusts it.
func writeCertificate(t *testing.T, certFile, keyFile string, days int) *tls.Config {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	hubtest.Must(t, err)
	template := &x509.Certificate{NotBefore: time.Now().AddDate(0, 0, -90), NotAfter: time.Now().AddDate(0, 0, days), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	hubtest.Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	hubtest.Must(t, err)
	writePEM(t, certFile, "CERTIFICATE", der)
	writePEM(t, keyFile, "PRIVATE KEY", keyDER)
	certificate, err := x509.ParseCertificate(der)
	hubtest.Must(t, err)
	return trusting(certificate)
}

func trusting(root *x509.Certificate) *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(root)
	return &tls.Config{RootCAs: roots}
}

// awaitAnswer waits until an address answers, and follows no redirect.
func awaitAnswer(t *testing.T, address string, trust *tls.Config) (resp *http.Response, body string) {
	t.Helper()
	transport := &http.Transport{TLSClientConfig: trust, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	hubtest.Eventually(t, address+" answers", func() bool {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		hubtest.Must(t, err)
		resp, err = transport.RoundTrip(req) //nolint:bodyclose // below
		return err == nil
	})
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	hubtest.Must(t, err)
	return resp, string(text)
}

func awaitFinding(t *testing.T, data []string, finding string) {
	t.Helper()
	hubtest.Eventually(t, "the doctor says "+finding, func() bool {
		out, _ := exec.CommandContext(t.Context(), "shelfwire", append([]string{"doctor"}, data...)...).Output() // a fault is status 1
		return strings.Contains(strings.Join(strings.Fields(string(out)), " "), finding)
	})
}

//nolint:bodyclose // awaitAnswer has
func TestTLSFromFilesThatAreRenewed(t *testing.T) {
	t.Parallel()
	data, address, plain := newData(t, hubtest.NewDatabase(t)), freeAddress(t), freeAddress(t)
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	expiring := writeCertificate(t, certFile, keyFile, 3)
	startTLSServer(t, data, "--listen", address, "--tls-cert", certFile, "--tls-key", keyFile, "--redirect-from", plain)
	if resp, body := awaitAnswer(t, "https://"+address+"/graphql?query={info{url}}", expiring); resp.ProtoMajor != 2 || !strings.Contains(body, "https://"+address) {
		t.Errorf("the answer, by %s, is %s", resp.Proto, body)
	}
	if resp, _ := awaitAnswer(t, "http://"+plain+"/events?a=b", nil); resp.Header.Get("Location") != "https://"+address+"/events?a=b" {
		t.Errorf("plain HTTP leads to %q", resp.Header.Get("Location"))
	}
	awaitFinding(t, data, "FAULT certificate The certificate is valid only until")

	// Half a renewal does not take the server down.
	writeCertificate(t, certFile, filepath.Join(t.TempDir(), "lost.pem"), 90)
	awaitFinding(t, data, "private key does not match")
	awaitAnswer(t, "https://"+address+"/healthz", expiring)
	awaitAnswer(t, "https://"+address+"/healthz", writeCertificate(t, certFile, keyFile, 90))
	awaitFinding(t, data, "OK certificate")
}

// serveLoopbackNames answers that every name is this machine's.
func serveLoopbackNames(t *testing.T) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	hubtest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) { //nolint:errcheck // it ends with the listener
		reply := new(dns.Msg).SetReply(query)
		if q := query.Question[0]; q.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: q.Name, Rrtype: q.Qtype, Class: q.Qclass}, A: net.IP{127, 0, 0, 1}}}
		}
		_ = w.WriteMsg(reply)
	}))
	return listener.Addr().String()
}

// The keys are for an account that the authority has made beforehand.
const eabKeyID, eabKey = "library", "c2VjcmV0LXNlY3JldC1zZWNyZXQtc2VjcmV0LXNlY3JldA"

// startPebble runs Let's Encrypt's authority for tests, which checks challenges at two addresses.
func startPebble(t *testing.T, tlsAddress, plainAddress string, needsBinding bool) (*httptest.Server, *tls.Config) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	hubtest.Must(t, memory.AddExternalAccountKeyByID(eabKeyID, eabKey))
	authority := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: 90 * 24 * 3600}})
	validator := va.New(quiet, port(plainAddress), port(tlsAddress), true, serveLoopbackNames(t), memory)
	front := wfe.New(quiet, memory, validator, authority, nil, true, needsBinding, 0, 0)
	server := httptest.NewTLSServer(front.Handler())
	t.Cleanup(server.Close)

	roots := filepath.Join(t.TempDir(), "roots.pem")
	writePEM(t, roots, "CERTIFICATE", server.Certificate().Raw)
	t.Setenv("SSL_CERT_FILE", roots)
	trust := trusting(authority.GetRootCert(0).Cert)
	trust.ServerName = "hub.example"
	return server, trust
}

//nolint:bodyclose // awaitAnswer has
func TestACertificateByACMEOutlastsARestart(t *testing.T) {
	data, address := newData(t, hubtest.NewDatabase(t)), freeAddress(t)
	pebble, trust := startPebble(t, address, freeAddress(t), false)
	server := startTLSServer(t, data, "--listen", address, "--public-url", "https://hub.example", "--acme-email", "it@example.org", "--acme-directory", pebble.URL+wfe.DirectoryPath)
	first, _ := awaitAnswer(t, "https://"+address+"/healthz", trust)
	awaitFinding(t, data, "OK certificate")

	pebble.Close()
	server.kill()
	server.start(t)
	if again, _ := awaitAnswer(t, "https://"+address+"/healthz", trust); !again.TLS.PeerCertificates[0].Equal(first.TLS.PeerCertificates[0]) {
		t.Error("the certificate is another")
	}
}

//nolint:bodyclose // awaitAnswer has
func TestACMEWithABoundAccountAndPort80Alone(t *testing.T) {
	data, address, plain := newData(t, hubtest.NewDatabase(t)), freeAddress(t), freeAddress(t)
	pebble, trust := startPebble(t, freeAddress(t), plain, true)
	start := func(binding string) *process {
		file := filepath.Join(t.TempDir(), "shelfwire.yaml")
		hubtest.Must(t, os.WriteFile(file, []byte("public_url: https://hub.example\ntls:\n  redirect_from: "+plain+
			"\n  acme:\n    email: it@example.org\n    directory: "+pebble.URL+wfe.DirectoryPath+"\n"+binding), 0o600))
		return startTLSServer(t, data, "--listen", address, "--config", file)
	}
	unbound := start("")
	awaitFinding(t, data, "FAULT certificate No fresh certificate can be had")
	unbound.kill()
	start("    eab_key_id: " + eabKeyID + "\n    eab_hmac_key: " + eabKey + "\n")
	awaitAnswer(t, "https://"+address+"/healthz", trust)
}
