# want: Progressing
# says: Unsynced resources: subnet
# age: 0
apiVersion: example.crossplane.io/v1
kind: XNetwork
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Creating
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'Unsynced resources: subnet'
