# want: Progressing
# says: Failed (InstallComponentFailed): already exists
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
  creationTimestamp: '2200-01-01T00:00:00Z'
status:
  phase: Failed
  reason: InstallComponentFailed
  message: already exists
  lastTransitionTime: '2200-01-01T00:00:00Z'
