# want: Degraded
# says: Waiting for OLM to resolve etcd: a and b provide the same API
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
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: a and b provide the same API
