# want: Progressing
# says: DeadlineExceeded
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  managedFields:
  - manager: argocd-controller
    time: '2026-03-02T10:00:00Z'
    fieldsV1:
      f:spec: {}
  - manager: catalog
    time: '2026-12-01T00:00:00Z'
    fieldsV1:
      f:status: {}
spec:
  name: etcd
  channel: stable
  source: own
  sourceNamespace: olm
status:
  lastUpdated: '2026-12-01T00:00:00Z'
  conditions:
  - type: BundleUnpackFailed
    status: 'True'
    reason: BundleUnpackFailed
    message: DeadlineExceeded
  - type: BundleUnpacking
    status: 'True'
    reason: UnpackingInProgress
