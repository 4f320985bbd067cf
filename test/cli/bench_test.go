package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// bucket is a managed resource as kubectl prints it.
const bucket = `apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations:
    argocd.argoproj.io/tracking-id: storage:s3.aws.upbound.io/Bucket:default/NAME
    crossplane.io/external-create-pending: "2025-01-01T00:00:00Z"
    crossplane.io/external-create-succeeded: "2025-01-01T00:00:02Z"
    crossplane.io/external-name: NAME
  creationTimestamp: "2025-01-01T00:00:00Z"
  finalizers:
  - finalizer.managedresource.crossplane.io
  generation: 2
  labels:
    app.kubernetes.io/part-of: storage
  name: NAME
  resourceVersion: "123456"
  uid: 6f1c3c1e-52a8-4c0e-9d0b-0a4f5a1b2c3d
spec:
  deletionPolicy: Delete
  forProvider:
    region: eu-west-1
    tags:
      crossplane-kind: bucket.s3.aws.upbound.io
      crossplane-name: NAME
      crossplane-providerconfig: default
  managementPolicies:
  - '*'
  providerConfigRef:
    name: default
status:
  atProvider:
    arn: arn:aws:s3:::NAME
    bucketDomainName: NAME.s3.amazonaws.com
    forceDestroy: false
    id: NAME
    region: eu-west-1
    versioning:
    - enabled: false
      mfaDelete: false
  conditions:
  - lastTransitionTime: "2025-01-01T00:00:05Z"
    reason: Available
    status: "True"
    type: Ready
  - lastTransitionTime: "2025-01-01T00:00:01Z"
    observedGeneration: 2
    reason: ReconcileSuccess
    status: "True"
    type: Synced
`

// layout is one way to put many resources in a file.
type layout struct{ head, item, separator, tail string }

// write holds little in memory, for the sake of peakBytes.
func (l layout) write(b *testing.B, count int) string {
	b.Helper()
	file, err := os.Create(filepath.Join(b.TempDir(), "resources"))
	require.NoError(b, err)
	text := bufio.NewWriter(file)
	before := l.head
	for i := range count {
		fmt.Fprint(text, before, strings.ReplaceAll(l.item, "NAME", fmt.Sprint("bucket-", i)))
		before = l.separator
	}
	fmt.Fprint(text, l.tail)
	require.NoError(b, errors.Join(text.Flush(), file.Close()))
	return file.Name()
}

// BenchmarkCheck runs the whole program. It reports the CPU time and the peak memory of the child beside the wall time.
func BenchmarkCheck(b *testing.B) {
	const many = 10_000
	asJSON, err := yaml.YAMLToJSON([]byte(bucket))
	require.NoError(b, err)
	var indented bytes.Buffer
	require.NoError(b, json.Indent(&indented, asJSON, "        ", "    "))
	var (
		documents = layout{item: bucket, separator: "---\n"}
		yamlList  = layout{head: "apiVersion: v1\nitems:\n", item: "- " + strings.ReplaceAll(strings.TrimSpace(bucket), "\n", "\n  ") + "\n", tail: "kind: List\n"}
		jsonList  = layout{head: `{"apiVersion": "v1", "items": [`, item: indented.String(), separator: ",\n", tail: `], "kind": "List"}`}
		settings  = []string{"--argocd-cm-path", exampleSettings}
	)
	for _, bb := range []struct {
		name     string
		layout   layout
		count    int
		settings []string
	}{
		{"one/built-in", documents, 1, nil},
		{"one/argocd-cm", documents, 1, settings},
		{"10000/documents/built-in", documents, many, nil},
		{"10000/documents/argocd-cm", documents, many, settings},
		{"10000/YAML-List/built-in", yamlList, many, nil},
		{"10000/JSON-List/built-in", jsonList, many, nil},
	} {
		b.Run(bb.name, func(b *testing.B) {
			args := append([]string{"check", bb.layout.write(b, bb.count)}, bb.settings...)
			var cpu time.Duration
			var peak int64
			for b.Loop() {
				got := run(b, "", args...)
				require.Equal(b, bb.count, strings.Count(got.stdout, " Healthy "), got.stderr)
				cpu += got.process.UserTime() + got.process.SystemTime()
				peak = max(peak, peakBytes(got))
			}
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
		})
	}
}

// BenchmarkLint has a thousand keys that each cross another thousand.
func BenchmarkLint(b *testing.B) {
	path := writeFile(b, "values.yaml", crossingKeys(1000))
	var cpu time.Duration
	for b.Loop() {
		got := run(b, "", "lint", path)
		require.Contains(b, got.stdout, "[crossing-keys]", got.stderr)
		cpu += got.process.UserTime() + got.process.SystemTime()
	}
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
}

// peakBytes is an upper bound on Linux, where a child starts with the peak of the process that made it.
func peakBytes(o outcome) int64 {
	peak := o.process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
