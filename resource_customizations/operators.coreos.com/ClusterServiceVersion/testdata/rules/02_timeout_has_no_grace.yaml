# want: Degraded
# says: Failed (InstallCheckFailed): install timeout
# age: 0
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  creationTimestamp: '2026-03-02T10:00:00Z'
status:
  phase: Failed
  reason: InstallCheckFailed
  message: install timeout
  lastTransitionTime: '2026-03-02T10:00:00Z'
