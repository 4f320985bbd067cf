# want: Healthy
# says: Resource is up-to-date.
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  name: example
status:
  atProvider:
    manifest:
      status: Failed
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
