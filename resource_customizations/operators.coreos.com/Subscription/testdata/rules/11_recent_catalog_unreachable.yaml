# want: Progressing
# says: Waiting for OLM to resolve etcd: connection refused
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
  - type: ResolutionFailed
    status: 'True'
    reason: ErrorPreventedResolution
    message: connection refused
