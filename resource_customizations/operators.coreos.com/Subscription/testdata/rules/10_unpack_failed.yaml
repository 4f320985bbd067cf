# want: Degraded
# says: DeadlineExceeded
# age: 60
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  conditions:
  - type: BundleUnpacking
    status: 'True'
    reason: UnpackingInProgress
  - type: BundleUnpackFailed
    status: 'True'
    reason: BundleUnpackFailed
    message: DeadlineExceeded
