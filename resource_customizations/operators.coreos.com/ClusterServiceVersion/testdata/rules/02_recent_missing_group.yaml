# want: Progressing
# says: Failed (NoOperatorGroup): csv in namespace with no operatorgroups
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  creationTimestamp: '2026-03-02T10:00:00Z'
status:
  phase: Failed
  reason: NoOperatorGroup
  message: csv in namespace with no operatorgroups
  lastTransitionTime: '2026-12-01T00:00:00Z'
