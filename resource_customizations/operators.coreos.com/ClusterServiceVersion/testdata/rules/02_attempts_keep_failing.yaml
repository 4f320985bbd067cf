# want: Degraded
# says: Failed (InstallComponentFailed): forbidden
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  creationTimestamp: '2026-03-02T10:00:00Z'
status:
  phase: Failed
  reason: InstallComponentFailed
  message: forbidden
  lastTransitionTime: '2026-12-01T00:00:00Z'
