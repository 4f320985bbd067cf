# want: Degraded
# says: Failed (InstallCheckFailed): install timeout
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
status:
  phase: Failed
  reason: InstallCheckFailed
  message: install timeout
