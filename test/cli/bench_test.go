package cli

import (
	"encoding/json"
	"fmt"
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

// BenchmarkCheck runs the whole program. It reports the CPU time and the peak memory of the child beside the wall time.
func BenchmarkCheck(b *testing.B) {
	const many = 10_000
	var documents, list strings.Builder
	list.WriteString("apiVersion: v1\nkind: List\nitems:\n")
	items := make([]json.RawMessage, many)
	for i := range many {
		text := strings.ReplaceAll(bucket, "NAME", fmt.Sprint("bucket-", i))
		documents.WriteString("---\n" + text)
		list.WriteString("- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n")
		var err error
		items[i], err = yaml.YAMLToJSON([]byte(text))
		require.NoError(b, err)
	}
	jsonList, err := json.MarshalIndent(map[string]any{"apiVersion": "v1", "kind": "List", "items": items}, "", "    ")
	require.NoError(b, err)

	settings := []string{"--argocd-cm-path", exampleSettings}
	for _, bb := range []struct {
		name, input string
		count       int
		settings    []string
	}{
		{"one/built-in", bucket, 1, nil},
		{"one/argocd-cm", bucket, 1, settings},
		{"10000/documents/built-in", documents.String(), many, nil},
		{"10000/documents/argocd-cm", documents.String(), many, settings},
		{"10000/YAML-List/built-in", list.String(), many, nil},
		{"10000/JSON-List/built-in", string(jsonList), many, nil},
	} {
		b.Run(bb.name, func(b *testing.B) {
			args := append([]string{"check", writeFile(b, "input.yaml", bb.input)}, bb.settings...)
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

// peakBytes is an upper bound on Linux, where a child starts with the peak of the process that made it.
func peakBytes(o outcome) int64 {
	peak := o.process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
