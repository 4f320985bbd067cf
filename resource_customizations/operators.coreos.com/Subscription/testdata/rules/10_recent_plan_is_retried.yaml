# want: Progressing
# says: conflict
# age: 0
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
    reason: EnsureInstallPlanFailed
    message: conflict
