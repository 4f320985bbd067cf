# want: Degraded
# says: Provider reports connectionState.status: Failed: no such host
apiVersion: repositories.argocd.crossplane.io/v1alpha1
kind: Repository
metadata:
  name: example
status:
  atProvider:
    connectionState:
      status: Failed
      message: no such host
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
