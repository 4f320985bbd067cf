# want: Degraded
# says: Unsynced resources: subnet
# age: 60
apiVersion: example.crossplane.io/v1
kind: XNetwork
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
    message: 'Unsynced resources: subnet'
