# want: Healthy
# says: Succeeded (Copied)
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
status:
  phase: Succeeded
  reason: Copied
  conditions:
  - phase: Failed
    reason: InstallCheckFailed
