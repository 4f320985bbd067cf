# want: Healthy
# says: Resource is up-to-date.
apiVersion: example.upbound.io/v1beta1
kind: Alarm
metadata:
  name: example
spec:
  forProvider:
    state: ERROR
status:
  atProvider:
    state: ERROR
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
