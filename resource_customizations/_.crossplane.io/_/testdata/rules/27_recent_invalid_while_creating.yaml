# want: Progressing
# says: Invalid resources: subnet
# age: 0
apiVersion: example.crossplane.io/v1
kind: XNetwork
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'Invalid resources: subnet'
