package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/slideseer/slideseer/examples/library/harvest/internal/flow"
	"github.com/slideseer/slideseer/examples/library/harvest/internal/pace"
)

// TestPacerUnderContention has more pacers than a workflow takes updates at once,
// and more turns than one of its runs gives.
func TestPacerUnderContention(t *testing.T) {
	const pacers, turns, delay = 12, 36, 5 * time.Millisecond
	c := newCluster(t)
	c.worker("-cores", "0", "-searches", "0")
	var (
		mu      sync.Mutex
		log     []visit
		working sync.WaitGroup
	)
	for range pacers {
		pacer := &pace.Pacer{Client: c.client, Queue: flow.MainQueue, Log: slog.New(slog.DiscardHandler)}
		working.Go(func() {
			for range turns {
				answered, err := pacer.Wait(t.Context(), "example.org", delay)
				if !assert.NoError(t, err) {
					return
				}
				v := visit{arrived: time.Now()}
				time.Sleep(time.Millisecond)
				v.answered = time.Now()
				answered()
				mu.Lock()
				log = append(log, v)
				mu.Unlock()
			}
		})
	}
	working.Wait()
	assertDelayKept(t, log, delay)
	started := c.history(t, "site/example.org").Events[0].GetWorkflowExecutionStartedEventAttributes()
	assert.NotEmpty(t, started.GetContinuedExecutionRunId())
}

// TestMutualTLS reaches Temporal through a proxy that demands a client's certificate.
func TestMutualTLS(t *testing.T) {
	c := newCluster(t)
	certPath, keyPath := makeCertificate(t, "temporal.test")
	pair, err := tls.LoadX509KeyPair(certPath, keyPath)
	require.NoError(t, err)
	trusted := x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	proxy, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{
		Certificates: []tls.Certificate{pair}, NextProtos: []string{"h2"}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: trusted,
	})
	require.NoError(t, err)
	defer proxy.Close() //nolint:errcheck // it only listens
	go forward(proxy, c.address)

	t.Setenv("TEMPORAL_ADDRESS", proxy.Addr().String())
	t.Setenv("TEMPORAL_TLS_SERVER_CA_CERT_PATH", certPath)
	t.Setenv("TEMPORAL_TLS_SERVER_NAME", "temporal.test")
	_, err = command(t, "status")
	require.ErrorContains(t, err, "no Temporal server")

	t.Setenv("TEMPORAL_TLS_CLIENT_CERT_PATH", certPath)
	t.Setenv("TEMPORAL_TLS_CLIENT_KEY_PATH", keyPath)
	c.worker()
	assert.Equal(t, 1, printed[flow.Status](t, "start", newWorld(t, 1, 1).catalogue(t), "-delay", "10ms", "-wait").Both)
}

func makeCertificate(t *testing.T, name string) (certPath, keyPath string) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	certPath, keyPath = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	require.NoError(t, os.WriteFile(certPath, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), 0o600))
	require.NoError(t, os.WriteFile(keyPath, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certPath, keyPath
}

func forward(l net.Listener, address string) {
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // either end may hang up
		_ = to.Close()
	}
	for {
		in, err := l.Accept()
		if err != nil {
			return
		}
		out, err := net.Dial("tcp", address)
		if err != nil {
			_ = in.Close() // the client will tell
			continue
		}
		go pipe(in, out)
		go pipe(out, in)
	}
}
