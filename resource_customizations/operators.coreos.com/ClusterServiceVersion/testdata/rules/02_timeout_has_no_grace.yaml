# want: Degraded
# says: Failed (InstallCheckFailed): install timeout
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  creationTimestamp: '2200-01-01T00:00:00Z'
status:
  phase: Failed
  reason: InstallCheckFailed
  message: install timeout
  lastTransitionTime: '2200-01-01T00:00:00Z'
