# want: Progressing
# says: Provider reports currentStatus: STAGING
apiVersion: compute.gcp.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    currentStatus: STAGING
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
