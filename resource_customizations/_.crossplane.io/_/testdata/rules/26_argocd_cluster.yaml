# want: Degraded
# says: Provider reports connectionState.connectionState.status: Failed: timeout
apiVersion: cluster.argocd.crossplane.io/v1alpha1
kind: Cluster
metadata:
  name: example
status:
  atProvider:
    connectionState:
      connectionState:
        status: Failed
        message: timeout
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
