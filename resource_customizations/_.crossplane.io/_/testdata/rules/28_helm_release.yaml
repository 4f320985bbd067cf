# want: Progressing
# says: Provider reports state: pending-upgrade: Preparing upgrade
apiVersion: helm.crossplane.io/v1beta1
kind: Release
metadata:
  name: example
status:
  atProvider:
    state: pending-upgrade
    releaseDescription: Preparing upgrade
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
