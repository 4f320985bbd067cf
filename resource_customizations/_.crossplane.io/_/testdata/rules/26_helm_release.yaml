# want: Degraded
# says: Provider reports state: failed: hook failed
apiVersion: helm.m.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
status:
  atProvider:
    state: failed
    releaseDescription: hook failed
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
