# want: Progressing
# says: a and b provide the same API
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  channel: stable
  source: own
  sourceNamespace: olm
status:
  lastUpdated: '2200-01-01T00:00:00Z'
  conditions:
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: a and b provide the same API
