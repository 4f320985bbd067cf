# want: Progressing
# says: observe failed: cannot resolve resource references
# age: 0
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'observe failed: cannot resolve resource references'
