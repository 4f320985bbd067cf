package e2e

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/keyutil"
)

// newAuthority returns the certificate and the key of a CA, in PEM.
func newAuthority(t *testing.T) (certificate, key []byte) {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "e2e"}, NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	require.NoError(t, err)
	key, err = keyutil.MarshalPrivateKeyToPEM(private)
	require.NoError(t, err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), key
}

func createIssuer(ctx context.Context, namespace, name string, certificate, key []byte) error {
	secret := &corev1.Secret{Name: name, Namespace: namespace, Data: map[string][]byte{corev1.TLSCertKey: certificate, corev1.TLSPrivateKeyKey: key}}
	if err := argo.Kube.Create(ctx, secret); err != nil {
		return err
	}
	return create(ctx, fmt.Sprintf("{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: %s, namespace: %s}, spec: {ca: {secretName: %[1]s}}}", name, namespace))
}

func TestRealOperatorCertificate(t *testing.T) {
	s := operatorScenario(t, "cert-manager.io/v1", "Certificate", "shop")
	spec := func(host, issuer string) string {
		return fmt.Sprintf("{secretName: shop, dnsNames: [%s.example.org], issuerRef: {name: %s}}", host, issuer)
	}
	authority, key := newAuthority(t)
	// Nothing can be issued until its Issuer exists.
	issue := func(host, issuer string) func() {
		return func() {
			s.sync(t, spec(host, issuer), "")
			s.await(t, progressing, "Issuing certificate")
			gate(t, s, func() error { return createIssuer(t.Context(), s.app.Name, issuer, authority, key) })
		}
	}

	s.runStep(t, "install", healthy, issue("shop", "first"))
	s.runStep(t, "edit", healthy, issue("store", "second"))
	s.runStep(t, "failure", degraded, func() {
		_, otherKey := newAuthority(t)
		require.NoError(t, createIssuer(t.Context(), s.app.Name, "wrong-key", authority, otherKey))
		s.sync(t, spec("market", "wrong-key"), "")
		requireLastingFailure(t, s, "")
	})
	s.runStep(t, "repair", healthy, issue("market", "third"))
}
