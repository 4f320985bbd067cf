package crossplane

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/guest"
)

func (c *Crossplane) cacheDir() string {
	return filepath.Join(c.host.Dir(), "packages")
}

func digest(version string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(version)))
}

// PackageSpec is the spec of a Function or Provider that is read from the cache, and never pulled. It has a digest, since
// Crossplane would look a tag up at the registry all the same.
func PackageSpec(name, version string) string {
	return fmt.Sprintf(`{package: "127.0.0.1:1/local/%s@sha256:%s", packagePullPolicy: Never}`, name, digest(version))
}

// Cache puts a version of a Function or Provider into Crossplane's cache. One that has no CRDs goes through the whole
// install, and needs no process.
func (c *Crossplane) Cache(kind, name, version string, crds ...[]byte) error {
	meta := fmt.Appendf(nil, "apiVersion: meta.pkg.crossplane.io/v1\nkind: %s\nmetadata: {name: %s}\n", kind, name)
	if kind == "Function" {
		meta = append(meta, "spec: {capabilities: [composition]}\n"...)
	}
	var content bytes.Buffer
	writer := gzip.NewWriter(&content)
	_, err := writer.Write(bytes.Join(append([][]byte{meta}, crds...), []byte("\n---\n")))
	if err := errors.Join(err, writer.Close()); err != nil {
		return err
	}
	// Crossplane names the file after the first 50 characters of the repository, and the first 12 of the digest.
	file := fmt.Sprintf("%.50s-sha256-%.5s.gz", "127-0-0-1-1-local-"+name, digest(version))
	return os.WriteFile(filepath.Join(c.cacheDir(), file), content.Bytes(), 0o600)
}

// install installs a package, and runs the guest of the same name in place of its pod.
func (c *Crossplane) install(ctx context.Context, kind string, component cluster.Component, crds [][]byte, args ...string) error {
	name, pkg := string(component), &unstructured.Unstructured{}
	manifest := fmt.Appendf(nil, "{apiVersion: pkg.crossplane.io/v1, kind: %s, metadata: {name: %s}, spec: %s}", kind, name, PackageSpec(name, "v1"))
	if err := errors.Join(c.Cache(kind, name, "v1", crds...), yaml.Unmarshal(manifest, pkg)); err != nil {
		return err
	}
	if err := c.kube.Create(ctx, pkg); err != nil {
		return err
	}
	certs, err := c.mountSecret(ctx, name+"-tls-server")
	if err != nil {
		return err
	}
	if err := c.host.StartGuest(component, args, "TLS_SERVER_CERTS_DIR="+certs); err != nil {
		return err
	}
	return guest.StartPod(ctx, c.kube, Namespace, name)
}

func (c *Crossplane) installProvider(ctx context.Context) error {
	source, err := guest.ModuleDir(ctx, "crossplane/provider", "github.com/crossplane-contrib/provider-kubernetes")
	if err != nil {
		return err
	}
	// Only the namespaced API: the other has a conversion webhook, which the API server could not reach.
	files, _ := filepath.Glob(filepath.Join(source, "package/crds/kubernetes.m.crossplane.io_*.yaml"))
	crds := make([][]byte, len(files))
	for i, file := range files {
		if crds[i], err = os.ReadFile(file); err != nil {
			return err
		}
	}
	return c.install(ctx, "Provider", provider, crds, "--poll=5s", "--health-probe-bind-addr=0")
}
