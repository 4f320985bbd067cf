# want: Progressing
# says: Pending: requirements not met
# age: 0
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
status:
  phase: Pending
  message: requirements not met
  lastTransitionTime: '2026-03-02T10:00:00Z'
