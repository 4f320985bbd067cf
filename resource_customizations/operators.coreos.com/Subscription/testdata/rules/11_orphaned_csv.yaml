# want: Degraded
# says: Waiting for OLM to resolve etcd: clusterserviceversion etcd.v1 exists and is not referenced by a subscription, subscription example exists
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
    message: clusterserviceversion etcd.v1 exists and is not referenced by a subscription, subscription example exists
